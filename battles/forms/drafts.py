"""A form or an answer as it is filled in so far, and the question that it would raise. Nothing here is logged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from msgspec.structs import replace

from battles.forms.answers import ANSWER_BUTTONS, read_answer
from battles.forms.offers import OVERRIDE_REASON, Offer, filled
from rules_core.battle.effects import Outcome, Waiting
from rules_core.battle.state import Pending
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.forms import Field, holds
from rules_core.questions import Answer, Question
from rules_core.refusal import Refusal
from sitekit.fields import refilled

SWITCH = "switch:"  # Begins the name of a field that sets one of a question's switches,
WAS = "was:"  # and of the one that says how it stood before, since only a switch that is flipped is sent.


@dataclass(frozen=True)
class Draft:
    entry: Json  # With the switches that were flipped, but not the answer to `question`.
    outcome: Outcome | None  # None for an answer that says nothing yet.
    pending: Pending | None
    unflipped: dict[str, Answer | None]  # By name, how each switch stood before.

    @property
    def question(self) -> Question | None:
        return self.pending.question if self.pending else None

    def answered(self, data: QueryDict) -> Json:
        """The entry with the answer that the data holds, if it holds one."""
        if self.question is None or not any(button in data for button in ANSWER_BUTTONS):
            return self.entry
        if data.get("asked", asked_ref(self.question)) != asked_ref(self.question):
            raise Refusal("roll_changed", f"That is no longer the roll to make. It is now: {self.question.text}")
        return _with_answers(self.entry, {self.question.name: read_answer(self.question, data)})


def question_ref(pending: Pending) -> str:
    return f"{pending.entry}:{pending.question.name}"


def asked_ref(question: Question) -> str:
    """Tells a count of five dice from a count of six."""
    return f"{question.name}:{question.count}"


def fields_now(fields: Sequence[Field], data: QueryDict | None) -> list[Field]:
    """The fields and options that are on offer, showing what was chosen. A choice left out is as it began."""
    chosen = [
        refilled(field, data) if data is not None and (field.kind != "choice" or field.name in data) else field
        for field in fields
    ]
    values = {field.name: field.value for field in chosen}
    return [
        _narrowed(field, first, values) for field, first in zip(chosen, fields, strict=True) if field.offered(values)
    ]


def _narrowed(field: Field, first: Field, values: dict[str, Any]) -> Field:
    options = tuple(option for option in field.options if holds(option.when, values))
    withdrawn = {option.value for option in field.options} - {option.value for option in options}
    value = next((each for each in (field.value, first.value) if each not in withdrawn), None)
    return replace(field, options=options, value=value)


def as_sent(fields: Sequence[Field]) -> QueryDict:
    """What a browser would send for these fields."""
    data = QueryDict(mutable=True)
    for field in fields:
        if field.value is not None and field.value is not False:
            data.setlist(field.name, list(field.value) if isinstance(field.value, tuple) else [str(field.value)])
    return data


def form_entry(offer: Offer, data: QueryDict | None) -> Json:
    fields = fields_now(offer.form.fields, data)
    entry = offer.finish(filled(offer.form.entry, fields, as_sent(fields)))
    return entry | {"override": OVERRIDE_REASON} if data is not None and "anyway" in data else entry


def form_draft(log: Log[Any], offer: Offer, data: QueryDict | None) -> Draft:
    """Raises the `Refusal` that the form would meet."""
    return _switched(log, _tried(log, form_entry(offer, data), {}), data)


def answer_draft(log: Log[Any], pending: Pending, data: QueryDict | None) -> Draft:
    return _switched(log, Draft({"type": "answer", "entry": pending.entry}, None, pending, {}), data)


def waiting_in(outcome: Outcome) -> Pending | None:
    return next((effect.pending for effect in outcome.effects if isinstance(effect, Waiting)), None)


def _switched(log: Log[Any], draft: Draft, data: QueryDict | None) -> Draft:
    """The draft with its switches as the data sets them. Flipping one may bring out another."""
    while new := [
        each for each in (draft.question.switches if draft.question else ()) if each.name not in draft.unflipped
    ]:
        unflipped = draft.unflipped | {switch.name: switch.setting for switch in new}
        flipped = {switch.name: setting for switch in new if (setting := _flipped(switch, data)) is not None}
        if not flipped:
            return Draft(draft.entry, draft.outcome, draft.pending, unflipped)
        draft = _tried(log, _with_answers(draft.entry, flipped), unflipped)
    return draft


def _flipped(switch: Question, data: QueryDict | None) -> Answer | None:
    if data is None or WAS + switch.name not in data:
        return None
    now = [value for value in data.getlist(SWITCH + switch.name) if value]
    if switch.kind != "several":
        now = now[-1:]  # A toggle sends “no”, and then “yes” if it is on.
    if now == [value for value in data.getlist(WAS + switch.name) if value]:
        return None
    if switch.kind == "several":
        return list(now)
    return (
        None
        if not now
        else int(now[0])
        if switch.kind == "number" and now[0].isdecimal() and len(now[0]) < 10
        else now[0]
    )


def _tried(log: Log[Any], entry: Json, unflipped: dict[str, Answer | None]) -> Draft:
    outcome = log.decide(entry).outcome
    return Draft(entry, outcome, waiting_in(outcome), unflipped)


def _with_answers(entry: Json, answers: dict[str, Answer]) -> Json:
    return entry | {"answers": entry.get("answers", {}) | answers}
