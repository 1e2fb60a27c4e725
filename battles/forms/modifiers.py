"""The fields by which players give one of an entry's rolls a modifier of their own."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules_core.documents import Json
from rules_core.forms import EntryForm, Field, Option

NAMES = ROLL, AMOUNT, REASON = "modified-roll", "modified-by", "modified-for"


def with_modifier_fields(form: EntryForm) -> EntryForm:
    if not form.rolls:
        return form
    rolls = tuple(Option(roll, roll.capitalize()) for roll in form.rolls)
    fields = (
        Field(name=AMOUNT, label="Modifier", kind="number", hint="Such as -1."),
        Field(name=REASON, label="Reason for it", kind="text"),
        Field(name=ROLL, label="Roll modified", value=form.rolls[0], options=rolls),
    )
    return replace(form, fields=(*form.fields, *fields))


def gathered(entry: Json) -> Json:
    """The entry with those fields' values as its `modifiers`."""
    rest = {name: value for name, value in entry.items() if name not in NAMES}
    if ROLL not in entry or not entry.get(AMOUNT):
        return rest
    manual = {"amount": entry[AMOUNT], "for": entry.get(REASON, "")}
    return rest | {"modifiers": {**entry.get("modifiers", {}), entry[ROLL]: manual}}


def spread(entry: Json, fields: Iterable[Field]) -> Json:
    """The reverse of `gathered`, for a correction. The fields hold one modifier, so any others stay as they are."""
    others = dict(entry.get("modifiers", {}))
    offered = (option.value for field in fields if field.name == ROLL for option in field.options)
    roll = next((roll for roll in offered if roll in others), None)
    if roll is None:
        return entry
    manual = others.pop(roll)
    rest = {name: value for name, value in entry.items() if name != "modifiers"}
    held = {ROLL: roll, AMOUNT: manual["amount"], REASON: manual.get("for")}
    return rest | held | ({"modifiers": others} if others else {})
