"""Finds the class of Titan that a selection stands for, and the name that its player gave it."""

import re
from typing import NamedTuple

from rules_core.force_rules.force_file import MAX_NAME
from rules_core.rosters import Selection
from rules_core.titanicus.catalogue.cards import Chassis
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files.community import is_marker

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
