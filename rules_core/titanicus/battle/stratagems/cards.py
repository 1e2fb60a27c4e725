"""Finds a stratagem's card: the club's own, of which the battle keeps a copy, or else the shipped one."""

from rules_core.documents import convert
from rules_core.names import name_key
from rules_core.titanicus.battle.units.titan import Titan, TitanState, titans
from rules_core.titanicus.catalogue.cards import CRUSADE, Stratagem
from rules_core.titanicus.catalogue.loader import stratagem_named
from rules_core.titanicus.catalogue.plays import Play
from rules_core.titanicus.figures import ActiveAbility


def play_of(ability: ActiveAbility) -> Play:
    return convert(ability.play, Play, "The ability")


def card_named(state: TitanState, written: str, side: str | None = None) -> Stratagem | None:
    """For a `side` with a Crusade Legio, that Legio's pick comes before a common card of the same name."""
    picks = (name for unit in titans(state) if unit.side == side for name in unit.figures.legio_stratagems)
    written = next((name for name in picks if name_key(name) == name_key(f"{CRUSADE} {written}")), written)
    return stratagem_named(written, state.setup.cards)


def outside_its_legio(state: TitanState, side: str, name: str) -> set[str]:
    """The ids of the side's units that a Legio's card does not reach.

    In a force with no Titan of that Legio, those that name no Legio are taken to be of it.
    """
    card = card_named(state, name)
    if card is None or not card.legio:
        return set()
    own = [unit for unit in titans(state) if unit.side == side]
    reached = [unit for unit in own if _may_use(unit, card)] or [unit for unit in own if not unit.figures.legio]
    return {unit.id for unit in state.units.values() if unit.side == side} - {unit.id for unit in reached}


def _may_use(titan: Titan, card: Stratagem) -> bool:
    return card.name in titan.figures.legio_stratagems if card.legio == CRUSADE else titan.figures.legio == card.legio
