"""The stratagems that a mission's battlefield effects name. They belong to no side, and nobody plays them."""

from rules_core.battle.effects import CardEnded
from rules_core.titanicus.battle.stratagems import playing
from rules_core.titanicus.battle.stratagems.cards import card_named
from rules_core.titanicus.battle.stratagems.targets import Aim
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState
from rules_core.titanicus.catalogue.cards import Stratagem

NOBODY = ""  # As a card's side.


def named_by_the_mission(state: TitanState) -> list[Stratagem]:
    names = dict.fromkeys(each.stratagem for each in state.mission.effects if each.stratagem) if state.mission else ()
    return [card for name in names if (card := card_named(state, name))]


def keep_in_play(scene: TitanScene) -> None:
    """Before any action, and as a round begins: each comes into play whenever its card allows that it be played."""
    wanted = named_by_the_mission(scene.state)
    live = [card for card in scene.state.in_play() if card.side == NOBODY]
    for stale in (card for card in live if card.name not in (each.name for each in wanted)):  # The mission has changed.
        scene.do(CardEnded(stale.id))
    for card in wanted:
        state, play = scene.state, card.play
        if play and state.round <= (play.last_round or state.round) and all(each.name != card.name for each in live):
            # Its id is no entry's number, since that entry may play a card of its own.
            playing.put_in_play(scene, Aim(-len(state.played) - 1, NOBODY, card.name), play, card.summary)
            scene.say(f"{card.name} is in force for both sides.")
