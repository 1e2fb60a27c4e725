"""Pushing the plasma reactor, and what its heat does."""

from collections.abc import Generator
from typing import Any

from rules_core.battle.boons import cancelling
from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind, one_tap
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.damage.armour import strike
from rules_core.titanicus.battle.hits import internal_hit
from rules_core.titanicus.battle.interruptions import Awakening, Interruption, Interruptions
from rules_core.titanicus.battle.special_rules import resilience
from rules_core.titanicus.battle.special_rules.second_dice import REACTOR_DIE, settle_reactor
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.checks import check_alive, check_titan, rule
from rules_core.titanicus.battle.units.order_marks import running, shut_down
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, advanced, at_end, heat, is_titan, suffers

OVERFLOW_STRENGTH = 9
OVERLOAD_STRENGTH = {"orange": 7, "red": 10}
_SPARED, _FIRST_FACE = "spared a reactor die", "first reactor face"
HOLES = {"blank": 0, "one": 1, "two": 2, "spirit": 1}


class Push(Entry, frozen=True, kw_only=True, tag="push"):
    unit: str


def can_push(titan: Titan) -> bool:
    if not is_titan(titan) or not running(titan):
        return False
    return not at_end(titan, "reactor") or cancelling(titan, "full reactor") is not None


def push(
    scene: TitanScene, dice: UnitDice, unit_id: str, purpose: str, *, draining: bool = False
) -> Generator[Interruption, Any, bool]:
    """Returns whether the action that it is for goes ahead, which the machine spirit may prevent."""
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
    own = UnitDice(dice, unit_id)
    face = _face(scene, own, titan, purpose, facts) if advanced(scene.state) else "one"
    if face == "two" and scene.cancels(unit_id, "double heat"):
        face = "one"
    yield from advance(scene, dice, unit_id, HOLES[face], f"pushed for {purpose}")
    if face != "spirit" or scene.unit(unit_id).loss:
        return True
    in_control: bool = yield Awakening(unit_id, own)
    return in_control


def _face(scene: TitanScene, dice: UnitDice, titan: Titan, purpose: str, facts: tuple[str, ...]) -> str:
    """That of the Reactor die, unless a boon stands in for the roll."""
    now = str(scene.state.round)
    if titan.marks.get(_SPARED) != now and scene.cancels(titan.id, "reactor die", facts):
        scene.mark(titan.id, _SPARED, now)
        return "blank"
    first = activations.noted(scene.state, titan, _FIRST_FACE)
    if first and first != "spirit" and scene.cancels(titan.id, "further reactor dice", facts):
        return first
    face = _roll(scene, dice, titan, purpose, facts)
    if first is None and scene.boons_on(titan.id, "further reactor dice", facts):
        activations.note(scene, titan.id, _FIRST_FACE, face)
    return face


def _roll(scene: TitanScene, dice: UnitDice, titan: Titan, purpose: str, facts: tuple[str, ...]) -> str:
    text = f"{titan.name}: Reactor die, for {purpose}"
    name = dice.name("reactor")
    if isinstance(given := dice.given(name), list) and len(given) > 1:
        cure = "Give one face for each push, in order, as “reactor”, “reactor-2” and so on."
        raise Refusal("bad_answer", f"The answer “{dice.path}{name}” has {len(given)} faces. {cure}")
    face = dice.face(name, text, faces=REACTOR_DIE, side=titan.side, title="Roll the Reactor die")
    scene.say(f"{text}, rolls {face}.")
    return settle_reactor(scene, titan, face, dice, name=name, known=facts)


def advance(
    scene: TitanScene, dice: UnitDice, unit_id: str, holes: int, cause: str, *, one_by_one: bool = False
) -> Interruptions:
    """Each step past the last hole is a hit of its own. The holes are one rise, unless they come `one_by_one`."""
    if holes > 0:
        holes -= resilience.cooled(scene, UnitDice(dice, unit_id), unit_id, holes if one_by_one else 1)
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


def leak_of(titan: Titan) -> int:
    """The holes that its reactor gains as each round ends."""
    return suffers(titan, "reactor-leak-1") + 2 * suffers(titan, "reactor-leak-2")


def leak(scene: TitanScene, dice: UnitDice, titan: Titan) -> Interruptions:
    return advance(scene, dice, titan.id, leak_of(titan), "Reactor Leak")


def push_for_power(scene: TitanScene, entry: Push) -> Interruptions:
    titan = scene.unit(entry.unit)
    scene.summary = f"{titan.name} pushes its reactor."
    check_alive(scene, titan)
    yield from push(scene, UnitDice(scene.dice, titan.id), titan.id, "more power")


PUSH = EntryKind(
    Push,
    push_for_power,
    questions=("reactor", "reactor-reroll", "reactor-pick", "containment", "overflow", "spirit", "stride", "aim"),
    unit_forms=one_tap("Push the reactor", can_push),
)
