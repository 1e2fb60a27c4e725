"""Part of a force, or several as one, for a single battle."""

from collections.abc import Collection, Sequence

from rules_core.force_rules.force_file import joint_limit, joint_name
from rules_core.names import name_key
from rules_core.titanicus.forces.sheet import ForceSheet


def keep_only(sheet: ForceSheet, unit_ids: Collection[str]) -> ForceSheet:
    for maniple in sheet.maniples:
        maniple.units = [unit for unit in maniple.units if unit.id in unit_ids]
        maniple.banners = [banner for banner in maniple.banners if banner.id in unit_ids]
    for lance in sheet.lances:
        lance.banners = [banner for banner in lance.banners if banner.id in unit_ids]
    sheet.reinforcements = [unit for unit in sheet.reinforcements if unit.id in unit_ids]
    sheet.banners = [banner for banner in sheet.banners if banner.id in unit_ids]
    sheet.maniples = [maniple for maniple in sheet.maniples if maniple.units or maniple.banners]
    sheet.lances = [lance for lance in sheet.lances if lance.banners]
    return sheet


def join(sheets: Sequence[ForceSheet]) -> ForceSheet:
    """What a force has only one of, such as its allegiance, comes from the first that gives it."""
    return ForceSheet(
        name=joint_name(sheet.name for sheet in sheets),
        allegiance=next((sheet.allegiance for sheet in sheets if sheet.allegiance), None),
        mission=next((sheet.mission for sheet in sheets if sheet.mission), None),
        level=next((sheet.level for sheet in sheets if sheet.level), None),
        household=next((sheet.household for sheet in sheets if sheet.household), None),
        limit=joint_limit([sheet.limit for sheet in sheets]),
        maniples=[maniple for sheet in sheets for maniple in sheet.maniples],
        reinforcements=[unit for sheet in sheets for unit in sheet.reinforcements],
        lances=[lance for sheet in sheets for lance in sheet.lances],
        banners=[banner for sheet in sheets for banner in sheet.banners],
        stratagems=[stratagem for sheet in sheets for stratagem in sheet.stratagems],
        custom_legios=list({name_key(legio.name): legio for sheet in sheets for legio in sheet.custom_legios}.values()),
        custom=[item for sheet in sheets for item in sheet.custom],
        unsettled=[line for sheet in sheets for line in sheet.unsettled],
    )
