"""The organiser's rules for crews and for armouries."""

import secrets
from uuid import UUID

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.forms.crew_rules import read_rules, rows_of
from campaign.forms.economy import EconomyForm
from campaign.models import Campaign
from campaign.services.acting import act
from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.crews.events import CrewRulesSet
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal
from sitekit.fields import refilled
from sitekit.visits import posted


@login_required
@require_http_methods(["GET", "POST"])
def crew_rules(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = selectors.place_to_organise(campaign_id, request.user)
    rules, refusal = journal.season_now(actor.campaign).barracks.rules, None
    rows = rows_of(rules)
    if request.method == "POST":
        try:
            chosen = CrewRulesSet(read_rules(rules, request.POST))
            act(actor=actor, events=[chosen], key=request.POST.get("key"))
        except Refusal as refused:
            refusal = refused
            rows = {part: [[refilled(f, request.POST) for f in row] for row in rows[part]] for part in rows}
        else:
            messages.success(request, "The rules for crews are saved.")
            return redirect(request.path)
    context = {"campaign": actor.campaign, "member": actor, "key": secrets.token_hex(), "refusal": refusal, **rows}
    return render(request, "campaign/crews/rules.html", context, status=400 if refusal else 200)


@login_required
@require_http_methods(["GET", "POST"])
def economy(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = selectors.place_to_organise(campaign_id, request.user)
    campaign, refusal = member.campaign, None
    before = journal.season_now(campaign)
    current = before.armoury.settings
    initial = msgspec.structs.asdict(current) | {"map": "\n".join(current.map)}
    form = EconomyForm(posted(request), initial=initial)
    if form.is_valid():
        try:
            act(actor=member, events=[EconomySet(form.economy())], key=request.POST.get("key"))
        except Refusal as refused:
            refusal = refused
        else:
            messages.success(request, "Saved. These settings hold from now on.")
            _tell_of_lost_territories(request, campaign, before)
            return redirect("campaign:armoury", campaign.pk)
    context = {"campaign": campaign, "member": member, "form": form, "refusal": refusal, "key": secrets.token_hex()}
    return render(request, "campaign/armoury/economy.html", context, status=400 if form.is_bound else 200)


def _tell_of_lost_territories(request: HttpRequest, campaign: Campaign, before: Season) -> None:
    after, names = journal.read_season(campaign), selectors.names_in(campaign)
    for name in before.territories.names:
        # A renamed one is held under its new name alone.
        if name not in after.armoury.settings.map and (holder := after.territories.holders.get(name)):
            messages.warning(request, f"{name}, which {names[holder]} held, is no longer on the map.")
