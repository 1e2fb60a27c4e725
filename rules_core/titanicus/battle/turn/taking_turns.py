"""Taking turns: who is First Player, a unit that holds still, and a side that activates no more units."""

from collections.abc import Iterator

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.namesakes import side_label
from rules_core.forms import EntryForm, Field
from rules_core.names import listed
from rules_core.titanicus.battle.phases import PHASES
from rules_core.titanicus.battle.special_rules.second_dice import ROLL_OFF_SIDES, reroll_roll_off
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.checks import check_running
from rules_core.titanicus.battle.units.order_marks import EMERGENCY_REPAIRS, order_of, running
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, advanced


class FirstPlayer(Entry, frozen=True, kw_only=True, tag="first-player"):
    side: str | None = None  # None rolls off for it.


def choose_first_player(scene: TitanScene, entry: FirstPlayer) -> None:
    scene.summary = "The players roll off for First Player."
    side = scene.side(_roll_off(scene) if entry.side is None else entry.side)
    scene.summary = f"{side.name} is First Player in round {scene.state.round}."
    activations.make_first_player(scene, side.id)


def _roll_off(scene: TitanScene) -> str:
    sides, scores = scene.state.setup.sides, [0]
    while len(set(scores)) == 1:
        hands = [UnitDice(scene.dice).of(side.id) for side in sides]
        names = [dice.name("roll-off") for dice in hands]
        scores = [
            dice.die(name, f"{side.name}: roll-off", sides=ROLL_OFF_SIDES, side=side.id)
            for side, dice, name in zip(sides, hands, names, strict=True)
        ]
        rolled = (f"{side.name} {score}" for side, score in zip(sides, scores, strict=True))
        scene.say(f"Roll-off: {listed(rolled, 'against')}.")
        for at in sorted(range(len(sides)), key=scores.__getitem__):  # The loser decides first.
            best = max(scores[:at] + scores[at + 1 :])
            scores[at] = reroll_roll_off(scene, hands[at], sides[at].id, name=names[at], score=scores[at], against=best)
    winner = sides[scores.index(max(scores))]
    text = f"{winner.name} wins the roll-off. Who goes first?"
    return scene.dice.choice("first-player", text, options=scene.state.side_options(), side=winner.id, usual=winner.id)


def _first_player_forms(state: TitanState) -> Iterator[EntryForm]:
    if activations.first_player(state) is None:
        first = Field(name="side", label="First Player", options=state.side_options(), required=True, control="buttons")
        yield EntryForm("First Player", PHASES.during(state), (first,), inline=True)
        yield EntryForm("Roll off", PHASES.during(state), inline=True)


class Activate(Entry, frozen=True, kw_only=True, tag="activate"):
    unit: str
    skip: bool = False  # It sits this phase out, and its side keeps the turn.


class Pass(Entry, frozen=True, kw_only=True, tag="pass"):
    side: str


def stop_activating(scene: TitanScene, entry: Pass) -> None:
    side = scene.side(entry.side)
    ends = "gives no more orders" if scene.state.phase == "strategy" else "activates no more units in this phase"
    scene.summary = f"{side.name} {ends}."
    if scene.state.phase == "damage-control":
        scene.warn("Every Titan must be activated in the Damage Control phase.")
    activations.note(scene, None, f"passed {side.id}")


def finish(scene: TitanScene, entry: Activate) -> None:
    """A unit that has already acted only stops, so a late tap takes the turn from nobody."""
    unit = scene.unit(entry.unit)
    if entry.skip:
        scene.summary = f"{unit.name} sits this phase out."
        activations.note(scene, unit.id, "skipped")
    elif activations.has_acted(scene.state, unit):
        scene.summary = f"{unit.name} is done."
        activations.note(scene, unit.id, "held")
    else:
        scene.summary = f"{unit.name} is activated, and holds still."
        check_running(scene, unit, "be activated")
        activations.note_once(scene, unit.id, "held", None, "held still")


def _finish_forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    during, acted = PHASES.during(state), activations.has_acted(state, unit)
    if state.phase == "strategy" and activations.is_waiting(state, unit):
        yield EntryForm("No order" if running(unit) else "Stay shut down", {"skip": True, **during}, inline=True)
    elif state.phase == "movement" and order_of(unit) == EMERGENCY_REPAIRS and not acted:
        yield EntryForm("Wait for Combat", {"skip": True, **during}, inline=True)
    elif state.phase in ("movement", "combat") and running(unit):
        label = f"{unit.name} is done" if acted or state.phase == "combat" else "Hold still"
        yield EntryForm(label, during, inline=True)


def _pass_forms(state: TitanState) -> Iterator[EntryForm]:
    ordering = advanced(state) and state.phase == "strategy"
    for side in state.setup.sides if ordering or state.phase in ("movement", "combat") else ():
        if activations.waiting(state, side.id) and not activations.has_passed(state, side.id):
            label = f"No more {'orders' if ordering else 'activations'}: {side_label(state, side.id)}"
            yield EntryForm(label, {"side": side.id, **PHASES.during(state)}, inline=True)


FIRST_PLAYER = EntryKind(
    FirstPlayer, choose_first_player, questions=("roll-off", "first-player"), battle_forms=_first_player_forms
)
ACTIVATE = EntryKind(Activate, finish, phases=("movement", "combat"), unit_forms=_finish_forms)
PASS = EntryKind(Pass, stop_activating, battle_forms=_pass_forms)
