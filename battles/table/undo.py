"""The Undo button: which entry it strikes out, and what it says. `battles/table/undo.html` draws it."""

from collections.abc import Sequence
from typing import Any

from rules_core.documents import Json
from rules_core.engine.actions import summary_of
from rules_core.engine.corrections import action_of, has_lapsed, strike_out
from rules_core.engine.log import Log


def undo_target(log: Log[Any]) -> int | None:
    """The latest thing done that still stands. An answer stands for its whole action.

    An earlier Undo is passed over, so that Undo walks back. Striking out an older entry is a thing done.
    """
    standing = log.standing
    strikes: list[tuple[int, int]] = []  # Each one's number, and where the action that it struck out ended.
    for number in range(len(standing), 1, -1):
        entry = standing[number - 1]
        if entry is None or has_lapsed(entry, log.outcome(number)):
            continue
        if entry["type"] == "correct" and entry["with"] is None:
            strikes.append((number, steps_of(standing, entry["entry"])[-1]))
            continue
        return next((strike for strike, struck in strikes if struck < number), action_of(entry, number))
    return None


def steps_of(standing: Sequence[Json | None], action: int) -> list[int]:
    """The numbers of an action and of the answers that continue it."""
    later = enumerate(standing[action:], start=action + 1)
    return [action, *(number for number, entry in later if entry and action_of(entry, number) == action)]


def undo_button(log: Log[Any]) -> dict[str, Any] | None:
    number = undo_target(log)
    return {"sends": strike_out(number), "summary": summary_of(log, number)} if number else None
