"""Moves a terminal's markers by hand, for players who roll without logging the dice."""

from collections.abc import Iterator

from rules_core.battle.adjusting import no_such_track, nothing_adjusted, steps_to
from rules_core.battle.entries import Adjust
from rules_core.battle.entry_kinds import EntryKind
from rules_core.documents import Json
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.battle.damage.hits import set_condition
from rules_core.titanicus_ii.battle.titan import CONDITIONS, DAMAGED, Scene, Titan, parts

_WORDS = {word: level for level, word in enumerate(CONDITIONS)} | {"disabled": DAMAGED}


def adjust(scene: Scene, entry: Adjust) -> None:
    titan = scene.unit(entry.unit)
    if entry.by is not None:
        scene.unit(entry.by)
    if not entry.set and not entry.change:
        raise nothing_adjusted()
    for track, given in _flat(titan, entry.set):
        value = _WORDS.get(given, given) if isinstance(given, str) and track in parts(titan.figures) else given
        if not isinstance(value, int) or isinstance(value, bool) or titan.bounds[track].clamp(value) != value:
            allowed = listed(CONDITIONS) if track in parts(titan.figures) else f"0 to {titan.bounds[track].high}"
            raise Refusal("bad_adjustment", f"“{track}” of {titan.name} cannot be {given}. Give {allowed}.")
        set_condition(scene, titan.id, track, value)
    for track, given in _flat(titan, entry.change):
        steps = steps_to(titan, track, given, relative=True)
        set_condition(scene, titan.id, track, scene.unit(titan.id).tracks[track] + steps)
    if scene.unit(titan.id).tracks == titan.tracks:
        scene.summary = f"{titan.name}: no change."


def _flat(titan: Titan, given: Json, path: str = "") -> Iterator[tuple[str, object]]:
    for name, value in given.items():
        if isinstance(value, dict):
            yield from _flat(titan, value, f"{path}{name}.")
        elif path + name in titan.tracks:
            yield path + name, value
        else:
            raise no_such_track(titan, path + name, *titan.tracks)


ADJUST = EntryKind(Adjust, adjust)
