"""Recognises a Titanicus roster, and what its selections are: maniples, Titans, stratagems and settings."""

import re
from typing import NamedTuple

from rules_core.force_rules.force_file import MAX_NAME
from rules_core.names import name_key
from rules_core.rosters import Roster, Selection
from rules_core.titanicus.catalogue.cards import Chassis
from rules_core.titanicus.catalogue.index import untagged
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files import community
from rules_core.titanicus.files.community import is_marker
from rules_core.titanicus.files.rosters.banners import banner_type
from rules_core.titanicus.forces.force_file import ForceFile, HouseholdListing

# Text puts a Titan's own name before or after its class.
_NAME_AND_CLASS = tuple(
    map(re.compile, (r'(.+?) ["“](.+)["”]', r'["“](.+)["”],? (.+)', r"(.+) \((.+)\)", r"(.+) [-–—] (.+)"))
)
# Data from before September 2021: "=Gryphonicus= Warhound replacement Reaver".
_REPLACEMENT = re.compile("^.* replacement ", re.IGNORECASE)
_NAMES_A_KIND = re.compile(r"\b(titan|knights?|banner|maniple|squadron)\b", re.IGNORECASE)
_LEVEL = re.compile(r"\d\. (.+)")


class Named(NamedTuple):
    chassis: Chassis
    name: str
    legend: str | None = None


def stated_class(selection: Selection, catalogue: Catalogue) -> Named | None:
    if not selection.entry_id and len(selection.name) <= MAX_NAME:
        for found in filter(None, (pattern.fullmatch(selection.name) for pattern in _NAME_AND_CLASS)):
            for kind, name in ((found[2], found[1]), (found[1], found[2])):
                if named := _named("", kind, name, catalogue):
                    # "Iracundos (Reaver Titan)" is the Titan of Legend.
                    return named if catalogue.legends.named(name) is None else _named("", name, "", catalogue)
    return _named(selection.entry_id, _REPLACEMENT.sub("", selection.name), selection.custom_name, catalogue)


def _named(entry_id: str, kind: str, name: str, catalogue: Catalogue) -> Named | None:
    if legend := catalogue.legends.in_roster(entry_id, kind):
        return Named(catalogue.chassis.all_named(legend.chassis)[0], name or legend.name, legend.name)
    chassis = catalogue.chassis.in_roster(entry_id, kind)
    return Named(chassis, name) if chassis else None


def guessed_class(selection: Selection, catalogue: Catalogue) -> Named | None:
    """Text may give a Titan's name in place of its class. It is then the only class that such weapons fit."""
    if selection.entry_id or _NAMES_A_KIND.search(selection.name):
        return None
    fittings = [
        {rack for card in cards for rack in card.racks}
        for child in selection.children
        if not is_marker(child) and (cards := catalogue.weapons.all_named(child.name))
    ]
    suited = [
        chassis
        for chassis in catalogue.chassis
        if all(any(mount.rack in racks for mount in chassis.mounts) for racks in fittings)
        and all(any(mount.rack in racks for racks in fittings) for mount in chassis.mounts if not mount.fixed)
        and len(fittings) > 0
    ]
    # The Psi-Titan can carry most of a Warlord's weapons, so a class whose fixed ones are missing gives way.
    suited = [chassis for chassis in suited if not chassis.independent] or suited
    return Named(suited[0], selection.name) if len(suited) == 1 else None


def is_titanicus(roster: Roster, catalogue: Catalogue) -> bool:
    if roster.system_id:
        return roster.system_id == community.SYSTEM_ID
    if _ends_with_our_name(roster.system_name):
        return True
    headings = {name_key(force.name) for force in roster.forces}
    if headings & {"battlegroupbattlegroup", "householdhousehold", "lancehousehold"}:
        return True
    # Warhammer 40,000 has Titans of the same names, so under any other heading it takes a maniple to tell.
    plain = headings <= {"", "battlegroup", "household", "lance"}
    if plain and not roster.system_name and any(_ends_with_our_name(line.words) for line in roster.lines[:2]):
        return True
    return not roster.system_name and any(
        is_maniple(line, catalogue) or (plain and _is_unit_or_lance(line, catalogue))
        for force in roster.forces
        for line in force.children
    )


def _ends_with_our_name(words: str) -> bool:
    return name_key(words).removesuffix("2018").endswith("adeptustitanicus")


def is_maniple(selection: Selection, catalogue: Catalogue) -> bool:
    if catalogue.maniples.in_roster(selection.entry_id, selection.name):
        return not selection.name.casefold().startswith("legio ")
    return "maniple" in selection.name.casefold() and holds_titans(selection, catalogue)


def holds_titans(selection: Selection, catalogue: Catalogue) -> bool:
    """Titans sit directly under a maniple or, in old data, under a squadron in it."""
    return any(stated_class(part, catalogue) for child in selection.children for part in (child, *child.children))


def _is_unit_or_lance(line: Selection, catalogue: Catalogue) -> bool:
    known = stated_class(line, catalogue) or banner_type(line, catalogue) or community.is_lance(line)
    return bool(line.children and known)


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
