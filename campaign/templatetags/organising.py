"""The row of links that joins the organiser's pages."""

from typing import Any

from django import template
from django.urls import reverse

from campaign.models import Campaign

register = template.Library()

# Each label leads to its first page, and is marked on all of them.
SECTIONS = {
    "Round": ("organise", "pair", "rule"),
    "Players": ("players", "player"),
    "Settings": ("settings", "objectives", "cards"),
    "History": ("history", "undo"),
    "Sheets": ("sheets", "opening_balances", "undo_import"),
}


@register.inclusion_tag("campaign/organiser_sections.html", takes_context=True)
def organiser_sections(context: template.RequestContext, campaign: Campaign) -> dict[str, Any]:
    here = context.request.resolver_match.url_name if context.request.resolver_match else None
    return {
        "sections": [
            (label, reverse(f"campaign:{pages[0]}", args=[campaign.pk]), here in pages)
            for label, pages in SECTIONS.items()
        ]
    }
