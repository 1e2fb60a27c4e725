"""Pushing the plasma reactor, and what its heat does."""

from collections.abc import Generator

from rules_core.titanicus.battle.armour import strike
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.terms import Doom, Dooms, internal_hit
from rules_core.titanicus.battle.titan import Table, Titan, at_end, heat, rule, shut_down

OVERFLOW_STRENGTH = 9
OVERLOAD_STRENGTH = {"orange": 7, "red": 10}


def can_push(titan: Titan) -> bool:
    return not (titan.loss or shut_down(titan) or at_end(titan, "reactor"))


def push(scene: Table, dice: Rolls, unit_id: str, purpose: str) -> Generator[Doom, None, bool]:
    """Returns whether the action goes ahead: `if not (yield from push(...))`, the machine spirit has cancelled it."""
    titan = scene.unit(unit_id)
    if not can_push(titan):
        why = "is in its last hole" if at_end(titan, "reactor") else "is not running"
        message = f"The reactor of {titan.name} {why}, so it cannot be pushed for {purpose}."
        scene.forbid("cannot_push", message, source=rule("Pushing the Reactors"))
    yield from advance(scene, dice, unit_id, 1, f"pushed for {purpose}")
    return True


def advance(scene: Table, dice: Rolls, unit_id: str, holes: int, cause: str) -> Dooms:
    """Each step past the last hole is a hit of its own."""
    for _ in range(holes):
        titan = scene.unit(unit_id)
        if titan.loss:
            return
        if scene.move(unit_id, "reactor", 1):
            titan = scene.unit(unit_id)
            scene.say(f"{titan.name}: the reactor rises to hole {titan.tracks['reactor']}, {heat(titan)} ({cause}).")
        else:
            scene.say(f"{titan.name}: the reactor can rise no further ({cause}).")
            overflow = internal_hit(OVERFLOW_STRENGTH, "Reactor overflow", "overflow")
            yield from strike(scene, dice.of(unit_id), unit_id, overflow)


def check_overload(scene: Table, dice: Rolls, unit_id: str) -> Dooms:
    colour = heat(scene.unit(unit_id))
    if colour in OVERLOAD_STRENGTH:
        overload = internal_hit(OVERLOAD_STRENGTH[colour], f"Reactor overload ({colour})", "overload")
        yield from strike(scene, dice, unit_id, overload)
