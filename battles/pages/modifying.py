"""The fields by which players give one of an entry's rolls a modifier of their own."""

from msgspec.structs import replace

from rules_core.documents import Json
from rules_core.forms import EntryForm, Field, Option

ROLL, AMOUNT, REASON = "modified-roll", "modified-by", "modified-for"


def with_modifier_fields(form: EntryForm) -> EntryForm:
    if not form.rolls:
        return form
    rolls = tuple(Option(roll, roll.capitalize()) for roll in form.rolls)
    fields = (
        Field(name=AMOUNT, label="Manual modifier", kind="number", hint="Such as -1.", rare=True),
        Field(name=ROLL, label="It modifies", value=form.rolls[0], options=rolls, rare=True),
        Field(name=REASON, label="Its reason", kind="text", rare=True),
    )
    return replace(form, fields=(*form.fields, *fields))


def gathered(entry: Json) -> Json:
    """The entry with those fields' values as its `modifiers`."""
    rest = {name: value for name, value in entry.items() if name not in (ROLL, AMOUNT, REASON)}
    if ROLL not in entry or not entry.get(AMOUNT):
        return rest
    manual = {"amount": entry[AMOUNT], "for": entry.get(REASON, "")}
    return rest | {"modifiers": {**entry.get("modifiers", {}), entry[ROLL]: manual}}
