"""Finds a stratagem's card: the club's own, of which the battle keeps a copy, or else the shipped one."""

from rules_core.documents import convert
from rules_core.names import name_key
from rules_core.titanicus.battle.units.titan import TitanState
from rules_core.titanicus.catalogue.cards import Stratagem
from rules_core.titanicus.catalogue.loader import shipped_catalogue


def card_named(state: TitanState, written: str) -> Stratagem | None:
    shipped = shipped_catalogue().stratagems.named(written)
    for key in (name_key(written), name_key(shipped.name) if shipped else written):
        for card in state.setup.cards:
            if key in map(name_key, (card["name"], *card.get("aliases", ()))):
                return convert(card, Stratagem, "The stratagem")
    return shipped
