"""Tags for the page frame and the shared partials. Every template has them, with no `{% load %}`."""

import secrets
from dataclasses import dataclass
from datetime import date
from urllib.parse import quote

from django import template
from django.contrib.messages.storage.base import Message
from django.template.base import Parser, Token
from django.utils.formats import date_format
from django.utils.html import format_html

from rules_core.forms import Field, Option
from sitekit.markdown import rendered
from sitekit.template_loader import ShownNode

register = template.Library()
register.filter("markdown", rendered)

MOST_BUTTONS = 18  # Three rows of a keypad.
MOST_SEGMENTS = 4
MOST_SEGMENT_LETTERS = 30  # What one row of a 360 px phone holds.
MESSAGE_TONES = {"success": "good", "warning": "warning", "error": "danger"}


@register.filter
def day(written: str) -> str:
    """2027-01-31 as “31 Jan 2027”. What is no day is shown as it was written."""
    try:
        return date_format(date.fromisoformat(written), "j M Y")
    except ValueError:
        return written


@dataclass(frozen=True)
class Control:
    """How a field is drawn. A `grouped` one is a set of radio buttons or tick boxes."""

    id: str
    grouped: bool
    text: str
    options: list[tuple[Option, bool]]


@register.simple_tag
def control(field: Field, prefix: object = "", buttons: bool = False) -> Control:
    text = "" if field.value is None else str(field.value)
    chosen = field.value if isinstance(field.value, tuple) else (text,)
    options = list(field.options)
    known = {option.value for option in options}
    # A value that is no longer on offer must show, or the page would claim that another was chosen.
    options += [Option(value, value) for value in chosen if value and value not in known]
    fits = _fits_one_row(options) or (buttons and _fits_keypad(options))
    segmented = field.kind == "choice" and fits and (field.required or bool(text) or "" in known)
    if field.kind == "choice" and not text and "" not in known and not segmented:
        options.insert(0, Option("", "Choose…" if field.required else "—"))
    return Control(
        id=quote(f"{prefix or 'field'}-{field.name}", safe=""),
        grouped=segmented or field.kind == "several",
        text=text,
        options=[(option, option.value in chosen) for option in options],
    )


def _fits_keypad(options: list[Option]) -> bool:
    return len(options) <= MOST_BUTTONS and all(len(option.detail) <= MOST_SEGMENT_LETTERS for option in options)


def _fits_one_row(options: list[Option]) -> bool:
    letters = sum(len(option.label) for option in options)
    plain = not any(option.detail for option in options)
    return plain and 1 < len(options) <= MOST_SEGMENTS and letters <= MOST_SEGMENT_LETTERS


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, address: str, label: str) -> str:
    """A link that is marked while the page lies under its address. A page that belongs elsewhere gives `nav_path`."""
    request = context.get("request")
    if request is not None and address and str(context.get("nav_path") or request.path).startswith(address):
        return format_html('<a href="{}" aria-current="true">{}</a>', address, label)
    return format_html('<a href="{}">{}</a>', address, label)


@register.simple_tag(takes_context=True)
def page_address(context: template.Context, name: str, number: int) -> str:
    """Turns one list to that page, and leaves the screen's other lists where they are."""
    query = context["request"].GET.copy()
    query[name or "page"] = str(number)
    return f"?{query.urlencode()}#{name}" if name else f"?{query.urlencode()}"


@register.simple_tag
def key() -> str:
    """The hidden field that makes a form act only once: see `sitekit.visits.request_key`. Each use is a new key."""
    return format_html('<input type="hidden" name="key" value="{}">', secrets.token_hex(16))


@register.tag
def shown(parser: Parser, token: Token) -> ShownNode:
    """`sitekit.template_loader` writes this in place of `{{ value }}`."""
    return ShownNode(parser.compile_filter(token.contents.removeprefix("shown").strip()))


@register.filter
def tone(message: Message) -> str:
    return MESSAGE_TONES.get(message.level_tag, "plain")
