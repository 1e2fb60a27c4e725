"""Draws a terminal or a line of the log, or reuses its drawing. They are most of the page, and an entry changes few.

A drawing is kept under all that its template is given, so it can be neither stale nor someone else's.
"""

import hashlib
import zlib
from functools import lru_cache
from typing import Any
from uuid import UUID

import msgspec
from django import template
from django.core.cache import caches
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from battles.table.log_lines import LogLine
from battles.table.terminals import ShownTerminal

register = template.Library()

TEMPLATE = "battles/table/terminal.html"
LINES_KEPT = 2048  # The recent lines of some 80 battles.
# Stands in for the hidden fields that differ with every request. No player's text can pass for it, being escaped.
ENVELOPE = mark_safe("<!-- envelope -->")


@register.simple_tag
@lru_cache(maxsize=LINES_KEPT)
def log_line(line: LogLine, battle_id: UUID, may_log: bool) -> SafeString:
    return render_to_string("battles/table/line.html", {"line": line, "battle_id": battle_id, "may_log": may_log})


@register.simple_tag(takes_context=True)
def terminal(context: template.Context, shown: ShownTerminal) -> SafeString:
    given = {
        "shown": shown,
        "is_current": shown is context["current"],
        "battle_id": context["battle"].pk,
        "may_log": context["may_log"],
        "playing": context["playing"],
        "envelope": ENVELOPE,
    }
    page: dict[Any, Any] = context.flatten()
    drawing = render_to_string(TEMPLATE, page | given) if page["refused_at"] in shown.row_ids else _drawing(given)
    if ENVELOPE in drawing:
        drawing = drawing.replace(ENVELOPE, render_to_string("battles/table/envelope.html", page))
    return mark_safe(drawing)


def _drawing(given: dict[str, Any]) -> str:
    key = hashlib.sha256(msgspec.json.encode(given, enc_hook=_undrawn)).hexdigest()
    if packed := caches["terminals"].get(key):
        return zlib.decompress(packed).decode()
    drawing = render_to_string(TEMPLATE, given)
    caches["terminals"].set(key, zlib.compress(drawing.encode()))
    return drawing


def _undrawn(value: object) -> None:
    """The hash leaves out only the stand-in, and the function that finishes an offer's entry."""
    if not (callable(value) or value is ENVELOPE):
        raise NotImplementedError(f"A terminal cannot be drawn from a {type(value).__name__}.")
