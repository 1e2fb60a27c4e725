"""Filters for the API reference."""

import re
from collections.abc import Iterable

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe

from titanledger.apidocs.shapes import Word

register = template.Library()


@register.filter
def prose(text: str) -> str:
    """A docstring, with its `code` marked up."""
    return mark_safe(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))


@register.filter
def breakable(path: str) -> str:
    """So that a phone wraps it after a slash, and not within a word."""
    return mark_safe(escape(path).replace("/", "/<wbr>"))


@register.filter
def linked(words: Iterable[Word]) -> str:
    parts = (format_html('<a href="?shape={0}">{0}</a>', w.text) if w.is_shape else escape(w.text) for w in words)
    return mark_safe("".join(parts))
