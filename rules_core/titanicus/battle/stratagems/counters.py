"""Rules that bear on stratagems themselves: one stops an enemy's, and one brings a spent card back."""

from collections.abc import Iterator

from rules_core.battle.boons import in_force
from rules_core.battle.effects import CardEnded
from rules_core.boons import Boon
from rules_core.played_cards import PlayedCard
from rules_core.titanicus.battle.special_rules import facts
from rules_core.titanicus.battle.stratagems import lasting
from rules_core.titanicus.battle.stratagems.cards import card_named
from rules_core.titanicus.battle.stratagems.targets import SOURCE
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState
from rules_core.titanicus.catalogue.cards import Stratagem
from rules_core.titanicus.catalogue.plays import Play


def price(card: Stratagem) -> tuple[str, ...]:
    """As facts: a card that costs 2 `costs up to 2`, and up to 3."""
    return tuple(f"costs up to {most}" for most in range(max(1, card.cost), facts.COUNTED_TO + 1))


def stopped(scene: TitanScene, side: str, card: Stratagem) -> bool:
    """Whether the other side stops this side's card, which spends what it does so with."""
    enemies = scene.state.survivors(scene.state.opponent_of(side))
    return any(scene.cancels(unit.id, "enemy stratagem", price(card)) for unit in enemies)


def just_played(state: TitanState) -> Iterator[tuple[str, Stratagem, PlayedCard | None]]:
    """The side and card of the last action, if it was a stratagem. It has no record while it waits for an answer."""
    if state.pending and (action := state.pending.action)["type"] == "stratagem":
        if card := card_named(state, action["name"], action["side"]):
            yield action["side"], card, None
    else:
        for last in state.played[-1:]:
            if last.id == state.entries and not last.used_by and (card := card_named(state, last.name)):
                yield last.side, card, last


def could_stop(state: TitanState, play: Play) -> bool:
    """Whether the card that was just played is cheap enough for this one to answer."""
    limits = [boon for part in play.parts for boon in part.boons if boon.on == "enemy stratagem"]
    return not limits or any(boon.holds(price(card)) for _, card, _ in just_played(state) for boon in limits)


def take_back(scene: TitanScene, before: TitanState, side: str) -> None:
    """Stops the enemy's card that was played just `before`. One that still waits is stopped as it goes on."""
    for owner, card, played in just_played(before):
        if played is None or owner == side or not stopped(scene, owner, card):
            continue
        if card.play and _has_acted(card.play):
            cure = "Undo it, play this card, and then log it again."
            scene.forbid("too_late", f"{card.name} has already taken effect. {cure}", source=SOURCE)
        scene.do(CardEnded(played.id))
        lasting.refit(scene, played.holders)
        scene.say(f"{card.name} is discarded, with no effect.")


def _has_acted(play: Play) -> bool:
    """Whether it has done what ending it would not take back."""
    steps = (step for part in play.parts if part.at == "played" for step in part.steps)
    return play.asset is not None or play.every_round or any(step.do != "say" for step in steps)


def second_use(state: TitanState, side: str, card: Stratagem) -> Boon | None:
    """The rule by which the side could play this spent card again."""
    holders = (unit for unit in state.survivors(side) if any(boon.on == "spent stratagem" for boon in unit.card.boons))
    known = ((unit, {*price(card), *facts.of_unit(state, unit)}) for unit in holders)
    able = (boon for unit, holds in known for boon in in_force(unit, "spent stratagem", holds))
    return next((boon for boon in able if boon.cancels), None)


def use_again(scene: TitanScene, side: str, card: Stratagem) -> bool:
    return any(scene.cancels(unit.id, "spent stratagem", price(card)) for unit in scene.state.survivors(side))
