"""The log as a page lists it: each entry is one line, which opens to its working."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from battles.history import History
from battles.pages.answers import as_text
from battles.pages.catching_up import GAP
from battles.selectors import logger_names
from rules_core.battle.corrections import LAPSED
from rules_core.battle.effects import Outcome
from rules_core.battle.log import Log
from rules_core.documents import Json

_WORDS = {"for": "For", "note": "Note", "override": "Recorded anyway"}


@dataclass(frozen=True)
class Line:
    number: int
    outcome: Outcome | None  # None once it is struck out.
    struck: str  # What it said before it was corrected or struck out.
    given: list[str]  # Its dice and its author's own words.
    gap: bool  # It stands for play that was not logged.
    by: str | None
    at: datetime


def log_lines(history: History, log: Log[Any], *, most: int | None) -> list[Line]:
    """Newest first. `log` is the history's own, or an earlier moment of it."""
    names, standing = logger_names(history), log.entries_in_force()
    lines = []
    for index in range(len(standing) - 1, -1, -1)[:most]:
        record, entry, stamp = log.records[index], standing[index], history.stamps[index]
        stands = entry is not None and log.outcomes[index] != LAPSED
        lines.append(
            Line(
                number=index + 1,
                outcome=log.outcomes[index] if stands else None,
                struck="" if stands and entry == record.entry else record.outcome.summary,
                given=_given(entry or record.entry),
                gap=stands and (entry or {}).get("note") == GAP,
                by=names.get(stamp.actor_id),
                at=stamp.at,
            )
        )
    return lines


def _given(entry: Json) -> list[str]:
    answers = [
        f"{name}: {as_text(answer) or 'none'}" + (" (rolled by the site)" if name in entry.get("rolled", ()) else "")
        for name, answer in entry.get("answers", {}).items()
    ]
    modifiers = [
        f"{roll} {given['amount']:+}" + (f", for {given['for']}" if given.get("for") else "")
        for roll, given in entry.get("modifiers", {}).items()
    ]
    return answers + modifiers + [f"{label}: {entry[name]}" for name, label in _WORDS.items() if entry.get(name)]
