"""The campaign pages' navigation, and links that several of them need."""

from typing import Any

from django import template
from django.urls import reverse

from campaign.models import Campaign
from campaign.organising.stalls import stalls_in
from campaign.selectors import place_of
from rules_core.league.agenda import Duty

register = template.Library()

TABS = {"dashboard": "Dashboard", "battles": "Battles", "crews": "Crews"}
MORE = {
    "standings": "Standings",
    "map": "Map",
    "armoury": "Armoury",
    "fallen": "Roll of honour",
    "history": "History",
    "cards": "Cards",
    "share": "Share and print",
}
FOR_PLAYERS = {"enter_force": "Your force", "sheets": "Import and export"}
FOR_ORGANISERS = {
    "organise": "Organise",
    "players": "Players and invitation",
    "settings": "Settings",
    "crew_rules": "Crew rules",
    "economy": "Armoury settings",
}
DUTY_PAGES = {"force": "enter_force", "crews": "paperwork", "armoury": "armoury"}


@register.inclusion_tag("campaign/navigation.html", takes_context=True)
def campaign_navigation(context: template.RequestContext, campaign: Campaign) -> dict[str, Any]:
    """Three tabs fit a phone. The other pages that this visitor may open are under More."""
    request = context.request
    member = place_of(campaign, request.user)
    more = MORE | (FOR_PLAYERS if member else {}) | (FOR_ORGANISERS if member and member.organiser else {})

    def links(pages: dict[str, str]) -> list[tuple[str, str]]:
        return [(label, reverse(f"campaign:{name}", args=[campaign.pk])) for name, label in pages.items()]

    menu = links(more)
    if member:
        menu.append(("Your place", reverse("campaign:player", args=[campaign.pk, member.number])))
    in_menu = any(address == request.path for _, address in menu)
    return {"tabs": links(TABS), "more": menu, "here": request.path, "in_menu": in_menu}


@register.inclusion_tag("campaign/organising/stalls.html")
def stall_notice(campaign: Campaign) -> dict[str, Any]:
    return {"campaign": campaign, "stalls": stalls_in(campaign)}


@register.filter
def duty_address(duty: Duty, campaign: Campaign) -> str:
    """The page on which it can be done."""
    if duty.fixture:
        return reverse("campaign:fixture", args=[campaign.pk, duty.fixture])
    return reverse(f"campaign:{DUTY_PAGES[duty.kind]}", args=[campaign.pk])
