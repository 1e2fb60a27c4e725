"""The dashboard, which keeps itself up to date."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaign import selectors
from campaign.models import Campaign, Member

TOP_CREWS = 10
RECENT_BATTLES = 12


@require_GET
def dashboard(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    context = _figures(campaign, member, _edition(campaign))
    if member and member.organiser:
        context["invitation"] = request.build_absolute_uri(reverse("campaign:invitation", args=[campaign.invite]))
    return render(request, "campaign/dashboard.html", context)


@require_GET
def news(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The dashboard's figures again, or 204 while they are those of the edition `after`."""
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    edition = _edition(campaign)
    if request.GET.get("after") == edition:
        return HttpResponse(status=204)
    return render(request, "campaign/figures.html", _figures(campaign, member, edition))


@require_GET
def crews(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    context = {"campaign": campaign, "member": member, "crews": selectors.crews_of(campaign)}
    return render(request, "campaign/crews.html", context)


@require_GET
def battles(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
    return render(request, "campaign/battles.html", {"campaign": campaign, "battles": selectors.battles_in(campaign)})


def _edition(campaign: Campaign) -> str:
    """Changes whenever the dashboard would."""
    state = "behind" if selectors.is_catching_up(campaign) else "current"
    return f"{campaign.stream.done}-{selectors.battles_in(campaign).count()}-{state}"


def _figures(campaign: Campaign, member: Member | None, edition: str) -> dict[str, Any]:
    return {
        "campaign": campaign,
        "member": member,
        "edition": edition,
        "catching_up": edition.endswith("behind"),
        "standings": selectors.standings_of(campaign),
        "crews": selectors.crews_of(campaign)[:TOP_CREWS],
        "battles": selectors.battles_in(campaign)[:RECENT_BATTLES],
    }
