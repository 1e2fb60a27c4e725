"""A force as text for a chat, one `Label: value` a line, and back again. Indents mean nothing."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import msgspec

from rules_core.documents import Json
from rules_core.force_rules.unsettled import Leftovers
from rules_core.forces import Fault
from rules_core.rosters import OWN_TEXT, Imported
from rules_core.titan_legions.files.force_file import GAME, read_sheet, write_sheet
from rules_core.titan_legions.forces.army import Host

_OF_FORCE = {"force": "name", "limit": "limit", "army": "army", "notes": "notes"}
_OF_UNIT = {"id": "id", "name": "name", "company": "company", "mission": "mission", "absent": "absent"}
_OF_CREW = {"experience": "experience", "spent honours": "spent", "club honours": "added"}
_NOT_TEXT = ("limit", "absent", *_OF_CREW)
_PRICE = re.compile(r"\s*\[(\d[\d,]{0,12}) points\]$", re.IGNORECASE)
_LINE = re.compile(r"""[\s>*•-]*((weapon|value) ("(?:[^"\\]|\\.)*"|[^:]+)|[^:]+?)\s*:\s*(.*)""", re.IGNORECASE)


def as_text(host: Host) -> str:
    force = write_sheet(host.sheet)
    lines = [f"{OWN_TEXT} {GAME}", *_labelled(force, _OF_FORCE)]
    lines += (f"Unsettled: {_written(line)}" for line in host.sheet.unsettled)
    for pick, card in zip(host.picks, force["cards"], strict=True):
        lines += ["", f"Card: {_written(card['card'])} [{pick.points:,} points]"]
        lines += (f"  {line}" for line in _unit(card))
        for other in card.get("others", ()):
            lines.append(f"  With: {_written(other.pop('id'))}")
            lines += (f"    {line}" for line in _unit(other))
    return "\n".join([*lines, "", f"Total: {host.points:,} points", ""])


def from_text(text: str, points_of: Callable[[Json], int]) -> Imported:
    force: Json = {"cards": []}
    unit: Json | None = None
    stated, listed, notices, leftovers = None, 0, [], Leftovers()
    for line in filter(None, map(str.strip, text.replace("\xa0", " ").splitlines())):
        found = _LINE.fullmatch(line)
        label, value = (" ".join((found[2] or found[1]).lower().split()), found[4]) if found else ("", "")
        if label == "total" and (digits := re.sub("[^0-9]", "", value)):
            stated = int(digits[:9])
        elif label in _OF_FORCE:
            force[_OF_FORCE[label]] = _read(value, label)
        elif label == "unsettled" and value:
            force.setdefault("unsettled", []).append(_read(value, label))
        elif label == "card":
            listed += int(price[1].replace(",", "")) if (price := _PRICE.search(value)) else 0
            unit = {"id": f"card-{len(force['cards']) + 1}", "card": _read(_PRICE.sub("", value), label)}
            force["cards"].append(unit)
        elif label == "with" and unit:
            unit = {"id": _read(value, label)}
            force["cards"][-1].setdefault("others", []).append(unit)
        elif not (found and unit and _add(unit, label, found[3], value)):
            notices.append(Fault("unread_line", None, f"The line “{line[:80]}” was not understood, and is left out."))
            leftovers.add(notices[-1].message, stray=force == {"cards": []} or stated is not None)
    imported = Imported(force=write_sheet(read_sheet(force)), stated_points=stated, notices=tuple(notices))
    return leftovers.kept_in(imported, points=points_of(imported.force), listed=listed)


def _unit(unit: Json) -> Iterator[str]:
    crew = unit.get("crew")
    yield from _labelled(unit, _OF_UNIT)
    for label in ("Weapon", "Value"):
        for key, value in unit.get(f"{label.lower()}s", {}).items():
            yield f"{label} {_written(key, also=':')}: {_written(value)}"
    if crew is not None:
        yield from _labelled({"experience": 0} | crew, _OF_CREW)
        yield from (f"Honour: {_written(honour)}" for honour in crew.get("honours", ()))
    yield from (f"Bought honour: {_written(honour)}" for honour in unit.get("bought_honours", ()))


def _add(unit: Json, label: str, key: str | None, value: str) -> bool:
    if key:
        unit.setdefault(f"{label}s", {})[_read(key.strip(), "key")] = _read(value, label)
    elif label in _OF_UNIT:
        unit[_OF_UNIT[label]] = _read(value, label)
    elif label in _OF_CREW:
        unit.setdefault("crew", {})[_OF_CREW[label]] = _read(value, label)
    elif label == "honour":
        unit.setdefault("crew", {}).setdefault("honours", []).append(_read(value, label))
    elif label == "bought honour":
        unit.setdefault("bought_honours", []).append(_read(value, label))
    else:
        return False
    return True


def _labelled(node: Json, labels: dict[str, str]) -> Iterator[str]:
    for label, field in labels.items():
        if node.get(field, "") != "":
            yield f"{label.capitalize()}: {_written(node[field])}"


def _written(value: object, also: str = "\n") -> str:
    """Plain text stays plain. What would not read back so is written as JSON."""
    plain = isinstance(value, str) and value and value.isprintable() and value == value.strip() and also not in value
    return str(value) if plain and _read(str(value), "value") == value else json.dumps(value)


def _read(text: str, label: str) -> Any:
    if text.startswith('"') or label in ("value", *_NOT_TEXT):
        with suppress(msgspec.DecodeError, RecursionError):
            return msgspec.json.decode(text.replace(",", "") if label == "limit" else text)
    return text
