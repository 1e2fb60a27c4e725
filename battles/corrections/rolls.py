"""The part of a correction's form that holds an action's dice and choices.

Which questions an action asks depends on its answers, so the form is read by playing the action: each question that
comes up takes its answer from the form, and the first with none is asked.
"""

import hashlib
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from django.http import QueryDict
from msgspec.structs import replace

from battles.forms.answers import read_faces
from battles.forms.drafts import as_sent
from rules_core.dice import Answer, Question
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.engine.rehearsal import Rehearsal, rehearse
from rules_core.forms import Field, Option
from rules_core.refusal import Refusal
from sitekit.fields import read_field

ANSWER = "answer:"  # Begins the name of the field for a question's faces, choice or number.
_COUNT = "count:"
_SHOWN = "shown:"  # Begins the name of a hidden field, which says how the answer was shown: as faces, or as counts.
_MOST_KEYS = 17  # The highest count that still has a button.


class Roll(NamedTuple):
    """One question, as `corrections/roll.html` draws it."""

    question: Question
    counts: tuple[Field, ...]  # Empty unless it can be answered by counts.
    field: Field
    marker: tuple[str, str] | None
    wanted: bool  # The action cannot go on until it is answered.
    rare: bool  # It has no answer, and needs none.


class Rolled(NamedTuple):
    entry: Json  # With just the answers that it uses.
    rolls: list[Roll]
    refusal: Refusal | None

    @property
    def wanted(self) -> Question | None:
        return next((roll.question for roll in self.rolls if roll.wanted), None)


def as_logged(then: Log[Any], entry: Json) -> Rolled:
    """The rolls of an entry that is played straight after the log `then`. A flagged one wants what it now lacks."""
    return _settled(then, entry, entry.get("answers", {}))


def as_typed(then: Log[Any], entry: Json, logged: Json, data: QueryDict) -> Rolled:
    """The rolls of `entry`, which corrects `logged`, with the answers that the form gives."""
    old = logged.get("answers", {})
    known = {question.name: question for question in _rehearsed(then, logged, old).met}
    # A few questions come up only if they are answered, so the old answers go in until each is read afresh.
    answers = {name: old[name] for name in known if name in old}
    read: set[str] = set()
    played = _rehearsed(then, entry, answers)
    while question := next((each for each in played.questions if each.name not in read), None):
        read.add(question.name)
        before = answers.pop(question.name, None)
        try:
            answer = _read(question, data)
        except Refusal as refusal:
            return _settled(then, entry, answers)._replace(refusal=refusal)
        if answer is not None:
            same = question.name in old and answer == _read(question, _posted(question, old[question.name]))
            answers[question.name] = old[question.name] if same else answer
        if answers.get(question.name) != before:
            played = _rehearsed(then, entry, answers)
    rolled = [name for name in logged.get("rolled", ()) if name in answers and answers[name] == old.get(name)]
    return _settled(then, entry | {"rolled": rolled}, answers)


def _rehearsed(then: Log[Any], entry: Json, answers: Mapping[str, Answer]) -> Rehearsal:
    return rehearse(then.ruleset.battles, then.state, entry | {"answers": dict(answers)})


def _settled(then: Log[Any], entry: Json, answers: Mapping[str, Answer]) -> Rolled:
    played = _rehearsed(then, entry, answers)
    if played.refusal and played.refusal.code == "bad_answer" and played.met and played.met[-1].name in answers:
        misfit = played.met[-1]  # Such as three saves, where there are now two hits. It is shown, to be mended.
        played = Rehearsal(played.met[:-1], misfit, played.refusal)
    used = {question.name: answers[question.name] for question in played.met if question.name in answers}
    parts = {"answers": used, "rolled": [name for name in entry.get("rolled", ()) if name in used]}
    rest = {name: value for name, value in entry.items() if name not in parts}
    rolls = [
        _roll(question, answers.get(question.name), wanted=question is played.open)
        for question in played.questions
        if question is played.open or question.name in used or _leaves_a_choice(question)
    ]
    return Rolled(rest | {name: part for name, part in parts.items() if part}, rolls, played.refusal)


def _leaves_a_choice(question: Question) -> bool:
    if question.kind == "dice":
        return question.optional
    return bool(question.sides) if question.kind == "number" else len(question.options) > (question.kind == "choice")


def _roll(question: Question, answer: Answer | None, *, wanted: bool) -> Roll:
    counted = _counts_in(question, answer)
    fields = []
    for field in _count_fields(question):
        if counted and question.count == 1:
            field = replace(field, value=next(iter(counted)))
        elif counted:
            field = replace(field, value=str(counted.get(field.name.split(":", 2)[2], 0)))
        fields.append(field)
    field = _field(question)
    if answer is not None and not counted:
        field = replace(field, value=_as_value(question, answer))
    shown = wanted or answer is not None
    marker = (_SHOWN + question.name, "counts" if counted else "faces") if shown else None
    return Roll(question, tuple(fields), field, marker, wanted, rare=not shown)


def _counts_in(question: Question, answer: Answer | None) -> dict[str, int]:
    """The answer by row, if it was given by rows and not by faces."""
    word = answer[0] if isinstance(answer, list) and len(answer) == 1 else answer
    counts = {word: 1} if isinstance(word, str) else word if isinstance(word, dict) else {}
    by_row: dict[str, int] = {}
    for label, count in counts.items():
        face = question.alike.get(label, (0,))[0]
        rows = [row for row in question.rows if row.label == label] or [r for r in question.rows if face in r.faces]
        if rows and count:
            by_row[rows[0].label] = by_row.get(rows[0].label, 0) + count
    return by_row


def _as_value(question: Question, answer: Answer) -> str | tuple[str, ...]:
    if isinstance(answer, dict):
        return " ".join(label for label, count in answer.items() for _ in range(count))
    parts = tuple(map(str, answer if isinstance(answer, list) else [answer]))
    return parts if question.kind == "several" else " ".join(parts)


def _count_fields(question: Question) -> Iterator[Field]:
    """Their names hold what the counts mean, so that those given for another score or pool are not carried over."""
    meaning = repr((question.name, question.count, [(row.label, row.faces) for row in question.rows]))
    name = f"{_COUNT}{hashlib.sha256(meaning.encode()).hexdigest()[:8]}"
    if question.count == 1 and question.rows:
        options = tuple(
            Option(row.label, row.words, "" if row.words == row.span else row.span) for row in question.rows
        )
        yield Field(name=name, label="Result", options=options)
        return
    numbers = tuple(Option(str(count), str(count)) for count in range(question.count + 1))
    for row in question.rows:
        if not row.rest:
            field = Field(name=f"{name}:{row.label}", label=f"{row.words} ({row.span})", options=numbers, numeric=True)
            yield field if question.count <= _MOST_KEYS else replace(field, kind="number", options=())


def _field(question: Question) -> Field:
    name = ANSWER + question.name
    if question.kind == "dice":
        dice = "the die" if question.count == 1 else f"all {question.count} dice" + ", or their total" * question.summed
        hint = "Leave it empty if it was not taken." if question.optional else ""
        return Field(name=name, label=f"Or type {dice}" if question.rows else f"Type {dice}", kind="text", hint=hint)
    if question.kind == "number":
        return Field(name=name, label=f"From 0 to {question.sides}", kind="number")
    kind: Literal["several", "choice"] = "several" if question.kind == "several" else "choice"
    return Field(name=name, label="Answer", kind=kind, options=question.options)


def _posted(question: Question, answer: Answer) -> QueryDict:
    """What the form sends for an answer that is left as it was."""
    roll = _roll(question, answer, wanted=False)
    data = as_sent((*roll.counts, roll.field))
    data[_SHOWN + question.name] = roll.marker[1] if roll.marker else ""
    return data


def _read(question: Question, data: QueryDict) -> Answer | None:
    shown, field = data.get(_SHOWN + question.name), _field(question)
    if field.options:  # An option that is gone, such as a location of the old target, is no answer.
        offered = {option.value for option in field.options}
        picks: list[int | str] = [pick for pick in dict.fromkeys(data.getlist(field.name)) if pick in offered]
        if question.kind == "several":
            return picks if picks or shown else None
        return picks[0] if picks else None
    typed = read_field(field, data)
    if question.kind != "dice":
        return typed if isinstance(typed, int) else [] if question.kind == "several" and shown else None
    counts = _read_counts(question, data)
    # Where both are filled in, the one that was not shown filled is the player's change.
    if counts and (typed is None or shown != "counts"):
        return counts
    if typed is not None:
        return read_faces(str(typed), run_together=question.sides < 10 and not question.summed)
    return [] if question.optional and shown else None


def _read_counts(question: Question, data: QueryDict) -> dict[str, int] | None:
    given = {field.name: value for field in _count_fields(question) if (value := read_field(field, data)) is not None}
    if not given:
        return None
    if question.count == 1:
        return {str(label): 1 for label in given.values()}
    return question.counts({name.split(":", 2)[2]: int(str(count)) for name, count in given.items()})
