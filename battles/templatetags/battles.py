"""Template filters for the battle pages."""

import json

from django import template

from rules_core.documents import Json
from rules_core.forms import Field

register = template.Library()

MOST_BUTTONS = 8


@register.filter
def as_json(entry: Json) -> str:
    """An entry as a button's value. The template escapes it."""
    return json.dumps(entry, separators=(",", ":"))


@register.filter
def takes_one_tap(field: Field) -> bool:
    """A radio button cannot be unticked, so a choice that may stay empty needs an option that says so."""
    never_blank = field.required or bool(field.value) or any(not option.value for option in field.options)
    return field.kind == "choice" and len(field.options) <= MOST_BUTTONS and never_blank
