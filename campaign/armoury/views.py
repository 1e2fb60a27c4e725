"""A player's armoury, with its ledger, repairs and grants, and the page for the armoury's settings."""

from typing import Any
from uuid import UUID

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.actions import act, permit_for
from campaign.armoury.forms import EconomyForm, GrantForm
from campaign.armoury.workshop import settle_workshop, workshop_context
from campaign.list_guards.seal import check_unsealed
from campaign.models import Campaign, Member
from campaign.territories.holders import holder_name
from rules_core.campaign.armoury.events import EconomySet, Granted, OverspendKept
from rules_core.campaign.events import Retracted
from rules_core.campaign.season import Season
from sitekit.posts import number_in
from sitekit.visits import posted, render_page, request_key, show_refusal


@require_http_methods(["GET", "POST"])
def armoury(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """`?member=` chooses whose, by number."""
    campaign, viewer = selectors.campaign_to_watch(campaign_id, request.user)
    members = {str(number): each for number, each in selectors.members_by_number(campaign).items()}
    season, grant = journal.season_now(campaign), GrantForm(request.POST if "grant" in request.POST else None)
    players = season.players()
    usual = viewer.number if viewer and viewer.number in players else min(players, default=1)
    owner = members.get(request.GET.get("member") or str(usual))
    if owner is None:
        raise Http404
    check_unsealed(season, viewer, owner.number)
    page: dict[str, Any] = {"campaign": campaign, "member": viewer, "owner": owner, "grant": grant}
    if request.method == "POST":
        actor = selectors.place_to_play(campaign_id, request.user)
        permit_for(actor, owner.number)
        if not grant.errors:
            with show_refusal(page):
                done = _save(request, actor, owner.number, grant)
                messages.info(request, "The armoury is up to date." if done else "There was nothing new to record.")
                return redirect(f"{request.path}?member={owner.number}")
    store, reasons = season.armoury.stores[owner.number], journal.reasons_of(campaign, viewer)
    page |= {
        "may_spend": viewer and (viewer.organiser or viewer == owner),
        "economy": season.armoury.settings,
        "store": store,
        "ledger": [(line, "" if line.fixture else reasons.get(line.event, "")) for line in reversed(store.lines)],
        "flags": [flag for flag in season.armoury.flags() if flag.member == owner.number],
        "balances": [
            (each, season.armoury.balance(each.number)) for each in members.values() if each.number in players
        ],
    }
    page |= workshop_context(season, owner.number, campaign.game, typed=None if grant.is_bound else request.POST)
    return render_page(request, "campaign/armoury/armoury.html", page)


def _save(request: HttpRequest, actor: Member, member: int, grant: GrantForm) -> bool:
    """Acts on whichever of the page's forms was sent, and says whether that recorded anything."""
    key = request_key(request)
    if grant.is_valid():
        typed = grant.cleaned_data
        return bool(act(actor=actor, events=[Granted(member, typed["amount"])], key=key, reason=typed["reason"]))
    if kept := number_in(request.POST, "keep"):
        return bool(act(actor=actor, events=[OverspendKept(kept)], key=key))
    if removed := number_in(request.POST, "remove"):
        return bool(act(actor=actor, events=[Retracted((removed,))], key=key))
    return settle_workshop(actor=actor, member=member, data=request.POST, key=key)


@login_required
@require_http_methods(["GET", "POST"])
def economy(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = selectors.place_to_organise(campaign_id, request.user)
    campaign = member.campaign
    before = journal.season_now(campaign)
    current = before.armoury.settings
    initial = msgspec.structs.asdict(current) | {"map": "\n".join(current.map)}
    if not current.armoury and current.limit_rises is None:
        initial["limit_rises"] = True
    form = EconomyForm(posted(request), initial=initial)
    if form.is_valid():
        with show_refusal(form):
            act(actor=member, events=[EconomySet(form.economy())], key=request_key(request))
            messages.success(request, "Saved. These settings hold from now on.")
            _tell_of_lost_territories(request, campaign, before)
            return redirect("campaign:settings", campaign.pk)
    return render_page(request, "campaign/armoury/economy.html", {"campaign": campaign, "member": member, "form": form})


def _tell_of_lost_territories(request: HttpRequest, campaign: Campaign, before: Season) -> None:
    after, names = journal.read_season(campaign), selectors.names_in(campaign)
    for name in before.territories.names:
        # A renamed one is held under its new name alone.
        if name not in after.armoury.settings.map and (holder := after.territories.holders.get(name)):
            messages.warning(request, f"{name}, which {holder_name(holder, names)} held, is no longer on the map.")
