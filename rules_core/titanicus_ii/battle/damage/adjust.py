"""Moves a terminal's markers by hand, for players who roll without logging the dice."""

from rules_core.battle.adjusting import markers, no_such_track, steps_to
from rules_core.battle.entries import Adjust
from rules_core.battle.entry_kinds import EntryKind
from rules_core.names import listed
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.battle.damage.hits import set_condition
from rules_core.titanicus_ii.battle.units import CONDITIONS, DAMAGED, Scene, parts

_WORDS = {word: level for level, word in enumerate(CONDITIONS)} | {"disabled": DAMAGED}


def adjust(scene: Scene, entry: Adjust) -> None:
    titan = scene.unit(entry.unit)
    if entry.by is not None:
        scene.unit(entry.by)
    for track, given, relative in markers(entry):
        if track not in titan.tracks:
            raise no_such_track(titan, track, *titan.tracks)
        if not relative and track in parts(titan.figures):
            given = _WORDS.get(given, given) if isinstance(given, str) else given
            if given not in range(len(CONDITIONS)):
                cause = f"“{track}” of {titan.name} cannot be {given}."
                raise Refusal("bad_adjustment", f"{cause} Give {listed(CONDITIONS)}.")
        now = scene.unit(titan.id)
        set_condition(scene, titan.id, track, now.tracks[track] + steps_to(now, track, given, relative=relative))
    if scene.unit(titan.id).tracks == titan.tracks:
        scene.summary = f"{titan.name}: no change."


ADJUST = EntryKind(Adjust, adjust)
