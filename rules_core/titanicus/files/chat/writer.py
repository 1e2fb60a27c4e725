"""Writes a force as text."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from rules_core.documents import Json, to_json
from rules_core.rosters import OWN_TEXT
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files.chat.labels import GAME, LabelledField, lead, slots
from rules_core.titanicus.files.chat.phrases import Phrase, prose
from rules_core.titanicus.forces.force_file import ForceFile, read_force_file
from rules_core.titanicus.forces.lookup import look_up
from rules_core.titanicus.forces.muster import report


def as_text(force: Json, catalogue: Catalogue) -> str:
    priced = report(look_up(read_force_file(force), catalogue))
    prices = {unit.id: unit.points for unit in priced.units}
    lines = [f"{OWN_TEXT} {GAME}"]
    for line in _body(to_json(read_force_file(force)), ForceFile, prices):
        lines += ["", line] if line.partition(":")[0] in _SECTIONS else [line]
    return "\n".join([*lines, "", f"Total: {priced.points:,} points", ""])


_SECTIONS = frozenset(slot.label for slot in slots(ForceFile) if slot.part)


def _body(node: Json, listing: type[Struct], prices: Mapping[str, int]) -> Iterator[str]:
    for slot in slots(listing):
        value = node.get(slot.key)
        if slot.key == "id" or value is None or (slot.key == "crew" and not value):
            continue
        if slot.part:
            for part in value if slot.form == "parts" else [value]:
                yield from _part(slot.label, part, slot.part, prices)
        else:
            yield from (f"{slot.label}: {words}" for words in _values(slot, value) if words)


def _part(label: str, node: Json, listing: type[Struct], prices: Mapping[str, int]) -> Iterator[str]:
    rest, heading = dict(node), f"{label}:"
    if (key := lead(listing)) and (kind := rest.pop(key, None)) is not None:
        name = rest.pop("name", None)
        heading += f" {Phrase(kind) if name is None else Phrase(name, kind)}"
    yield heading + (f" [{prices[node['id']]:,} points]" if node.get("id") in prices else "")
    yield from (f"  {line}" for line in _body(rest, listing, prices))


def _values(slot: LabelledField, value: Any) -> list[str]:
    """What follows the label, on each line that the field needs."""
    match slot.form:
        case "text":
            return [prose(line) for line in (value.split("\n") if slot.key == "notes" else [value])] if value else []
        case "number":
            return [f"{value:,}"]
        case "switch":
            return ["yes" if value else "no"]
        case "names":
            phrases = [Phrase(name) for name in value]
        case "by mount":
            phrases = [Phrase(name, mount) for mount, name in value.items()]
        case _:
            phrases = [Phrase(name, mount) for mount, names in value.items() for name in names]
    return [", ".join(map(str, phrases))]
