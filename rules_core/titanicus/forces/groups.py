"""Each unit's Legio or Household, and its maniple, for a campaign's statistics."""

from rules_core.force_groups import Grouping, UnitGroups, named_groups
from rules_core.titanicus.forces.battlegroup import Banner, Battlegroup, Lance, Maniple

GROUPINGS = (Grouping("legio", "Legio or Household"), Grouping("maniple", "Maniple"))


def unit_groups(force: Battlegroup) -> UnitGroups:
    titans = {
        titan.unit_id: named_groups(legio=titan.legio.name if titan.legio else None, maniple=_type_of(titan.maniple))
        for titan in force.titans
    }
    banners = {
        banner.unit_id: named_groups(legio=_household_of(banner, force), maniple=_type_of(banner.home))
        for banner in force.all_banners
    }
    return titans | banners


def _type_of(home: Maniple | Lance | None) -> str | None:
    if not isinstance(home, Maniple):
        return None
    return home.type.name if home.type else home.listing.type


def _household_of(banner: Banner, force: Battlegroup) -> str | None:
    """Only a Lance makes a force a Household's. Other banners are in support."""
    if not isinstance(banner.home, Lance):
        return None
    household = banner.home.household or force.household
    card = household and (household.house or household.allegiance)
    return card.name if card else "Knight Household"
