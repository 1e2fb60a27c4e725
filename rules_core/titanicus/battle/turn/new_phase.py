"""What falls due as a phase begins. Nothing is assumed of phases that the log skips."""

from collections.abc import Iterator

from rules_core.battle.effects import PhaseBegun
from rules_core.battle.entries import Phase
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field, Option
from rules_core.titanicus.battle.attack import vortices
from rules_core.titanicus.battle.interruptions import Interruptions
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.reactor import plasma
from rules_core.titanicus.battle.special_rules import resilience
from rules_core.titanicus.battle.turn.new_round import end_orders
from rules_core.titanicus.battle.turn.shutdown import tend_princeps
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.banners import as_banner
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, suffers, titans

_OWN_ROLLS = ("princeps", "stabilisers", "overflow", "armour", "mending")


def enter(scene: TitanScene, entry: Phase) -> Interruptions:
    before = scene.state
    PHASES.begin(scene, entry)
    if PHASES.now(scene.state) == PHASES.now(before):  # Both players logged it.
        return
    state, dice = scene.state, UnitDice(scene.dice)
    if state.phase == "end" or state.round > before.round:  # No order outlasts its round, whatever the log skips.
        end_orders(scene)
    if state.round > before.round:
        scene.renew_boons()
    first = activations.first_player(state)
    for unit_id in [titan.id for titan in sorted(titans(state), key=lambda titan: titan.side != first)]:
        titan = scene.unit(unit_id)
        if titan.loss:
            continue
        scene.remind(unit_id, f"{state.phase} phase")
        own = _dice_of(dice, unit_id)
        if state.phase == "strategy":
            tend_princeps(scene, own, titan)
        elif state.phase == "end":
            _stagger(scene, own, titan)
            yield from plasma.leak(scene, own, titan)
    if state.phase == "damage-control":
        for banner in filter(None, map(as_banner, scene.state.units.values())):
            resilience.mend(scene, _dice_of(dice, banner.id), banner)
    if state.phase == "end":
        yield from vortices.drift(scene, dice)
    if before.phase and _answered_late(before, entry) and PHASES.now(before) > PHASES.now(state):
        scene.do(PhaseBegun(before.round, before.phase or ""))
    elif before.phase == "damage-control":
        owed = [titan for side in before.setup.sides for titan in activations.waiting(before, side.id)]
        if any(activations.has_acted(before, titan) for titan in before.units.values()):
            for titan in owed:
                scene.warn(f"{titan.name} was not activated in the Damage Control phase.")


def _dice_of(dice: UnitDice, unit_id: str) -> UnitDice:
    """A phase is about no one unit, so a roll that names none goes to the first Titan that needs it."""
    unclaimed = any(name in dice.answers and name not in dice.asked for name in _OWN_ROLLS)
    return UnitDice(dice, unit_id) if unclaimed else dice.of(unit_id)


def _answered_late(before: TitanState, entry: Phase) -> bool:
    """Whether this entry was waiting for a roll, so that the log may have moved on meanwhile."""
    waiting = before.pending.action if before.pending else {}
    return (waiting.get("round"), waiting.get("phase")) == (entry.round, entry.phase)


def _stagger(scene: TitanScene, dice: UnitDice, titan: Titan) -> None:
    def way(face: int) -> str:
        return "left" if face <= 3 else "right"

    if suffers(titan, "stabilisers-damaged"):
        text = f"{titan.name}: Stabilisers Damaged"
        roll = dice.optional_die("stabilisers", text, sort=way, side=titan.side)
        if roll:
            scene.say(f"{text}, rolls {roll}: it turns 45° {way(roll)}.")
        else:
            scene.say(f"{text}: roll a D6 at the table. It turns 45° left on 1-3, and right on 4-6.")


def _forms(state: TitanState) -> Iterator[EntryForm]:
    number, phase = PHASES.following(state)
    last = PHASES.played_out(state)
    if not last:
        yield PHASES.onward(state)
    tracked_out = state.phase is None and state.round > 1 and state.in_last_round
    if last or tracked_out or any(activations.wiped_out(state, side.id) for side in state.setup.sides):
        yield EntryForm("End the battle", {"type": "end"})
    options = tuple(Option(*named) for named in PHASES.labels.items())
    when = (
        Field(name="round", label="Round", kind="number", value=number, required=True),
        Field(name="phase", label="Phase", value=phase, options=options, required=True),
    )
    yield EntryForm("Go to another phase", {}, when)


PHASE = EntryKind(Phase, enter, questions=("princeps", "stabilisers", "mending"), battle_forms=_forms)
