"""The house values on the cards that each unit fights with."""

from collections.abc import Iterable, Iterator

from rules_core.catalogue.house_values import HouseValues, house_values
from rules_core.titanicus.catalogue.cards import CatalogueCard, CustomLegio
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.battlegroup import Battlegroup, Titan

_LABELS = {
    "ballistic_skill": "BS",
    "weapon_skill": "WS",
    "clades": "Clades",
    "short": "Range",
    "long": "Range",
    "boons": "Effects in battle",
    "leader_points": "Points",
    "banner_points": "Points",
    "weapon_points": "Points",
}


def by_unit(force: Battlegroup, catalogue: Catalogue) -> dict[str, tuple[HouseValues, ...]]:
    found = {
        titan.listing.id: _of((titan.chassis, titan.legend), titan.weapons.values(), _rule_cards(titan, catalogue))
        for titan in force.titans
    }
    household = (force.household.allegiance, force.household.house) if force.household else ()
    for banner in force.all_banners:
        weapons = (item for knight in banner.knights for item in knight.equipment)
        found[banner.listing.id] = _of((banner.type,), weapons, (*household, banner.quality))
    return found


def _rule_cards(titan: Titan, catalogue: Catalogue) -> Iterator[CatalogueCard | None]:
    yield from (item.wargear for item in titan.purchases)
    yield from (titan.trait, titan.maniple.type if titan.maniple else None)
    if isinstance(titan.legio, CustomLegio):  # The book allows these, so only its picks can be house values.
        yield from map(catalogue.legio_traits.named, titan.legio.picks)
    else:
        yield titan.legio


def _of(
    own: Iterable[CatalogueCard | None], weapons: Iterable[CatalogueCard], rules: Iterable[CatalogueCard | None]
) -> tuple[HouseValues, ...]:
    found = (
        *(values for card in own for values in house_values(card, "unit", labels=_LABELS)),
        *(values for card in weapons for values in house_values(card, "weapon", labels=_LABELS)),
        *(values for card in rules for values in house_values(card, "rule", labels=_LABELS)),
    )
    return tuple(dict.fromkeys(found))
