"""The organiser's page, and the campaign's settings."""

from typing import cast
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaign import journal, selectors
from campaign.dashboard.chat import chat_text
from campaign.forms.players import AgreedGameForm
from campaign.forms.settings import SettingsForm
from campaign.organising.overview import overview_of
from campaign.services import membership, rounds
from campaign.services.acting import act
from rules_core.refusal import Refusal


@login_required
@require_http_methods(["GET", "POST"])
def organise(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = selectors.place_to_organise(campaign_id, request.user)
    campaign = viewer.campaign
    season, members = journal.season_now(campaign), selectors.members_by_number(campaign)
    form = AgreedGameForm(request.POST if request.method == "POST" else None, members=members.values())
    if form.is_valid():
        try:
            act(actor=viewer, events=[form.pairing(season.schedule.round)], key=form.cleaned_data["key"])
            return redirect("campaign:organise", campaign_id)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    overview = overview_of(campaign, season, members)
    page = {
        "campaign": campaign,
        "member": viewer,
        "overview": overview,
        "chat": chat_text(campaign, address=request.build_absolute_uri(campaign.get_absolute_url())),
        "form": form,
        "by_challenge": season.settings.pairing == "challenges",
        "last_round": season.schedule.round >= (season.settings.rounds or season.schedule.round + 1),
    }
    return render(request, "campaign/organising/organise.html", page, status=400 if form.errors else 200)


@login_required
@require_POST
def finish(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = selectors.place_to_organise(campaign_id, request.user).campaign
    change = rounds.reopen if "reopen" in request.POST else rounds.finish
    change(campaign=campaign, actor=cast(User, request.user))
    return redirect("campaign:organise", campaign_id)


@login_required
@require_http_methods(["GET", "POST"])
def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = selectors.place_to_organise(campaign_id, request.user)
    campaign = viewer.campaign
    form = SettingsForm(
        request.POST if request.method == "POST" else None,
        current=journal.read_season(campaign).settings,
        name=campaign.name,
        public=campaign.public,
    )
    if form.is_valid():
        typed = form.cleaned_data
        membership.configure(actor=viewer, name=typed["name"], public=typed["public"], settings=form.settings())
        messages.success(request, "Settings saved.")
        return redirect("campaign:settings", campaign_id)
    address = request.build_absolute_uri(campaign.get_absolute_url())
    page = {"campaign": campaign, "member": viewer, "form": form, "address": address}
    return render(request, "campaign/organising/settings.html", page, status=400 if form.errors else 200)
