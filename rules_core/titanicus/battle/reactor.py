"""Pushing the plasma reactor, and what its heat does."""

from collections.abc import Generator

from rules_core.refusal import Refusal
from rules_core.titanicus.battle.armour import strike
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.special_rules.second_dice import settle_reactor
from rules_core.titanicus.battle.terms import Doom, Dooms, internal_hit
from rules_core.titanicus.battle.titan import (
    Table,
    Titan,
    advanced,
    at_end,
    check_titan,
    heat,
    is_titan,
    rule,
    shut_down,
)

OVERFLOW_STRENGTH = 9
OVERLOAD_STRENGTH = {"orange": 7, "red": 10}
REACTOR_DIE = ("blank", "one", "one", "one", "two", "spirit")
_HOLES = {"blank": 0, "one": 1, "two": 2, "spirit": 1}


def can_push(titan: Titan) -> bool:
    return is_titan(titan) and not (titan.loss or shut_down(titan) or at_end(titan, "reactor"))


def push(
    scene: Table, dice: Rolls, unit_id: str, purpose: str, *, draining: bool = False
) -> Generator[Doom, None, bool]:
    """Returns whether the action goes ahead: `if not (yield from push(...))`, the machine spirit has cancelled it."""
    titan = scene.unit(unit_id)
    check_titan(titan, "reactor")
    facts = (purpose.lower().replace(" ", "-"), *("draining",) * draining)
    if not shut_down(titan) and scene.cancels(unit_id, "push", facts):
        return True
    if not can_push(titan):
        why = "is in its last hole" if at_end(titan, "reactor") else "is not running"
        message = f"The reactor of {titan.name} {why}, so it cannot be pushed for {purpose}."
        scene.forbid("cannot_push", message, source=rule("Pushing the Reactors"))
    scene.remind(unit_id, "push")
    own = Rolls(dice, unit_id)
    face = _roll(scene, own, titan, purpose, facts) if advanced(scene.state) else "one"
    if face == "two" and scene.cancels(unit_id, "double heat"):
        face = "one"
    yield from advance(scene, dice, unit_id, _HOLES[face], f"pushed for {purpose}")
    if face != "spirit" or scene.unit(unit_id).loss:
        return True
    from rules_core.titanicus.battle import spirit  # The rules are circular: the spirit attacks, and attacks push.

    return (yield from spirit.rouse(scene, own, unit_id))


def _roll(scene: Table, dice: Rolls, titan: Titan, purpose: str, facts: tuple[str, ...]) -> str:
    text = f"{titan.name}: Reactor die, for {purpose}"
    name = dice.name("reactor")
    if isinstance(given := dice.answers.get(dice.path + name), list) and len(given) > 1:
        cure = "Give one face for each push, in order, as “reactor”, “reactor-2” and so on."
        raise Refusal("bad_answer", f"The answer “{dice.path}{name}” has {len(given)} faces. {cure}")
    face = dice.face(name, text, faces=REACTOR_DIE, side=titan.side)
    scene.say(f"{text}, rolls {face}.")
    return settle_reactor(scene, titan, face, dice, name=name, faces=REACTOR_DIE, known=facts)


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
