"""Tracks moved by hand, and what any entry changed, in words."""

from collections.abc import Iterator

from rules_core.battle.entries import Adjust
from rules_core.crews.records import FATES
from rules_core.documents import Json
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.battle.damage import set_condition
from rules_core.titanicus_ii.battle.titan import CONDITIONS, DAMAGED, RESTORING, SHIELDS, Battle, Table, Titan, parts

_WORDS = {word: level for level, word in enumerate(CONDITIONS)} | {"disabled": DAMAGED}


def adjust(scene: Table, entry: Adjust) -> None:
    titan = scene.unit(entry.unit)
    if entry.by is not None:
        scene.unit(entry.by)
    if not entry.set and not entry.change:
        raise Refusal("empty_adjustment", "The entry changes nothing. Give “set” or “change”.")
    for track, given in _flat(titan, entry.set):
        value = _WORDS.get(given, given) if isinstance(given, str) and track in parts(titan.figures) else given
        if not isinstance(value, int) or isinstance(value, bool) or titan.bounds[track].clamp(value) != value:
            allowed = listed(CONDITIONS) if track in parts(titan.figures) else f"0 to {titan.bounds[track].high}"
            raise Refusal("bad_value", f"“{track}” of {titan.name} cannot be {given}. Give {allowed}.")
        set_condition(scene, titan.id, track, value)
    for track, given in _flat(titan, entry.change):
        if not isinstance(given, int) or isinstance(given, bool):
            raise Refusal("bad_value", f"“{track}” cannot change by {given}. Give a whole number, such as -1.")
        set_condition(scene, titan.id, track, scene.unit(titan.id).tracks[track] + given)
    if scene.unit(titan.id).tracks == titan.tracks:
        scene.summary = f"{titan.name}: no change."


def _flat(titan: Titan, given: Json, path: str = "") -> Iterator[tuple[str, object]]:
    for name, value in given.items():
        if isinstance(value, dict):
            yield from _flat(titan, value, f"{path}{name}.")
        elif path + name in titan.tracks:
            yield path + name, value
        else:
            raise Refusal("unknown_track", f"{titan.name} has no track “{path}{name}”. Use {listed(titan.tracks)}.")


def changes(before: Battle, after: Battle) -> Iterator[str]:
    for titan in after.units.values():
        was = before.units[titan.id]
        moved = {track: value for track, value in titan.tracks.items() if value != was.tracks[track]}
        said = [f"{track} {was.tracks[track]} to {moved[track]}" for track in (SHIELDS, RESTORING) if track in moved]
        said += [f"{name} {CONDITIONS[moved[track]]}" for track, name in parts(titan.figures).items() if track in moved]
        if titan.loss and titan.loss.fate and not was.loss:
            said.append(f"destroyed ({FATES[titan.loss.fate].label.lower()})")
        if said:
            yield f"{titan.name}: {', '.join(said)}."
