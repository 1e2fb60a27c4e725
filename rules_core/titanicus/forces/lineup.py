"""Part of a force, or several as one, for a single battle."""

from collections.abc import Collection, Sequence

from rules_core.force_rules.force_file import joint_limit, joint_name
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


def join(listings: Sequence[ForceFile]) -> ForceFile:
    """What a force has only one of, such as its allegiance, comes from the first that gives it."""
    return ForceFile(
        name=joint_name(listing.name for listing in listings),
        allegiance=next((listing.allegiance for listing in listings if listing.allegiance), None),
        mission=next((listing.mission for listing in listings if listing.mission), None),
        level=next((listing.level for listing in listings if listing.level), None),
        household=next((listing.household for listing in listings if listing.household), None),
        limit=joint_limit([listing.limit for listing in listings]),
        maniples=[maniple for listing in listings for maniple in listing.maniples],
        reinforcements=[unit for listing in listings for unit in listing.reinforcements],
        lances=[lance for listing in listings for lance in listing.lances],
        banners=[banner for listing in listings for banner in listing.banners],
        stratagems=[stratagem for listing in listings for stratagem in listing.stratagems],
        custom_legios=list(
            {name_key(legio.name): legio for listing in listings for legio in listing.custom_legios}.values()
        ),
        custom=[item for listing in listings for item in listing.custom],
        unsettled=[line for listing in listings for line in listing.unsettled],
    )
