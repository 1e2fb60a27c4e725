"""The log as a page lists it: an action and its answers are one line, which opens to its working."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from battles.forms.answers import as_text
from battles.forms.catch_up import GAP
from battles.log_cache import History
from rules_core.battle.effects import Outcome, Waiting
from rules_core.battle.namesakes import names_by_id
from rules_core.battle.state import State
from rules_core.dice import Answer
from rules_core.documents import Json
from rules_core.engine.actions import what_was_corrected
from rules_core.engine.corrections import action_of, has_lapsed
from rules_core.engine.decide import answer_label
from rules_core.engine.log import Log

_WORDS = {"for": "For", "note": "Note", "override": "Recorded anyway"}


class LogLine(NamedTuple):
    """All that is drawn of an action."""

    number: int  # Of its last entry,
    first: int  # and of its first.
    summary: str  # Empty once it is struck out.
    struck: str  # What it said before it was corrected or struck out.
    working: tuple[str, ...]
    warnings: tuple[str, ...]
    unfit: str | None
    given: tuple[str, ...]  # Its dice and its author's own words.
    gap: bool  # It stands for play that was not logged.
    by: str | None
    at: datetime


def log_lines(history: History, log: Log[Any], names: Mapping[int | None, str], *, most: int | None) -> list[LogLine]:
    """Newest first. `log` is the history's own, or an earlier moment of it."""
    standing = log.standing
    lines: list[LogLine] = []
    places: dict[int, int] = {}  # Of each action's line, by the action's number.
    for index in range(len(standing) - 1, -1, -1):
        record, entry, stamp = log.records[index], standing[index], history.stamps[index]
        stands = entry is not None and not has_lapsed(entry, log.outcomes[index])
        outcome = log.outcomes[index] if stands else None
        if entry and not stands and log.entry(entry["entry"]):
            continue  # An answer whose action was corrected, and now holds all its answers itself.
        action, given = action_of(entry or record.entry, index + 1), tuple(_given(log.state, entry or record.entry))
        if action in places:
            line = lines[places[action]]
            unfit = (outcome.unfit if outcome else None) or line.unfit
            lines[places[action]] = line._replace(first=index + 1, given=given + line.given, unfit=unfit)
            continue
        if len(lines) == most:
            break
        places[action] = len(lines)
        if outcome and entry == record.entry and entry["type"] == "correct":
            outcome = Outcome(summary=what_was_corrected(log, index + 1))
        reworded = outcome is None or not outcome.summary.startswith(record.outcome.summary)
        lines.append(
            LogLine(
                number=index + 1,
                first=index + 1,
                summary=outcome.summary if outcome else "",
                struck="" if (stands and entry == record.entry) or not reworded else _as_logged(log, index + 1),
                working=outcome.lines if outcome else (),
                warnings=outcome.warnings if outcome else (),
                unfit=outcome.unfit if outcome else None,
                given=given,
                gap=stands and (entry or {}).get("note") == GAP,
                by=names.get(stamp.actor_id),
                at=stamp.at,
            )
        )
    return lines


def latest_outcome(log: Log[Any]) -> Outcome | None:
    """What the last entry did, once it is finished. For an Undo, what it took back."""
    last, outcome = log.records[-1].entry, log.outcomes[-1]
    if last["type"] == "correct":
        return Outcome(summary=_as_logged(log, len(log.records)))
    return None if _waits(outcome) else outcome


def _as_logged(log: Log[Any], number: int) -> str:
    """An entry's first summary. A correction's names an entry by its number, so it is put in words."""
    record = log.records[number - 1]
    return what_was_corrected(log, number) if record.entry["type"] == "correct" else record.outcome.summary


def _waits(outcome: Outcome) -> bool:
    return any(isinstance(effect, Waiting) and effect.pending for effect in outcome.effects)


def _named(state: State[Any], answer: Answer) -> str:
    """With the name of each unit or side that it picks."""
    if not isinstance(answer, list | str):
        return as_text(answer)
    names = names_by_id(state)
    picks = [answer] if isinstance(answer, str) else answer
    return ", ".join(names.get(pick, pick) if isinstance(pick, str) else str(pick) for pick in picks)


def _given(state: State[Any], entry: Json) -> list[str]:
    answers = [
        f"{answer_label(state, name)}: {_named(state, answer) or 'none'}"
        + (" (rolled by the site)" if name in entry.get("rolled", ()) else "")
        for name, answer in entry.get("answers", {}).items()
    ]
    modifiers = [
        f"{roll} {given['amount']:+}" + (f", for {given['for']}" if given.get("for") else "")
        for roll, given in entry.get("modifiers", {}).items()
    ]
    return answers + modifiers + [f"{label}: {entry[name]}" for name, label in _WORDS.items() if entry.get(name)]
