"""The page for sending a challenge, and the buttons that answer one."""

import secrets
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from campaign import journal, selectors
from campaign.challenges import services
from campaign.fixtures.detail import fixture_detail
from campaign.fixtures.lineup_choices import lineup_choice
from campaign.models import Member
from rules_core.forms import Field, Option
from rules_core.refusal import Refusal
from sitekit.fields import read_field, refilled
from sitekit.posts import key_of


@login_required
@require_http_methods(["GET", "POST"])
def challenge(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member, data = selectors.place_to_play(campaign_id, request.user), request.POST
    campaign, season = member.campaign, journal.season_now(member.campaign)
    if member.force is None:
        return redirect("campaign:enter_force", campaign.pk)
    names = selectors.names_in(campaign)
    rivals = tuple(
        Option(str(number), name, (player.force or {}).get("name", ""))
        for number, name in names.items()
        if number != member.number and (player := season.members.get(number)) and player.active
    )
    only = rivals[0].value if len(rivals) == 1 else None
    opponent = Field(name="opponent", label="Opponent", options=rivals, required=True, value=only)
    refusal = None
    if request.method == "POST":
        try:
            rival = int(str(read_field(opponent, data)))
            fixture_id = services.offer(actor=member, opponent=rival, units=_ticked(data, member), key=key_of(data))
        except Refusal as refused:
            refusal, opponent = refused, refilled(opponent, data)
        else:
            return redirect("campaign:fixture", campaign.pk, fixture_id)
    context = {
        "campaign": campaign,
        "member": member,
        "field": opponent,
        "choice": lineup_choice(season, None, member, _ticked(data, member), member),
        "limit": season.settings.limit_in(season.schedule.round),
        "finished": season.schedule.finished,
        "withdrawn": not season.members[member.number].active,
        "key": secrets.token_hex(16),
        "refusal": refusal,
    }
    return render(request, "campaign/challenges/challenge.html", context, status=400 if refusal else 200)


@login_required
@require_POST
def answer(request: HttpRequest, campaign_id: UUID, fixture_id: int) -> HttpResponse:
    actor, data = selectors.place_to_play(campaign_id, request.user), request.POST
    detail = fixture_detail(actor.campaign, fixture_id)
    if detail.speaker(actor) is None:
        raise PermissionDenied("Only this challenge’s players and the organisers may answer it.")
    try:
        if detail.fixture.status != "offered":
            messages.info(request, "This challenge has had its answer already.")
        elif data.get("do") == "accept":
            units = _ticked(data, services.answerer(detail, actor) or actor) if detail.unbegun else None
            services.accept(actor=actor, detail=detail, units=units, key=key_of(data))
            messages.success(request, "The challenge is accepted.")
        elif data.get("do") == "decline":
            services.decline(actor=actor, detail=detail, key=key_of(data))
            messages.success(request, "The challenge is called off.")
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("campaign:fixture", campaign_id, fixture_id)


def _ticked(data: QueryDict, member: Member) -> list[str] | None:
    return data.getlist(f"march-{member.number}") if str(member.number) in data.getlist("chosen") else None
