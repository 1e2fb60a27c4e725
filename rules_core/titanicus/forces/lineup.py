"""Part of a force, or several as one, for a single battle."""

from collections.abc import Collection, Sequence

from rules_core.names import name_key
from rules_core.titanicus.forces.force_file import ForceFile


def keep_only(force_file: ForceFile, unit_ids: Collection[str]) -> ForceFile:
    for maniple in force_file.maniples:
        maniple.units = [unit for unit in maniple.units if unit.id in unit_ids]
        maniple.banners = [banner for banner in maniple.banners if banner.id in unit_ids]
    for lance in force_file.lances:
        lance.banners = [banner for banner in lance.banners if banner.id in unit_ids]
    force_file.reinforcements = [unit for unit in force_file.reinforcements if unit.id in unit_ids]
    force_file.banners = [banner for banner in force_file.banners if banner.id in unit_ids]
    force_file.maniples = [maniple for maniple in force_file.maniples if maniple.units or maniple.banners]
    force_file.lances = [lance for lance in force_file.lances if lance.banners]
    return force_file


def finish_joining(joint: ForceFile, files: Sequence[ForceFile]) -> None:
    """What a force has only one of, such as its allegiance, comes from the first ally that gives it."""
    for field in ("allegiance", "mission", "level", "household"):
        setattr(joint, field, next(filter(None, (getattr(file, field) for file in files)), None))
    joint.custom_legios = list({name_key(legio.name): legio for legio in joint.custom_legios}.values())
