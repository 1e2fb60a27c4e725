"""Reduces a roster in BattleScribe's schema, from XML or from New Recruit's JSON, to a `Roster`."""

import math

from legions.rosters.limits import EXPORT_AGAIN, MAX_CHARACTERS, MAX_LINE_LENGTH, MAX_SELECTIONS, check_count
from rules_core.documents import LARGEST_NUMBER, Json, piles_up_accents
from rules_core.refusal import Unreadable
from rules_core.rosters import Roster, Selection


def reduce_roster(document: object) -> Roster:
    node = _fields(document, "The roster")
    reducer = _Reducer()
    reducer.keep_notes(node, heading="")
    forces = reducer.children(node)
    return Roster(
        name=_line(node, "name"),
        system_id=_line(node, "gamesystemid").lower(),
        system_name=_line(node, "gamesystemname"),
        costs=_costs(node, "costs"),
        limits=_costs(node, "costlimits"),
        notes="\n".join(reducer.notes),
        forces=forces,
    )


class _Reducer:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self.selections = 0
        self.characters = 0

    def children(self, node: Json) -> tuple[Selection, ...]:
        found = (self.selection(child) for key in ("selections", "forces") for child in _items(node, key))
        return tuple(selection for selection in found if selection.number)

    def selection(self, node: Json) -> Selection:
        self.selections += 1
        check_count(self.selections, MAX_SELECTIONS, "selections")
        name, custom_name = _line(node, "name"), _line(node, "customname")
        self.characters += len(name) + len(custom_name)
        check_count(self.characters, MAX_CHARACTERS, "characters of names")
        number = _number(node, "number", default=1)
        if number < 0 or number != int(number):
            raise _damaged(f"{_called(node)} is chosen {number:g} times")
        self.keep_notes(node, heading=f"{custom_name or name}: ")
        return Selection(
            name=name,
            entry_id=_line(node, "entryid").rpartition("::")[2].lower(),
            custom_name=custom_name,
            number=int(number),
            costs=_costs(node, "costs"),
            children=self.children(node),
        )

    def keep_notes(self, node: Json, heading: str) -> None:
        if notes := _text(node, "customnotes").strip():
            self.notes.append(heading + notes)


def _costs(node: Json, key: str) -> dict[str, float]:
    stated = (cost for cost in _items(node, key) if _line(cost, "value"))
    return {(_line(cost, "typeid") or _line(cost, "name")).lower(): _number(cost, "value") for cost in stated}


def _fields(node: object, what: str) -> Json:
    if not isinstance(node, dict):
        raise _damaged(f"{what} is not an object")
    return {key.lower(): value for key, value in node.items()}


def _items(node: Json, key: str) -> list[Json]:
    items = node.get(key) or []
    if not isinstance(items, list):
        raise _damaged(f"The {key} of {_called(node)} are not a list")
    what = f"One of the {key} of {_called(node)}"
    return [_fields(item, what) for item in items]


def _text(node: Json, key: str) -> str:
    value = node.get(key)
    if isinstance(value, dict):
        value = value.get("$text")
    if isinstance(value, dict | list):
        raise _damaged(f"A “{key}” is not text")
    # JSON can spell half a character, which could not be printed or stored.
    return "" if value is None else str(value).encode(errors="replace").decode().replace("\0", "")


def _line(node: Json, key: str) -> str:
    text = _text(node, key)
    check_count(len(text), MAX_LINE_LENGTH, "characters in one name or number")
    if piles_up_accents(text):
        raise _damaged(f"A “{key}” has a letter with dozens of accents")
    return " ".join(text.split())


def _number(node: Json, key: str, default: float = 0) -> float:
    written = _line(node, key)
    try:
        number = float(written or default)
    except ValueError:
        number = math.nan
    if not abs(number) <= LARGEST_NUMBER:
        raise _damaged(f"The {key} of {_called(node)} is “{written[:60]}”, which is not a usable number")
    return number


def _called(node: Json) -> str:
    return f"“{_line(node, 'name')[:60]}”"


def _damaged(cause: str) -> Unreadable:
    return Unreadable("damaged", f"{cause}. {EXPORT_AGAIN}")
