"""Joins allies' force files, so that each keeps the rules of their own Legio or Household."""

from collections.abc import Sequence

from rules_core.battle.namesakes import unused
from rules_core.names import name_key
from rules_core.titanicus.forces.force_file import ForceFile, HouseholdListing, LegioListing


def finish_joining(joint: ForceFile, files: Sequence[ForceFile]) -> None:
    """What a force has only one of, such as its allegiance, comes from the first ally that gives it."""
    for name in ("allegiance", "mission", "level", "household"):
        setattr(joint, name, next(filter(None, (getattr(file, name) for file in files)), None))
    legios: dict[str, LegioListing] = {}
    for file in files:
        for legio in file.custom_legios:
            if (namesake := legios.get(name_key(legio.name))) and sorted(namesake.picks) != sorted(legio.picks):
                _rename(legio, unused("{} ({})", legio.name, [each.name for each in legios.values()]), file)
            legios[name_key(legio.name)] = legio
        for lance in file.lances if file.household != joint.household else ():
            lance.household = lance.household or file.household or HouseholdListing()
    joint.custom_legios = list(legios.values())


def _rename(legio: LegioListing, name: str, file: ForceFile) -> None:
    for maniple in file.maniples:
        maniple.legio = name if name_key(maniple.legio or "") == name_key(legio.name) else maniple.legio
    for titan in file.units():
        titan.legio = name if name_key(titan.legio or "") == name_key(legio.name) else titan.legio
    legio.name = name
