"""Finding, founding and joining a campaign, and getting back in."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from campaign import journal, selectors
from campaign.dashboard.prospects import campaigns_for
from campaign.forms.players import NewPasswordForm
from campaign.forms.settings import NewCampaignForm
from campaign.models import Campaign
from campaign.services import membership, places, resets
from rules_core.refusal import Refusal
from sitekit.visits import player, posted

SPENT = "This link has been used or replaced. Ask the campaign’s organiser for a new one."


@require_GET
def campaigns(request: HttpRequest) -> HttpResponse:
    return render(request, "campaign/joining/list.html", campaigns_for(request.user))


@login_required
@require_http_methods(["GET", "POST"])
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        campaign = membership.create_campaign(
            organiser=player(request),
            decrees=form.decrees(),
            **{name: form.cleaned_data[name] for name in ("name", "ruleset", "public", "key")},
        )
        return redirect("campaign:players", campaign.pk)
    return render(request, "campaign/joining/new.html", {"form": form})


@require_http_methods(["GET", "POST"])
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    """Opens the campaign's invitation, or the link to one place in it."""
    campaign = places.campaign_behind(invite)
    if campaign is None:
        return _dead_end(request, SPENT)
    place, own = campaign.members.filter(claim=invite).first(), selectors.place_of(campaign, request.user)
    if own and place in (None, own):
        return redirect(campaign)
    refusal = None
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        try:
            places.accept(campaign=campaign, user=request.user, invite=invite, side=request.POST.get("side", ""))
        except Refusal as refused:
            refusal = refused
        else:
            messages.success(request, f"You have joined {campaign.name}.")
            return redirect(campaign)
    season = journal.read_season(campaign)
    settings, finished = season.settings, season.schedule.finished
    page = {
        "campaign": campaign,
        "invite": invite,
        "place": place,
        "own": own,
        "finished": finished,
        "refusal": refusal,
    }
    terms = {"settings": settings, "limit": settings.limit_in(campaign.round), "members": campaign.members.all()}
    return render(request, "campaign/joining/invitation.html", page | terms, status=400 if refusal else 200)


@never_cache
@require_http_methods(["GET", "POST"])
def reset(request: HttpRequest, campaign_id: UUID, **link: Any) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=campaign_id)
    form = NewPasswordForm(posted(request))
    try:
        if form.is_valid():
            login(request, resets.reset_password(campaign=campaign, password=form.cleaned_data["password"], **link))
            messages.success(request, "Password changed. Your other devices are signed out.")
            return redirect(campaign)
        account = resets.account_to_reset(campaign=campaign, **link)
    except Refusal as refusal:
        return _dead_end(request, refusal.message)
    return render(request, "campaign/organising/reset.html", {"form": form, "account": account})


def _dead_end(request: HttpRequest, cure: str) -> HttpResponse:
    return render(request, "campaign/organising/spent.html", {"cure": cure}, status=404)
