"""A force as text for a chat, one `Label: value` a line, and back again. Indents mean nothing."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from rules_core.documents import Json
from rules_core.force_rules.chat import ChatReader
from rules_core.rosters import OWN_TEXT
from rules_core.titan_legions.forces.army import Army, Contingent, Pick
from rules_core.titan_legions.forces.force_file import GAME, write_force_file

_OF_FORCE = {"force": "name", "limit": "limit", "army": "army", "notes": "notes"}
_OF_UNIT = {"id": "id", "name": "name", "company": "company", "mission": "mission", "absent": "absent"}
_OF_CREW = {"experience": "experience", "spent honours": "spent", "club honours": "added", "granted honours": "granted"}
_NOT_TEXT = ("limit", "absent", *_OF_CREW)
_LINE = re.compile(r"""[\s>*•-]*((weapon|value) ("(?:[^"\\]|\\.)*"|[^:]+)|[^:]+?)\s*:\s*(.*)""", re.IGNORECASE)


def as_text(army: Army) -> str:
    file, force = army.file, write_force_file(army.file)
    lines = [f"{OWN_TEXT} {GAME}", *_labelled(force, _OF_FORCE)]
    lines += (f"Unsettled: {_written(line)}" for line in file.unsettled)
    for pick, card in zip(army.picks, force["cards"], strict=True):
        lines += ["", f"Card: {_written(card['card'])} [{pick.points:,} points]"]
        lines += (f"  Includes: {_written(line)}" for line in _included(pick))
        lines += (f"  {line}" for line in _unit(card))
        for other in card.get("others", ()):
            lines.append(f"  With: {_written(other.pop('id'))}")
            lines += (f"    {line}" for line in _unit(other))
    return "\n".join([*lines, "", f"Total: {army.points:,} points", ""])


class Reader(ChatReader):
    price = re.compile(r"\s*\[(\d[\d,]{0,12}) points\]$", re.IGNORECASE)
    unread_code = "unread_line"
    unit: Json | None = None  # The one that the next lines describe.

    def take(self, line: str) -> None:
        if not (found := _LINE.fullmatch(line.strip())):
            raise ValueError(line)
        force, label, value = self.force, " ".join((found[2] or found[1]).lower().split()), found[4]
        if label == "total" and (digits := re.sub("[^0-9]", "", value)):
            self.total = int(digits[:9])
        elif label in _OF_FORCE:
            force[_OF_FORCE[label]] = _read(value, label)
        elif label == "unsettled" and value:
            force.setdefault("unsettled", []).append(_read(value, label))
        elif label == "card":
            cards = force.setdefault("cards", [])
            self.unit = {"id": f"card-{len(cards) + 1}", "card": _read(self.without_price(value), label)}
            cards.append(self.unit)
        elif label == "with" and self.unit:
            self.unit = {"id": _read(value, label)}
            force["cards"][-1].setdefault("others", []).append(self.unit)
        elif label == "includes" and self.unit:
            return  # It follows from the card, as a price does.
        elif not (self.unit and _add(self.unit, label, found[3], value)):
            raise ValueError(line)


def _included(pick: Pick) -> Iterator[str]:
    """The models that the card gives, with the weapons that they always carry."""
    models: Counter[str] = Counter()
    for member in pick.present:
        strength = 1 if member.datacard.titan or not pick.card else pick.card.strength
        own = Contingent(member.datacard, strength - sum(each.models for each in member.other_stands), member.weapons)
        for kind in (own, *member.other_stands):
            fixed = ", ".join(kind.weapons[mount.id].name for mount in kind.datacard.mounts if mount.fixed)
            models[kind.datacard.name + f" ({fixed})" * bool(fixed)] += kind.models
    yield from (f"{count}× {name}" for name, count in models.items() if (count, name) != (1, pick.listing.card))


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
