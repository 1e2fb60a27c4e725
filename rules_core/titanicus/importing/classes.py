"""Finds the class of Titan that a selection stands for, and the name that its player gave it."""

import re
from typing import NamedTuple

from rules_core.rosters import Selection
from rules_core.titanicus.catalogue.entries import Chassis
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.sheet import MAX_NAME

# Text puts a Titan's own name before or after its class.
_NAME_AND_CLASS = tuple(
    map(re.compile, (r'(.+?) ["“](.+)["”]', r'["“](.+)["”],? (.+)', r"(.+) \((.+)\)", r"(.+) [-–—] (.+)"))
)
# Data from before September 2021: "=Gryphonicus= Warhound replacement Reaver".
_REPLACEMENT = re.compile("^.* replacement ", re.IGNORECASE)
_NAMES_A_KIND = re.compile(r"\b(titan|knights?|banner|maniple|squadron)\b", re.IGNORECASE)


class Named(NamedTuple):
    chassis: Chassis
    name: str


def stated_class(selection: Selection, catalogue: Catalogue) -> Named | None:
    if not selection.entry_id and len(selection.name) <= MAX_NAME:
        for found in filter(None, (pattern.fullmatch(selection.name) for pattern in _NAME_AND_CLASS)):
            for kind, name in ((found[2], found[1]), (found[1], found[2])):
                if chassis := catalogue.chassis.named(kind):
                    return Named(chassis, name)
    chassis = catalogue.chassis.in_roster(selection.entry_id, _REPLACEMENT.sub("", selection.name))
    return Named(chassis, selection.custom_name) if chassis else None


def guessed_class(selection: Selection, catalogue: Catalogue) -> Named | None:
    """Text may give a Titan's name in place of its class. It is then the only class that such weapons fit."""
    if selection.entry_id or _NAMES_A_KIND.search(selection.name):
        return None
    fittings = [
        {rack for card in cards for rack in card.racks}
        for child in selection.children
        if (cards := catalogue.weapons.all_named(child.name))
    ]
    suited = [
        chassis
        for chassis in catalogue.chassis
        if all(any(mount.rack in racks for mount in chassis.mounts) for racks in fittings)
        and all(any(mount.rack in racks for racks in fittings) for mount in chassis.mounts)
    ]
    return Named(suited[0], selection.name) if len(suited) == 1 else None
