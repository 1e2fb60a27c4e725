"""What a roster said that its force does not hold. Each such line is a fault until the player marks it as settled.

The lines are kept in the force itself, under `unsettled`, so that they outlast the import in every copy and export.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Annotated, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from rules_core.documents import Json
from rules_core.force_rules.edits import read_edit
from rules_core.forces import Edited, Fault, ForceReport, Panel
from rules_core.forms import Button
from rules_core.rosters import Imported

MOST_KEPT = 20
LONGEST = 600
Unsettled: TypeAlias = list[Annotated[str, Meta(min_length=1, max_length=LONGEST)]]


@dataclass
class Leftovers:
    """The messages about the lines that an import could not take."""

    items: list[str] = field(default_factory=list)  # Part of the force, so always a fault.
    strays: list[str] = field(default_factory=list)  # Perhaps a greeting or a heading: harmless if the totals agree.

    def add(self, message: str, *, stray: bool = False) -> None:
        (self.strays if stray else self.items).append(message)

    def kept_in(self, imported: Imported, *, points: int, listed: int) -> Imported:
        """`points` is our price for the force, and `listed` the sum of the prices that the file gives its units."""
        stated, notices = imported.stated_points, imported.notices
        lines = self.items + ([] if stated == points else self.strays)
        # Where the file's own prices reach its total, nothing is missing: ours merely differ.
        if stated and stated not in (points, listed) and (points < stated or listed > stated):
            cause = f"The file’s lines add up to {listed if listed > stated else max(listed, points):,} points"
            message = f"{cause}, but its total is {stated:,}. Compare the force with its source, and mend it."
            notices += (Fault("lines_missing", None, message),)
            lines.insert(0, message)
        earlier = imported.force.get("unsettled", [])
        lines = [line[:LONGEST] for line in dict.fromkeys([*earlier, *lines])]
        if len(lines) > max(MOST_KEPT, len(earlier)):
            lines[MOST_KEPT - 1 :] = [f"{len(lines) - MOST_KEPT + 1:,} more lines of the file were not recognised."]
        return replace(imported, force=imported.force | ({"unsettled": lines} if lines else {}), notices=notices)


def with_unsettled_faults(report: ForceReport, force: Json) -> ForceReport:
    faults = (*map(_fault, _lines(force)), *report.faults)
    return replace(report, faults=faults, legal=not faults)


def beside_faults(notices: Sequence[Fault], report: ForceReport) -> tuple[Fault, ...]:
    """The notices that the report's faults do not already give, for a reader who is shown both."""
    return tuple(notice for notice in notices if _fault(notice.message[:LONGEST]) not in report.faults)


def without_lines(report: ForceReport, lines: Iterable[str]) -> ForceReport:
    """For a reader who is asked about these lines instead. The force stays as illegal as it was."""
    asked = {_fault(line[:LONGEST]).message for line in lines}
    return replace(report, faults=tuple(fault for fault in report.faults if fault.message not in asked))


def with_unsettled_panels(builder: Panel, force: Json) -> Panel:
    if not (panels := tuple(map(_panel, _lines(force)))):
        return builder
    fault = Fault("unsettled", None, "Mend each of these below, or decide to go without it. Then mark it as settled.")
    group = Panel(key="unsettled", title="To settle", faults=(fault,), panels=panels)
    return replace(builder, panels=(group, *builder.panels))


def settle(force: Json, edit: Json) -> Edited | None:
    """The force without the line that the edit settles, or None if the edit is about something else."""
    line = next((line for line in _lines(force) if isinstance(edit, dict) and edit.get("at") == _key(line)), None)
    if line is None:
        return None
    read_edit(_panel(line), edit)
    rest = {key: value for key, value in force.items() if key != "unsettled"}
    left = [other for other in _lines(force) if other != line]
    return Edited(rest | ({"unsettled": left} if left else {}), f"Settled: {line}")


def _lines(force: Json) -> Sequence[str]:
    """For a force whose shape its game has checked."""
    return list(dict.fromkeys(force.get("unsettled") or ()))


def _key(line: str) -> str:
    """By its words and not its place, so that a doubled tap cannot settle the next line too."""
    return f"unsettled:{sha256(line.encode()).hexdigest()[:12]}"


def _fault(line: str) -> Fault:
    return Fault("unsettled", None, f"{line} This is a fault until it is marked as settled in the builder.")


def _panel(line: str) -> Panel:
    button = Button("Mark as settled", {"at": _key(line), "do": "settle"})
    return Panel(key=_key(line), title="From the roster", subtitle=line, buttons=(button,))
