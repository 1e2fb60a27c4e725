"""What a post comes to when the battle has changed since its sender looked: it does what they meant, or it asks.

The player's reply to such a question comes with the post when it is sent again: `late`, `instead` or `both`.
"""

from typing import Any

from django.http import QueryDict

from battles.entries.clashes import refuse_clash, refuse_tapped_ahead
from battles.entries.services import rolled
from battles.table.posts import posted_entry
from rules_core.battle.effects import PhaseBegun
from rules_core.battle.entries import as_given
from rules_core.documents import Json
from rules_core.engine.actions import summary_of, whole_action
from rules_core.engine.corrections import strike_out
from rules_core.engine.late_taps import OVERTAKEN
from rules_core.engine.log import Log
from rules_core.refusal import Refusal
from sitekit.posts import number_in, numbers_in

LATE_NOTE = "To add what a phone could not send in time"


class TooLate(Refusal):
    """The battle ended before the post arrived."""


class Crossed(Refusal):
    """The post may no longer be meant. `theirs` is what its sender had not seen, by entry number."""

    theirs: dict[int, str]
    mine: str


def entries_for(log: Log[Any], data: QueryDict) -> list[Json]:
    """All that the post logs."""
    seen, own = number_in(data, "seen"), numbers_in(data, "own")
    too_late = log.state.ended and seen is not None and not log.upto(max(seen, 1)).state.ended
    if too_late and (ends := _ends(log)):
        reopening = [strike_out(number) | {"note": LATE_NOTE} for number in reversed(ends)]
        reopened = log.play(*reopening)
        entries = _in_play(reopened, data, seen, own | {*ends, *range(len(log.records) + 1, len(reopened.records) + 1)})
        if entries[-1]["type"] == "end":
            raise Refusal(OVERTAKEN, "The battle had already ended.")
        after = reopened.play(*entries)
        if "late" not in data:
            raise TooLate("too_late", f"The battle ended before this was sent: {after.outcomes[-1].summary}")
        return [*reopening, *entries, _ending_again(log, ends[-1], after)]
    return _in_play(log, data, seen, own)


def _in_play(log: Log[Any], data: QueryDict, seen: int | None, own: set[int]) -> list[Json]:
    named = data.get("instead", "").split()
    taps = [number for number in range(2, len(log.records) + 1) if str(number) in named] if named else []
    strikes = [strike_out(number) for number in taps if (log.entry(number) or {}).get("type") == "adjust"]
    without_taps = log.play(*strikes)
    entry = posted_entry(without_taps, data)
    if "roll" in data:  # Before it is judged, since its dice decide what it touches.
        entry = rolled(without_taps, entry)
    if entry["type"] == "answer" and not strikes and "both" not in data:
        refuse_tapped_ahead(log, entry)
    if seen is not None:
        own = own | set(taps)
        _refuse_crossed(
            log, entry, [number for number in range(max(seen, 1) + 1, len(log.records) + 1) if number not in own]
        )
        refuse_clash(log, entry, seen=seen, own=own)
    return [*strikes, entry]


def _refuse_crossed(log: Log[Any], entry: Json, unseen: list[int]) -> None:
    """A tap on a track commutes, and an answer names its question. Anything else was meant for its moment."""
    if entry["type"] in ("adjust", "answer") or not unseen:
        return
    if _counts(entry):
        _refuse_other_count(log, entry, unseen)
        return
    same = [number for number in unseen if log.entry(number) == as_given(entry)]
    if entry["type"] == "correct":
        if same:
            raise Refusal(OVERTAKEN, "The other phone had already undone that.")
        return
    mine = log.decide(entry).outcome  # What the rules refuse, or no longer need, is not worth a question.
    phases = [number for number in unseen if any(isinstance(each, PhaseBegun) for each in log.outcome(number).effects)]
    played_on = [
        number for number in unseen if (other := log.entry(number)) and other["type"] != "adjust" and not _counts(other)
    ]
    if same:
        crossed = Crossed("crossed", "The other phone has logged the same thing.")
    elif phases or (entry["type"] in ("phase", "end") and played_on):
        crossed = Crossed("crossed", "The other phone played on before this was sent.")
    else:
        return
    crossed.theirs = {number: summary_of(log, number) for number in same or played_on or phases}
    crossed.mine = mine.summary
    raise crossed


def _counts(entry: Json | None) -> tuple[object, ...] | None:
    """The side, objective and round whose count a tap on the scorecard sets."""
    if entry and entry["type"] == "objective" and entry.get("total") is not None and entry.get("round"):
        return entry["side"], entry["name"], entry["round"]
    return None


def _refuse_other_count(log: Log[Any], entry: Json, unseen: list[int]) -> None:
    """A count names its round, so it is never too late. It asks only before it replaces one that its sender missed."""
    if rivals := [number for number in unseen if _counts(log.entry(number)) == _counts(entry)]:
        log.decide(entry)  # The same count is not needed, and is dropped.
        crossed = Crossed("crossed", f"The other phone has counted {entry['name']} differently.")
        crossed.theirs = {number: f"A count of {(log.entry(number) or {})['total']}" for number in rivals[-1:]}
        crossed.mine = f"A count of {entry['total']}"
        raise crossed


def _ends(log: Log[Any]) -> list[int]:
    return [number for number, entry in enumerate(log.standing, start=1) if entry and entry["type"] == "end"]


def _ending_again(log: Log[Any], end: int, after: Log[Any]) -> Json:
    """The same end, with all that was said for it, unless the late entry has made some of that needless."""
    whole = whole_action(log, end).entry
    try:
        after.decide(whole)
    except Refusal:
        return {name: value for name, value in whole.items() if name not in ("answers", "rolled")}
    return whole
