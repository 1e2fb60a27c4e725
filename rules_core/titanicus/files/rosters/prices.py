"""Prices the custom items that a file lists with no price of their own."""

from collections.abc import Mapping, Sequence

from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files.notices import Unpriced
from rules_core.titanicus.forces.force_file import ForceFile
from rules_core.titanicus.forces.lookup import look_up
from rules_core.titanicus.forces.muster import report


def price_by_remainder(
    unpriced: Sequence[Unpriced], force_file: ForceFile, catalogue: Catalogue, of_units: Mapping[str, int], total: int
) -> None:
    """An item costs what is left of its unit's price in the file, or else of the total, if no other could claim it."""
    if not unpriced:
        return
    ours = {unit.id: unit.points for unit in report(look_up(force_file, catalogue)).units}
    by_owner: dict[str | None, list[Unpriced]] = {}
    for each in unpriced:
        by_owner.setdefault(each.unit if each.unit in of_units else None, []).append(each)
    for unit, (first, *others) in by_owner.items():
        if unit and not others:
            first.item.points = max(0, of_units[unit] - ours[unit])
    # Where units have prices, whatever the total holds beyond them is a missing line.
    if not of_units and len(unpriced) == 1:
        unpriced[0].item.points = max(0, total - look_up(force_file, catalogue).points)
