"""The house values on the cards that each unit fights with. A force's own `values` count as such."""

from collections.abc import Iterator

from rules_core.catalogue.house_values import HouseValues, house_values
from rules_core.titan_legions.forces.army import Army, Member, Pick
from rules_core.titan_legions.forces.values import read_values

_LABELS = {"vp": "Worth", "caf": "CAF", "shields": "Void shields"}
_OF_GARGANTS = _LABELS | {"shields": "Power fields", "shield_die": "Power fields"}


def by_unit(army: Army) -> dict[str, tuple[HouseValues, ...]]:
    return {
        member.listing.id: tuple(dict.fromkeys(_of(member, pick))) for pick in army.picks for member in pick.present
    }


def _of(member: Member, pick: Pick) -> Iterator[HouseValues]:
    labels = _OF_GARGANTS if member.datacard.protection == "power-fields" else _LABELS
    for card in (pick.card, member.datacard):
        yield from house_values(card, "unit", changed=read_values(pick.listing), labels=labels)
    for weapon in member.weapons.values():
        yield from house_values(weapon, "weapon")
    yield from house_values(pick.mission, "rule")
