"""Reads a game's fields back from a form that `sitekit/field.html` drew."""

import re
from typing import TypeAlias

from django.http import QueryDict
from msgspec.structs import replace

from rules_core.documents import LARGEST_NUMBER, check_storable
from rules_core.forms import Field
from rules_core.names import listed
from rules_core.refusal import Refusal

Value: TypeAlias = str | int | bool | list[str | int]


def read_field(field: Field, data: QueryDict) -> Value | None:
    """The field's value as JSON data, or None if it was left empty. An unticked toggle is empty."""
    typed = [text.strip() for text in data.getlist(field.name) if text.strip()]
    check_storable(typed, f"“{field.label}”")
    if not typed:
        if field.required:
            raise Refusal("required", f"“{field.label}” is needed. Fill it in.")
        return None
    match field.kind:
        case "toggle":
            return True
        case "number":
            return _whole_number(field, typed[-1])
        case "choice":
            return _chosen(field, typed[-1])
        case "several":
            return [_chosen(field, text) for text in dict.fromkeys(typed)]
        case "text":
            return typed[-1]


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


def _whole_number(field: Field, text: str) -> int:
    if not re.fullmatch(r"[+-]?\d+", text):
        raise Refusal("not_a_number", f"“{field.label}” must be a whole number, such as 3, not “{text}”.")
    if len(text) > len(f"-{LARGEST_NUMBER}") or abs(int(text)) > LARGEST_NUMBER:
        raise Refusal("not_a_number", f"“{field.label}” is too large to mean anything in a game. Check it.")
    return int(text)


def _chosen(field: Field, text: str) -> str | int:
    held = field.value if isinstance(field.value, tuple) else (field.value,)
    if text not in held and all(option.value != text for option in field.options):
        offered = listed(option.label for option in field.options) or "nothing"
        raise Refusal("not_offered", f"“{field.label}” cannot be “{text}”. Choose {offered}.")
    return _whole_number(field, text) if field.numeric else text
