"""The figures in a force that a player should check against the printed cards, gathered so as to be said once."""

from collections import defaultdict
from collections.abc import Iterator

from rules_core.names import listed
from rules_core.titanicus.catalogue.cards import CatalogueCard, CustomLegio
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.battlegroup import Battlegroup
from rules_core.titanicus.forces.stratagems import battle_level, stratagem_named


def caveats_of(force: Battlegroup, catalogue: Catalogue) -> tuple[str, ...]:
    """A line for each doubt, naming every card that it is about."""
    names: dict[str, dict[str, None]] = defaultdict(dict)
    for card in {id(card): card for card in _cards(force, catalogue) if card}.values():
        for doubt in _doubts(card):
            names[doubt][card.name] = None
    return tuple(f"{doubt}: {listed(cards, 'and')}." for doubt, cards in sorted(names.items()))


def _doubts(card: CatalogueCard) -> Iterator[str]:
    house = [figure for figure, source in card.sources.items() if source == "house"]
    if card.source == "house":
        yield "House values"
    yield from (f"House value for {figure.replace('_', ' ')}" for figure in house)
    yield from (f"Unconfirmed {figure.replace('_', ' ')}" for figure in card.doubts if figure not in house)


def _cards(force: Battlegroup, catalogue: Catalogue) -> Iterator[CatalogueCard | None]:
    yield from (legio for legio in force.legios if not isinstance(legio, CustomLegio))
    yield from (maniple.type for maniple in force.maniples)
    for titan in force.titans:
        yield from (titan.chassis, titan.legend, titan.trait, *titan.weapons.values())
        yield from (item.wargear for item in titan.purchases)
    for banner in force.all_banners:
        yield from (banner.type, banner.quality, *(item for knight in banner.knights for item in knight.equipment))
    if force.household:
        yield from (force.household.allegiance, force.household.house)
    if force.listing.stratagems:
        yield battle_level(force, catalogue)
        yield from (stratagem_named(written, force, catalogue) for written in force.listing.stratagems)
