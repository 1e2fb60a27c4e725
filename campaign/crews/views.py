"""The crews, each Titan's service record and the roll of honour."""

import secrets
from typing import cast
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaign import journal, selectors
from campaign.actions import act
from campaign.crews import portraits, records
from campaign.crews.forms import read_rules, rows_of
from campaign.models import Member
from legions.showcase.pictures import served, uploaded
from rules_core.campaign.crews.events import CrewRuled, CrewRulesSet, ExperienceAwarded
from rules_core.campaign.crews.memorials import remembered
from rules_core.campaign.crews.veterans import Veteran
from rules_core.forms import Field
from rules_core.refusal import Refusal
from sitekit.fields import read_field, refilled

FALLEN_A_PAGE = 30
MOST_AWARD = 99_999
AWARD = Field(name="experience", label="Experience", kind="number", required=True, hint="Negative takes it away.")
REASON = Field(name="reason", label="Reason, which the club can read", kind="text")
FLAG = Field(name="flag", label="Flag", kind="number", required=True)


@require_safe
def crews(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    barracks = journal.season_now(campaign).barracks
    context = {
        "campaign": campaign,
        "member": member,
        "crews": selectors.crews_of(campaign),
        "owed": barracks.owed(member.number) if member else [],
        "flags": barracks.flags(),
    }
    return render(request, "campaign/crews/crews.html", context)


@require_safe
def fallen(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    season = journal.season_now(campaign)
    lost = records.fallen(campaign, season, selectors.names_in(campaign))
    page = Paginator(lost, FALLEN_A_PAGE).get_page(request.GET.get("page"))
    context = {"campaign": campaign, "member": member, "page": page}
    return render(request, "campaign/crews/fallen.html", context)


@require_http_methods(["GET", "POST"])
def titan(request: HttpRequest, campaign_id: UUID, number: int, unit: str) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    season, refusal = journal.season_now(campaign), None
    veteran = records.veteran_or_404(season.barracks, number, unit, request.GET.get("life"))
    owner = campaign.members.get(number=number)
    if request.method == "POST":
        try:
            _amend(request, selectors.place_to_play(campaign_id, request.user), veteran)
        except Refusal as refused:
            refusal = refused
        else:
            messages.success(request, "Saved.")
            return redirect(request.get_full_path())
    appearance, lives = portraits.appearance_of(campaign, veteran), records.lives_of_unit(season.barracks, number, unit)
    context = {
        "campaign": campaign,
        "member": member,
        "record": records.service_record(season, veteran, owner.name, appearance),
        "career": remembered(veteran) if veteran.closed else veteran.career,
        "colours": appearance.colours,
        "own_titan": appearance.titan
        if appearance.titan and appearance.titan.legion.owner_id == request.user.pk
        else None,
        "other_lives": [each for each in lives if each.life != veteran.life],
        "keeper": member and (member.organiser or member == owner),
        "award": [refilled(field, request.POST) for field in (AWARD, REASON)],
        "reason": refilled(REASON, request.POST),
        "key": secrets.token_hex(),
        "refusal": refusal,
    }
    return render(request, "campaign/crews/titan.html", context, status=400 if refusal else 200)


def _amend(request: HttpRequest, actor: Member, veteran: Veteran) -> None:
    number, unit = veteran.member, veteran.unit
    data, key, reason = request.POST, request.POST.get("key"), request.POST.get("reason", "")
    if "flag" in data:
        ruling = CrewRuled(number, unit, cast(int, read_field(FLAG, data)), keep="keep" in data)
        act(actor=actor, events=[ruling], key=key, reason=reason)
    elif "experience" in data:
        if abs(amount := cast(int, read_field(AWARD, data))) > MOST_AWARD:
            raise Refusal("too_large", f"Award at most {MOST_AWARD:,} experience.")
        act(actor=actor, events=[ExperienceAwarded(number, unit, amount)], key=key, reason=reason)
    else:
        portraits.set_picture(actor=actor, veteran=veteran, upload=None if "remove" in data else uploaded(request))


@require_safe
def picture(request: HttpRequest, campaign_id: UUID, number: int, unit: str) -> HttpResponse:
    campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
    veteran = records.veteran_or_404(journal.read_season(campaign).barracks, number, unit, request.GET.get("life"))
    return served(request, portraits.jpeg_or_404(campaign, veteran))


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
