"""A player's armoury: its ledger, its repairs and an organiser's grants."""

import secrets
from typing import Any
from uuid import UUID

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.actions import act, permit_for
from campaign.armoury.forms import EconomyForm
from campaign.armoury.workshop import settle_workshop, workshop_context
from campaign.models import Campaign, Member
from rules_core.campaign.armoury.events import EconomySet, Granted, OverspendKept
from rules_core.campaign.events import Retracted
from rules_core.campaign.season import Season
from rules_core.forms import Field
from rules_core.refusal import Refusal
from sitekit.fields import read_field, refilled
from sitekit.visits import posted

AMOUNT = Field(name="amount", label="Points", kind="number", required=True, hint="Negative to take points away.")
REASON = Field(name="reason", label="Reason", kind="text", required=True, hint="Everyone can read it.")
KEEP = Field(name="keep", label="Purchase", kind="number")
REMOVE = Field(name="remove", label="Purchase", kind="number")
LARGEST_GRANT = 99_999


@require_http_methods(["GET", "POST"])
def armoury(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """`?member=` chooses whose, by number."""
    campaign, viewer = selectors.campaign_to_watch(campaign_id, request.user)
    members = {str(number): each for number, each in selectors.members_by_number(campaign).items()}
    owner = members.get(request.GET.get("member") or str(viewer.number if viewer else 1))
    if owner is None:
        raise Http404
    journal.score_waiting_battles(campaign)
    refusal, typed = None, None
    if request.method == "POST":
        try:
            done = _act(selectors.place_to_play(campaign_id, request.user), owner.number, request.POST)
        except Refusal as refused:
            refusal, typed = refused, request.POST
        else:
            messages.info(request, "The armoury is up to date." if done else "There was nothing new to record.")
            return redirect(f"{request.path}?member={owner.number}")
    season, reasons = journal.read_season(campaign), journal.reasons_of(campaign, viewer)
    store, granting = season.armoury.stores[owner.number], typed if typed and "grant" in typed else None
    context: dict[str, Any] = {
        "campaign": campaign,
        "member": viewer,
        "owner": owner,
        "may_spend": viewer and (viewer.organiser or viewer == owner),
        "economy": season.armoury.settings,
        "store": store,
        "ledger": [(line, "" if line.fixture else reasons.get(line.event, "")) for line in reversed(store.lines)],
        "flags": [flag for flag in season.armoury.flags() if flag.member == owner.number],
        "balances": [(each, season.armoury.balance(each.number)) for each in members.values()],
        "grant": [refilled(field, granting) if granting else field for field in (AMOUNT, REASON)],
        "refusal": refusal,
        "key": secrets.token_hex(),
    }
    context |= workshop_context(season, owner.number, campaign.game, typed=None if granting else typed)
    return render(request, "campaign/armoury/armoury.html", context, status=400 if refusal else 200)


def _act(actor: Member, member: int, data: QueryDict) -> bool:
    permit_for(actor, member)
    key = data.get("key")
    if "grant" in data:
        amount, reason = read_field(AMOUNT, data), str(read_field(REASON, data))
        if not isinstance(amount, int) or abs(amount) > LARGEST_GRANT:
            raise Refusal("too_large", f"A grant can be {LARGEST_GRANT:,} points at most. Check the amount.")
        return bool(act(actor=actor, events=[Granted(member, amount)], key=key, reason=reason))
    if isinstance(event := read_field(KEEP, data), int):
        return bool(act(actor=actor, events=[OverspendKept(event)], key=key))
    if isinstance(event := read_field(REMOVE, data), int):
        return bool(act(actor=actor, events=[Retracted((event,))], key=key))
    return settle_workshop(actor=actor, member=member, data=data, key=key)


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
