"""Lets the site roll. The caller brings the randomness, and the faces go into the entry like any others."""

from collections.abc import Callable
from typing import TypeAlias

from rules_core.boons import AGAIN
from rules_core.dice import Answer, Question
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.forces import F

Roller: TypeAlias = Callable[[int], int]  # From a die's number of sides to the face that it shows, from 1.


def roll_for(question: Question, roll: Roller) -> Answer | None:
    """A rolled answer, or None for what only the table can tell."""
    if question.kind == "dice":
        return [roll(question.sides) for _ in range(question.count)]
    if question.kind == "face":
        return question.faces[roll(len(question.faces)) - 1]
    return None


def with_dice_rolled(log: Log[F], entry: Json, roll: Roller) -> Json:
    """An action or an `answer` with its missing dice rolled, up to the first question that is not about dice."""
    if entry.get("type") == "answer" and log.state.pending:
        question = log.state.pending.question
        if question.name not in entry.get("answers", {}) and (answer := roll_for(question, roll)) is not None:
            entry = _answered(entry, question, answer)
    while True:
        pending = log.extended(log.decide(entry)).state.pending
        if pending is None or pending == log.state.pending or entry["type"] == "correct":
            return entry
        if pending.question.name.endswith(AGAIN) and not pending.question.free:
            return entry  # Whether to spend it is the player's choice.
        if pending.question.switches and entry.get("rolled"):
            return entry  # They are set before the roll, and nobody has seen them.
        if (answer := roll_for(pending.question, roll)) is None:
            return entry
        entry = _answered(entry, pending.question, answer)


def _answered(entry: Json, question: Question, answer: Answer) -> Json:
    answers = {**entry.get("answers", {}), question.name: answer}
    return {**entry, "answers": answers, "rolled": [*entry.get("rolled", ()), question.name]}
