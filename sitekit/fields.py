"""Reads a game's fields back from a form that `sitekit/field.html` drew."""

from django.http import QueryDict
from msgspec.structs import replace

from rules_core.field_values import Value, read_value
from rules_core.forms import Field


def read_field(field: Field, data: QueryDict) -> Value | None:
    """The field's value as JSON data, or None if it was left empty. An unticked toggle is empty."""
    typed = [text for text in data.getlist(field.name) if text.strip()]
    last = typed[-1] if typed else None
    return read_value(field, typed if field.kind == "several" else last)


def refilled(field: Field, data: QueryDict) -> Field:
    """The field showing what was typed, right or wrong, for a form that was refused."""
    typed = [text.replace("\0", "") for text in data.getlist(field.name)]
    match field.kind:
        case "toggle":
            return replace(field, value=any(typed))
        case "several":
            return replace(field, value=tuple(typed))
        case _:
            return replace(field, value=typed[-1] if typed else None)
