"""The house values on the cards that a Titan fights with. A force's own `values` count as such."""

from collections.abc import Iterator

from rules_core.catalogue.house_values import HouseValues, house_values
from rules_core.titanicus_ii.catalogue.loader import Catalogue, named
from rules_core.titanicus_ii.forces.muster import PricedTitan

_LABELS = {"man": "Man", "ccs": "CCS", "shots": "RoF"}


def of_titan(titan: PricedTitan, catalogue: Catalogue) -> Iterator[HouseValues]:
    yield from house_values(titan.profile, "unit", changed=titan.listing.values, labels=_LABELS)
    for weapon in {weapon.name: weapon for weapon in titan.weapons.values()}.values():
        yield from house_values(weapon, "weapon", labels=_LABELS)
    if titan.profile and titan.profile.chart:
        yield from house_values(named(catalogue.charts, titan.profile.chart), "rule")
