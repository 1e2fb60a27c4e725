"""The form that corrects an entry: the one that it was logged with, filled in, and a field for each answer."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.http import QueryDict
from msgspec.structs import replace

from battles.forms.answers import answer_label, as_text, from_text
from battles.forms.modifiers import ROLL, spread
from battles.forms.offers import all_offers, destroyed_form, filled, killer_field
from battles.forms.taps import amounts, merged, nested
from rules_core.battle.state import State, track_label
from rules_core.documents import Json
from rules_core.engine.corrections import IncompleteCorrection
from rules_core.engine.log import Log
from rules_core.forms import Field
from rules_core.refusal import Refusal

ANSWER = "answer:"  # Begins the name of a field that holds an answer.
AMOUNT = "amount:"  # Begins that of one that holds a number from an `adjust`, followed by the keys that lead to it.


def entry_fields(log: Log[Any], number: int, entry: Json) -> list[Field]:
    blank = _blank_fields(log.upto(number - 1), entry)
    held = spread(entry, blank)
    return [*_amount_fields(entry), *_score_fields(log.state, entry), *(_holding(field, held) for field in blank)]


def answer_fields(state: State[Any], entry: Json, names: Iterable[str]) -> list[Field]:
    """For the entry's own answers, and any other that `names` holds a field for."""
    answers = entry.get("answers", {})
    return [
        Field(name=ANSWER + name, label=answer_label(state, name), kind="text", value=as_text(answers.get(name, "")))
        for name in _answer_names(entry, names)
    ]


def field_wanted(refusal: Refusal | None) -> list[str]:
    """The field for an answer that a correction turns out to need."""
    return [ANSWER + refusal.wanted] if isinstance(refusal, IncompleteCorrection) else []


def amended(entry: Json, fields: list[Field], data: QueryDict) -> Json:
    replaced = {"answers", "rolled", *(field.name for field in fields), *(["scores"] if entry["type"] == "end" else [])}
    held = spread(entry, fields)
    new = filled({name: value for name, value in held.items() if name not in replaced}, fields, data)
    typed_amounts = [name for name in new if name.startswith(AMOUNT)]
    changed = [nested(name.split(":")[1:], new.pop(name)) for name in typed_amounts]
    new = merged([new, *changed])
    old, answers = entry.get("answers", {}), {}
    for name in _answer_names(entry, data):
        typed = data.get(ANSWER + name, "").strip()
        if name in old and typed == as_text(old[name]):
            answers[name] = old[name]
        elif typed:
            answers[name] = from_text(typed)
    rolled = [name for name in entry.get("rolled", ()) if answers.get(name) == old.get(name)]
    return new | ({"answers": answers} if answers else {}) | ({"rolled": rolled} if rolled else {})


def _answer_names(entry: Json, field_names: Iterable[str]) -> list[str]:
    added = [name.removeprefix(ANSWER) for name in field_names if name.startswith(ANSWER)]
    return list(dict.fromkeys([*entry.get("answers", {}), *added]))


def _amount_fields(entry: Json) -> Iterator[Field]:
    for way, verb in (("change", "changes by"), ("set", "is set to")) if entry["type"] == "adjust" else ():
        for path, amount in amounts(entry.get(way, {})):
            label = f"{track_label('.'.join(path))} {verb}"
            yield Field(name=AMOUNT + ":".join((way, *path)), label=label, kind="number", value=amount, required=True)


def _score_fields(state: State[Any], entry: Json) -> Iterator[Field]:
    for side in state.setup.sides if entry["type"] == "end" else ():
        typed, hint = entry.get("scores", {}).get(side.id), "Leave it empty to have it counted."
        yield Field(
            name=f"{AMOUNT}scores:{side.id}", label=f"Score of {side.name}", kind="number", value=typed, hint=hint
        )


def _blank_fields(then: Log[Any], entry: Json) -> tuple[Field, ...]:
    unit = then.state.units.get(entry.get("unit") or "")
    if unit and entry["type"] == "destroyed":
        return destroyed_form(then, unit).fields
    if unit and entry["type"] == "adjust":
        return (killer_field(then, unit, label="Caused by"),)
    for offer in all_offers(then):
        fixed = {name: value for name, value in offer.form.entry.items() if name != "interactive"}
        if offer.form.fields and all(entry.get(name) == value for name, value in fixed.items()):
            return offer.form.fields
    return ()


def _holding(field: Field, entry: Json) -> Field:
    value = entry.get(field.name, field.value if field.name == ROLL else None)
    if isinstance(value, list):
        value = tuple(map(str, value))
    return replace(field, value=value, required=field.required and value is not None)
