"""Template filters for the battle pages."""

from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from battles.table.regions import Region, as_json

register = template.Library()
register.filter(as_json)


@register.filter
def at(messages: dict[str, str], name: str) -> str:
    return messages.get(name, "")


@register.filter
def with_action_marked(summary: str) -> str:
    """Marks what was done apart from what came of it, so that a short screen can show the result alone."""
    action, _, result = summary.partition(". ")
    return format_html('<i class="action">{}. </i>{}', action, result) if result else summary


@register.simple_tag(takes_context=True)
def region(context: template.Context, name: str, suffix: str = "") -> SafeString:
    """A region of the battle page, in the element that its newer drawings are morphed into."""
    part: Region = context["regions"][name + suffix]
    html = part.html(context["envelope"])
    return format_html('<div id="{}" class="region" data-hash="{}">{}</div>', part.id, part.hash, html)


@register.simple_tag
def piece(name: str, **plain_data: Any) -> SafeString:
    """Like `include ... only`, but a piece that has been drawn from the same data is not drawn again."""
    return Region("", name, plain_data, plain_data=True).html()
