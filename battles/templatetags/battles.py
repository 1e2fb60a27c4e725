"""Template filters for the battle pages."""

import json

from django import template

from rules_core.documents import Json

register = template.Library()


@register.filter
def as_json(entry: Json) -> str:
    """An entry as a button's value. The template escapes it."""
    return json.dumps(entry, separators=(",", ":"))
