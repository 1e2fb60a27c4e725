"""Saying afterwards how a unit was lost."""

from typing import Any, NamedTuple

from rules_core.battle.state import Unit
from rules_core.documents import Json
from rules_core.engine.actions import before, whole_action
from rules_core.engine.corrections import strike_out
from rules_core.engine.log import Log


class LateFate(NamedTuple):
    """Where a fate goes in the log."""

    then: Log[Any]  # The moment at which it is decided.
    entry: Json  # It lacks the fate.
    corrects: int | None = None
    end: tuple[int, Json] | None = None  # The battle's end, if that must make way and be logged again.

    def entries(self, entry: Json) -> list[Json]:
        if self.corrects:
            return [{"type": "correct", "entry": self.corrects, "with": entry}]
        return [strike_out(self.end[0]), entry, self.end[1]] if self.end else [entry]


def awaiting_fate(log: Log[Any]) -> list[Unit[Any]]:
    return [unit for unit in log.state.units.values() if unit.card.crew and unit.loss and not unit.loss.fate]


def late_fate(log: Log[Any], unit: Unit[Any]) -> LateFate:
    assert unit.loss
    fatal = whole_action(log, unit.loss.entry)
    if fatal.entry["type"] == "destroyed" and fatal.entry["unit"] == unit.id:
        return LateFate(before(log, fatal.number), fatal.entry, corrects=fatal.number)
    entry = {"type": "destroyed", "unit": unit.id}  # A tap or an attack has no place for a fate, so it gets an entry.
    if not log.state.ended:
        return LateFate(log, entry)
    end = whole_action(log, log.state.last_entry)
    return LateFate(log.play(strike_out(end.number)), entry, end=(end.number, end.entry))
