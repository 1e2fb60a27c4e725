"""Taking turns: who is First Player, a unit that holds still, and a side that activates no more units."""

from collections.abc import Iterator

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind, one_tap
from rules_core.forms import EntryForm, Field
from rules_core.names import listed
from rules_core.titanicus.battle.special_rules.second_dice import ROLL_OFF_SIDES, reroll_roll_off
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.checks import check_running
from rules_core.titanicus.battle.units.order_marks import running
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState, advanced


class FirstPlayer(Entry, frozen=True, kw_only=True, tag="first-player"):
    side: str | None = None  # None rolls off for it.


def choose_first_player(scene: TitanScene, entry: FirstPlayer) -> None:
    scene.summary = "The players roll off for First Player."
    side = scene.side(_roll_off(scene) if entry.side is None else entry.side)
    scene.summary = f"{side.name} is First Player in round {scene.state.round}."
    scene.mark(None, "first-player", f"{scene.state.round} {side.id}")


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
        first = Field(
            name="side", label="Who goes first", options=state.side_options(), hint="Leave it empty to roll off."
        )
        yield EntryForm("First Player", {}, (first,))


class Activate(Entry, frozen=True, kw_only=True, tag="activate"):
    unit: str


class Pass(Entry, frozen=True, kw_only=True, tag="pass"):
    side: str


def stop_activating(scene: TitanScene, entry: Pass) -> None:
    side = scene.side(entry.side)
    scene.summary = f"{side.name} activates no more units in this phase."
    if scene.state.phase == "damage-control":
        scene.warn("Every Titan must be activated in the Damage Control phase.")
    activations.note(scene, None, f"passed {side.id}")


def hold_still(scene: TitanScene, entry: Activate) -> None:
    titan = scene.unit(entry.unit)
    scene.summary = f"{titan.name} is activated, and holds still."
    check_running(scene, titan, "be activated")
    activations.note_once(scene, titan.id, "held", None, "held still")


def _pass_forms(state: TitanState) -> Iterator[EntryForm]:
    if state.phase in ("movement", "combat") or (advanced(state) and state.phase == "strategy"):
        due = activations.whose_turn(state)
        side = Field(name="side", label="Side", value=due, options=state.side_options(), required=True)
        yield EntryForm("Activate no more units", {}, (side,))


FIRST_PLAYER = EntryKind(
    FirstPlayer, choose_first_player, questions=("roll-off", "first-player"), battle_forms=_first_player_forms
)
ACTIVATE = EntryKind(Activate, hold_still, phases=("movement", "combat"), unit_forms=one_tap("Hold still", running))
PASS = EntryKind(Pass, stop_activating, battle_forms=_pass_forms)
