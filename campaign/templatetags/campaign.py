"""The campaign pages' navigation, and the notice of logs that have stalled."""

from functools import partial
from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from campaign.dashboard.figures import CampaignFigures
from campaign.dashboard.queries import sees_ladder, summary_of
from campaign.dashboard.stalls import stalls_in
from campaign.models import Campaign, Member, Standing
from campaign.selectors import place_of

register = template.Library()
register.simple_tag(summary_of, name="campaign_figures")

# Each label leads to its first page, and is marked on all of them.
Pages = dict[str, tuple[str, ...]]
SECTIONS: Pages = {
    "Round": ("organise", "pair", "rule", "open_round", "team_game", "rearrange"),
    "Players": ("players",),
    "Settings": ("settings", "objectives", "cards", "crew_rules", "economy", "webhooks", "deletion"),
    "History": ("history", "undo"),
    "Sheets": ("sheets", "opening_balances", "undo_import"),
}
TABS: Pages = {
    "Dashboard": ("dashboard",),
    "Battles": ("battles", "fixture", "report", "challenge", "after_battle"),
    "Crews": ("crews", "titan", "paperwork", "fallen"),
}
ORGANISERS_TAB: Pages = {"Organise": tuple(page for pages in SECTIONS.values() for page in pages)}
MORE: Pages = {
    "Information": ("information",),
    "Story": ("posts", "post", "write_post", "edit_post"),
    "Chapters": ("chapters", "chapter", "new_chapter", "edit_chapter"),
    "Standings": ("standings",),
    "Prizes": ("prizes", "awards"),
    "Your votes": ("vote",),
    "Statistics": ("statistics",),
    "Map": ("map", "edit_map"),
    "Armoury": ("armoury",),
    "Lists": ("lists",),
    "Your force": ("enter_force",),
    "History": ("history",),
    "Share and print": ("share",),
}


@register.inclusion_tag("campaign/navigation.html", takes_context=True)
def campaign_navigation(
    context: template.RequestContext, campaign: Campaign, figures: CampaignFigures
) -> dict[str, Any]:
    """Four tabs fit a phone. The other pages that this visitor and this campaign have a use for are under More."""
    request = context.request
    member, links = place_of(campaign, request.user), partial(_links, campaign=campaign, request=request)
    in_use = {"Map": figures.map, "Armoury": figures.armoury, "Your force": member and _fields_a_force(member)}
    in_use["Chapters"] = figures.chapter or figures.at_war or (member and member.organiser)
    in_use["Prizes"] = figures.finished or figures.has_awards or (member and member.organiser)
    in_use["Your votes"] = member and figures.voting and member.number in figures.voting.due
    in_use["Lists"] = figures.takes_lists
    in_use["Standings"] = sees_ladder(figures, member)
    tabs, more = links(TABS), links({label: pages for label, pages in MORE.items() if in_use.get(label, True)})
    if member:
        place = reverse("campaign:player", args=[campaign.pk, member.number])
        more += [("Your page", place, place == request.path)]
    if member and member.organiser:
        tabs += links(ORGANISERS_TAB)
    in_menu = any(current for *_, current in more) and not any(current for *_, current in tabs)
    return {"tabs": tabs, "more": more, "in_menu": in_menu}


def _fields_a_force(member: Member) -> bool:
    """An organiser who does not play has no line in the standings."""
    return not member.organiser or Standing.objects.filter(member=member).exists()


@register.inclusion_tag("campaign/organiser_sections.html", takes_context=True)
def organiser_sections(context: template.RequestContext, campaign: Campaign) -> dict[str, Any]:
    """The row of links that joins the organiser's pages."""
    return {"sections": _links(SECTIONS, campaign, context.request)}


def _links(group: Pages, campaign: Campaign, request: HttpRequest) -> list[tuple[str, str, bool]]:
    """Each label with its address, and whether the visitor is there."""
    here = request.resolver_match and request.resolver_match.url_name
    return [(label, reverse(f"campaign:{to[0]}", args=[campaign.pk]), here in to) for label, to in group.items()]


@register.inclusion_tag("campaign/dashboard/stalls.html")
def stall_notice(campaign: Campaign) -> dict[str, Any]:
    return {"campaign": campaign, "stalls": stalls_in(campaign)}
