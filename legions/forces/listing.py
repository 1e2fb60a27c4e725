"""A force's report as a page lists it, with each fault beside the unit that it names."""

from dataclasses import dataclass, field

from rules_core.forces import Fault, ForceReport, UnitLine


@dataclass
class ListedUnit:
    line: UnitLine
    faults: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)


@dataclass
class Listing:
    """Its own `faults` and `warnings` are those of the force as a whole."""

    report: ForceReport
    units: list[ListedUnit]
    faults: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)


def listing_of(report: ForceReport) -> Listing:
    listing = Listing(report, [ListedUnit(line) for line in report.units])
    by_id: dict[str | None, ListedUnit | Listing] = {unit.line.id: unit for unit in listing.units}
    for fault in report.faults:
        by_id.get(fault.unit, listing).faults.append(fault)
    for warning in report.warnings:
        by_id.get(warning.unit, listing).warnings.append(warning)
    return listing
