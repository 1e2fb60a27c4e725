"""What another catalogue would make of a force."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from rules_core.catalogue.card_changes import moves
from rules_core.documents import Json, to_json
from rules_core.forces import ForceReport
from rules_core.refusal import Refusal
from rules_core.ruleset import ForceRules


class ForceChange(Struct, frozen=True, kw_only=True):
    name: str
    points_before: int
    points_after: int
    legal_before: bool
    legal_after: bool
    lines: tuple[str, ...]  # Each unit's new price and figures, and the faults that come and go.


def change_to(force: Json, *, before: ForceRules[Any], after: ForceRules[Any]) -> ForceChange | None:
    """None if the force would cost, check and fight just as it does."""
    old, new = before.check(force), after.check(force)
    lines = (*_prices(old, new), *_figures(force, before, after), *_faults(old, new))
    if not lines and old.points == new.points:
        return None
    return ForceChange(
        name=old.name,
        points_before=old.points,
        points_after=new.points,
        legal_before=old.legal,
        legal_after=new.legal,
        lines=lines,
    )


def _prices(old: ForceReport, new: ForceReport) -> Iterator[str]:
    was = {unit.id: unit.points for unit in old.units}
    for unit in new.units:
        if was.get(unit.id, 0) != unit.points:
            yield f"{unit.name}: {was.get(unit.id, 0):,} → {unit.points:,} points"


def _figures(force: Json, before: ForceRules[Any], after: ForceRules[Any]) -> Iterator[str]:
    try:
        old, new = before.muster(force), after.muster(force)
    except Refusal:
        return  # It holds a card that one catalogue lacks, and its faults say which.
    for was, now in zip(old, new, strict=True):
        if moved := "; ".join(moves("", to_json(was.figures), to_json(now.figures))):
            yield f"{now.name}: {moved}"


def _faults(old: ForceReport, new: ForceReport) -> Iterator[str]:
    before = {(fault.code, fault.unit) for fault in old.faults}
    for fault in new.faults:
        if fault not in old.faults:
            yield f"{'Still a fault' if (fault.code, fault.unit) in before else 'New fault'}: {fault.message}"
    standing = {(fault.code, fault.unit) for fault in new.faults}
    yield from (f"Cured: {fault.message}" for fault in old.faults if (fault.code, fault.unit) not in standing)
