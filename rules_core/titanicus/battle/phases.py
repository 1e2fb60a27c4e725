"""What falls due as a phase begins. Nothing is assumed of phases that the log skips."""

from rules_core.battle.effects import PhaseBegun
from rules_core.battle.entries import Phase
from rules_core.titanicus.battle import command, orders, reactor, sequence, turns
from rules_core.titanicus.battle.banners import as_banner
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.special_rules import resilience
from rules_core.titanicus.battle.terms import Dooms
from rules_core.titanicus.battle.titan import Battle, Table, Titan, suffers, titans
from rules_core.titanicus.battle.traits import shocks, vortices
from rules_core.titanicus.figures import CriticalEffect

_LEAKS: dict[CriticalEffect, int] = {"reactor-leak-1": 1, "reactor-leak-2": 2}
_OWN_ROLLS = ("princeps", "stabilisers", "overflow", "armour", "mending")


def enter(scene: Table, entry: Phase) -> Dooms:
    before = scene.state
    sequence.begin(scene, entry)
    if sequence.PHASES.now(scene.state) == sequence.PHASES.now(before):  # Both players logged it.
        return
    state, dice = scene.state, Rolls(scene.dice)
    if state.phase == "end" or state.round > before.round:  # No order outlasts its round, whatever the log skips.
        orders.lapse(scene)
        for titan in titans(state):
            shocks.recover_from_shock(scene, titan.id)
    if state.round > before.round:
        scene.renew_boons()
    first = turns.first_player(state)
    for unit_id in [titan.id for titan in sorted(titans(state), key=lambda titan: titan.side != first)]:
        titan = scene.unit(unit_id)
        if titan.loss:
            continue
        scene.remind(unit_id, f"{state.phase} phase")
        own = _dice_of(dice, unit_id)
        if state.phase == "strategy":
            command.tend_princeps(scene, own, titan)
        elif state.phase == "end":
            _stagger(scene, own, titan)
            leak = sum(holes for effect, holes in _LEAKS.items() if suffers(titan, effect))
            yield from reactor.advance(scene, own, unit_id, leak, "Reactor Leak")
    if state.phase == "damage-control":
        for banner in filter(None, map(as_banner, scene.state.units.values())):
            resilience.mend(scene, _dice_of(dice, banner.id), banner)
    if state.phase == "end":
        yield from vortices.drift(scene, dice)
    if before.phase and _answered_late(before, entry) and sequence.PHASES.now(before) > sequence.PHASES.now(state):
        scene.do(PhaseBegun(before.round, before.phase))
    elif before.phase == "damage-control":
        owed = [titan for side in before.setup.sides for titan in turns.waiting(before, side.id)]
        if any(turns.has_acted(before, titan) for titan in before.units.values()):
            for titan in owed:
                scene.warn(f"{titan.name} was not activated in the Damage Control phase.")


def _dice_of(dice: Rolls, unit_id: str) -> Rolls:
    """A phase is about no one unit, so a roll that names none goes to the first Titan that needs it."""
    unclaimed = any(name in dice.answers and name not in dice.asked for name in _OWN_ROLLS)
    return Rolls(dice, unit_id) if unclaimed else dice.of(unit_id)


def _answered_late(before: Battle, entry: Phase) -> bool:
    """This phase was waiting for a roll, and the log may have moved on meanwhile."""
    waiting = before.pending.action if before.pending else {}
    return (waiting.get("round"), waiting.get("phase")) == (entry.round, entry.phase)


def _stagger(scene: Table, dice: Rolls, titan: Titan) -> None:
    def way(face: int) -> str:
        return "left" if face <= 3 else "right"

    if suffers(titan, "stabilisers-damaged"):
        text = f"{titan.name}: Stabilisers Damaged"
        roll = dice.for_the_record("stabilisers", text, sort=way, side=titan.side)
        if roll:
            scene.say(f"{text}, rolls {roll}: it turns 45° {way(roll)}.")
        else:
            scene.say(f"{text}: roll a D6 at the table. It turns 45° left on 1-3, and right on 4-6.")
