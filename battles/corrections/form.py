"""The form that corrects an entry: the one that it was logged with, filled in."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.http import QueryDict
from msgspec.structs import replace

from battles.forms.modifiers import NAMES, ROLL, spread
from battles.forms.offers import all_offers, destroyed_form, filled, killer_field
from battles.forms.taps import amounts, merged, nested
from rules_core.battle.state import State, track_label
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.forms import Field

AMOUNT = "amount:"  # Begins the name of a field that holds a number from an `adjust`. The keys to it follow.


def entry_fields(then: Log[Any], entry: Json) -> list[Field]:
    """For an entry that was logged straight after the log `then`."""
    blank = _blank_fields(then, entry)
    held = spread(entry, blank)
    return [*_amount_fields(entry), *_score_fields(then.state, entry), *(_holding(field, held) for field in blank)]


def amended(entry: Json, fields: list[Field], data: QueryDict) -> Json:
    """The entry as the fields now give it, without its answers."""
    replaced = {"answers", "rolled", *(field.name for field in fields), *(["scores"] if entry["type"] == "end" else [])}
    held = spread(entry, fields)
    offered = [field for field in fields if field.offered(dict(data.lists()))]
    new = filled({name: value for name, value in held.items() if name not in replaced}, offered, data)
    typed_amounts = [name for name in new if name.startswith(AMOUNT)]
    changed = [nested(name.split(":")[1:], new.pop(name)) for name in typed_amounts]
    return merged([new, *changed])


def value_in(entry: Json, field: Field, fields: Sequence[Field]) -> object:
    """What one of its `entry_fields` would hold for this entry."""
    if field.name.startswith(AMOUNT):
        return dict(amounts(entry)).get(tuple(field.name.split(":")[1:]))
    return _holding(field, spread(entry, fields)).value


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
    elif field.kind == "choice" and value is not None:
        value = str(value)
    rare = field.rare or field.name in NAMES
    options = tuple({option.value: option for option in field.options}.values())  # One may be listed for each target.
    return replace(field, value=value, options=options, rare=rare, required=field.required and value is not None)
