"""Who is First Player in a round, by choice or by a roll-off."""

from collections.abc import Iterator

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field
from rules_core.names import listed
from rules_core.titanicus.battle.special_rules.second_dice import ROLL_OFF_SIDES, reroll_roll_off
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState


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
    options = activations.side_options(scene.state)
    text = f"{winner.name} wins the roll-off. Who goes first?"
    return scene.dice.choice("first-player", text, options=options, side=winner.id, usual=winner.id)


def _forms(state: TitanState) -> Iterator[EntryForm]:
    if activations.first_player(state) is None:
        sides = activations.side_options(state)
        first = Field(name="side", label="Who goes first", options=sides, hint="Leave it empty to roll off.")
        yield EntryForm("First Player", {}, (first,))


FIRST_PLAYER = EntryKind(FirstPlayer, choose_first_player, questions=("roll-off", "first-player"), battle_forms=_forms)
