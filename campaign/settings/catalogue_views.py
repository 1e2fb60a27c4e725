"""The page on which members see the campaign's cards, and its organiser adopts others."""

from typing import Any, cast
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaign import selectors
from campaign.models import Campaign
from campaign.settings import catalogue_version
from catalogues.models import Catalogue
from catalogues.selectors import catalogue_with_id, catalogues_of
from rules_core.forms import Field
from rules_core.refusal import Refusal
from sitekit.fields import read_field

SHIPPED = "shipped"
_VERSION = Field(name="version", label="Version", kind="number")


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
            try:
                chosen = _chosen(campaign, request.GET["catalogue"])
                context |= {"chosen": chosen, "adoption": catalogue_version.preview_adoption(campaign, chosen)}
            except Refusal as refusal:
                return render(request, "campaign/settings/cards.html", context | {"refusal": refusal}, status=400)
    return render(request, "campaign/settings/cards.html", context)


@login_required
@require_POST
def adopt(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = selectors.place_to_organise(campaign_id, request.user).campaign
    try:
        catalogue_version.adopt_cards(
            campaign=campaign,
            actor=cast(User, request.user),
            catalogue=_chosen(campaign, request.POST.get("catalogue", "")),
            version=cast(int | None, read_field(_VERSION, request.POST)),
        )
    except Refusal as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, "Battles started from now on use these cards.")
    return redirect("campaign:cards", campaign.pk)


def _chosen(campaign: Campaign, typed: str) -> Catalogue | None:
    return None if typed == SHIPPED else catalogue_with_id(typed, ruleset=campaign.ruleset)
