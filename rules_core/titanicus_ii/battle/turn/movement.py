"""Moves, and Titans that touch."""

from rules_core.names import counted
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.battle.actions import Contact, Move
from rules_core.titanicus_ii.battle.titan import (
    MOVED,
    OVERCHARGED,
    TOUCHING,
    Battle,
    Table,
    Titan,
    in_play,
    mark_turn,
    optional_rules,
    source,
)
from rules_core.titanicus_ii.battle.turn import phases

ORDINARY_MOVE = 10.0  # Any distance that is neither standing still nor fast.


def move(scene: Table, entry: Move) -> None:
    titan = in_play(scene, entry.unit)
    profile, rule = titan.figures.profile, source("Movement")
    if entry.overcharge and not optional_rules(scene.state):
        scene.forbid("optional_rule", "Overcharging is an optional rule, not in play. Move normally.", source=rule)
    speed = profile.speed * (2 if entry.overcharge else 1)
    if entry.distance > speed:
        scene.forbid("too_far", f"{titan.name} can move {speed}cm, not {entry.distance:g}cm. Move less.", source=rule)
    if entry.turns > profile.man:
        message = f"{titan.name} can make {counted(profile.man, 'turn')} of 45°, not {entry.turns}. Make fewer."
        scene.forbid("too_many_turns", message, source=rule)
    if MOVED in titan.marks:
        scene.warn(f"{titan.name} has already moved this turn.")
    elif entry.distance and phases.passed_over(scene.state, titan):
        scene.warn(f"{titan.name} was passed over for a Titan of higher Manoeuvre, so it cannot move this turn.")
    phases.take_go(scene, titan, "movement")
    mark_turn(scene, titan.id, MOVED, str(entry.distance))
    if entry.overcharge:
        mark_turn(scene, titan.id, OVERCHARGED)
    scene.remind(titan.id, "move")
    how = f"moves {entry.distance:g}cm" if entry.distance else "stands still"
    scene.summary = f"{titan.name} {how}{', overcharged' if entry.overcharge else ''}."


def distance_moved(state: Battle, titan: Titan) -> float:
    """In a turn with no move logged, every Titan is taken to have made an ordinary one."""
    if any(MOVED in other.marks for other in state.units.values()):
        return float(titan.marks.get(MOVED, 0))
    return ORDINARY_MOVE


def contact(scene: Table, entry: Contact) -> None:
    titan, other = scene.unit(entry.unit), scene.unit(entry.target)
    touch(scene, titan, other, apart=entry.apart)
    how = "are apart" if entry.apart else "touch" if titan.side == other.side else "are in close combat"
    scene.summary = f"{titan.name} and {other.name} {how}."


def touch(scene: Table, titan: Titan, other: Titan, *, apart: bool = False) -> None:
    if titan.id == other.id:
        raise Refusal("own_target", f"{titan.name} cannot meet itself. Pick another Titan.")
    scene.mark(titan.id, TOUCHING + other.id, None if apart else "yes")
    scene.mark(other.id, TOUCHING + titan.id, None if apart else "yes")
