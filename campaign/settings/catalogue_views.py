"""The page on which members see the campaign's cards, and its organiser adopts others."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign import selectors
from campaign.models import Campaign
from campaign.settings import catalogue_version
from catalogues.models import Catalogue
from catalogues.selectors import catalogue_with_id, catalogues_of
from sitekit.posts import number_in
from sitekit.visits import player, render_page, show_refusal

SHIPPED = "shipped"


@require_safe
def pinned_cards(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    context: dict[str, Any] = {
        "campaign": campaign,
        "member": member,
        "newer": catalogue_version.has_newer_cards(campaign),
    }
    if member and member.organiser:
        offered = [campaign.catalogue, *catalogues_of(request.user, ruleset=campaign.ruleset)]
        context["catalogues"] = list(dict.fromkeys(filter(None, offered)))
        if "catalogue" in request.GET:
            with show_refusal(context):
                chosen = _chosen(campaign, request.GET["catalogue"])
                context |= {"chosen": chosen, "adoption": catalogue_version.preview_adoption(campaign, chosen)}
    return render_page(request, "campaign/settings/cards.html", context)


@login_required
@require_POST
def adopt(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = selectors.place_to_organise(campaign_id, request.user).campaign
    with show_refusal(request):
        catalogue_version.adopt_cards(
            campaign=campaign,
            actor=player(request),
            catalogue=_chosen(campaign, request.POST.get("catalogue", "")),
            version=(number_in(request.POST, "version") or 0) if request.POST.get("version") else None,
        )
        messages.success(request, "Battles started from now on use these cards.")
    return redirect("campaign:cards", campaign.pk)


def _chosen(campaign: Campaign, typed: str) -> Catalogue | None:
    return None if typed == SHIPPED else catalogue_with_id(typed, ruleset=campaign.ruleset)
