"""The faults that any list of units can have, and those that keep a force off the table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from rules_core.force_rules.force_file import AnyForceFile
from rules_core.forces import Fault, ForceReport, UnitLine
from rules_core.refusal import Refusal


@dataclass(kw_only=True, eq=False)
class Faultable:
    """Whatever a fault can be pinned on: a force, a group in it or a unit."""

    faults: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)

    @property
    def unit_id(self) -> str | None:
        return None

    def fault(self, code: str, message: str) -> None:
        self.faults.append(Fault(code, self.unit_id, message))

    def warn(self, code: str, message: str) -> None:
        self.warnings.append(Fault(code, self.unit_id, message))


def _list_faults(units: Sequence[UnitLine], limit: int | None) -> Iterator[Fault]:
    for unit_id, times in Counter(unit.id for unit in units).items():
        if times > 1:
            yield Fault("repeated_id", unit_id, f"{times} Titans have the id “{unit_id}”. Give each its own.")
    points = sum(unit.points for unit in units)
    if limit and points > limit:
        cause = f"The force costs {points:,} points, {points - limit:,} over its limit of {limit:,}."
        yield Fault("over_limit", None, f"{cause} Remove a Titan, or raise the limit.")
    if not units:
        yield Fault("no_units", None, "The force has no Titan yet. Add one.")


def refuse_unknown(faults: Iterable[Fault]) -> None:
    """An illegal force can fight, but not one with a card whose figures nobody knows."""
    for fault in faults:
        if fault.code.startswith("unknown_"):
            raise Refusal(fault.code, fault.message)


def report_on(
    parts: Sequence[Faultable], units: Iterable[UnitLine], *, name: str, points: int, limit: int | None
) -> ForceReport:
    """The report on a force whose `parts` have been checked, and hold their own faults and warnings."""
    faults = tuple(fault for part in parts for fault in part.faults)
    warnings = tuple(warning for part in parts for warning in part.warnings)
    return ForceReport(
        name=name, points=points, limit=limit, legal=not faults, units=tuple(units), faults=faults, warnings=warnings
    )


def list_report(
    file: AnyForceFile, units: Sequence[UnitLine], faults: Iterable[Fault], warnings: Iterable[Fault] = ()
) -> ForceReport:
    """The report on a force that is a plain list of units, given the units' own faults and warnings."""
    force = Faultable(faults=[*faults, *_list_faults(units, file.limit)], warnings=list(warnings))
    return report_on([force], units, name=file.name, points=sum(unit.points for unit in units), limit=file.limit)
