"""The selections that describe the whole force: its side, House, battle level and stratagems."""

import re

from rules_core.names import name_key
from rules_core.rosters import Selection
from rules_core.titanicus.catalogue.index import untagged
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files import community
from rules_core.titanicus.forces.force_file import ForceFile, HouseholdListing

_LEVEL = re.compile(r"\d\. (.+)")


def take_setting(selection: Selection, force_file: ForceFile, catalogue: Catalogue) -> bool:
    """Whether the selection is a setting, or a heading for one. A second value for a setting is neither."""
    entry_id, name = selection.entry_id, selection.name
    household = force_file.household or HouseholdListing()
    numbered = _LEVEL.fullmatch(name)
    if (side := community.allegiance_of(selection)) and force_file.allegiance in (None, side):
        force_file.allegiance = side
    elif numbered and not force_file.level and (level := catalogue.levels.in_roster(entry_id, numbered[1])):
        force_file.level = level.name
    elif not household.allegiance and (oath := catalogue.households.in_roster(entry_id, name)):
        household.allegiance, force_file.household = oath.name, household
    elif not household.house and (house := catalogue.houses.in_roster(entry_id, name)):
        household.house, force_file.household = house.name, household
    else:
        return name_key(name) in ("battlelevel", "knighthouse")
    return True


def stratagem_named(selection: Selection, catalogue: Catalogue) -> str | None:
    """Text may leave costs out, and Outflank's copy of a Titan must never pass for a unit."""
    if stratagem := catalogue.stratagems.in_roster(selection.entry_id, selection.name):
        return stratagem.name
    return untagged(selection.name) if community.costs_stratagem_points(selection) else None
