"""Taps that only move the game on, and so mean nothing when they come late or twice.

Such an entry carries `during`: the phase that its sender saw, as `Phases.during` gives it. That is a condition of
logging the entry and is not kept, so neither a correction nor a file ever depends on it. A tap that fails it is refused
with the code `OVERTAKEN`. What its sender wanted has happened already, so a page drops it without a word.
"""

from typing import Any

from rules_core.battle.effects import Outcome
from rules_core.battle.entries import ANY_PHASE, DURING
from rules_core.battle.phases import Phases
from rules_core.battle.state import State
from rules_core.documents import Json
from rules_core.refusal import Refusal

OVERTAKEN = "overtaken"


def check_in_time(phases: Phases, state: State[Any], entry: Json) -> None:
    if (during := entry.get(DURING)) in (None, ANY_PHASE):
        return
    if type(during) is not int:
        raise Refusal("malformed", f"“{DURING}” must be the whole number that the entry’s form gave. Or leave it out.")
    waiting = state.pending.action if state.pending else {}
    begun = entry.get("type") == waiting.get("type") == "phase"  # The next phase waits for a roll.
    if state.ended or begun or during != phases.now(state):
        raise Refusal(OVERTAKEN, "The battle had already moved on, so that tap was not needed.")


def check_needed(entry: Json, outcome: Outcome) -> None:
    if entry.get(DURING) == ANY_PHASE and outcome.warnings:
        return  # It changes nothing because it breaks a rule, which its sender must hear.
    if entry.get(DURING) is not None and not outcome.effects:
        raise Refusal(OVERTAKEN, "That was already logged.")
