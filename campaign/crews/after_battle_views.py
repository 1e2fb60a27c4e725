"""The after-battle page: a card for each Titan, and one button that settles them all."""

import json
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.actions import act_on, permit_for
from campaign.armoury.workshop import settle_workshop, workshop_context
from campaign.crews.dice import roll_for
from campaign.crews.records import battle_fought, service_record
from campaign.models import Member
from legions.honours.paperwork import Paperwork
from rules_core.campaign.crews.veterans import Outing, Veteran
from rules_core.campaign.events import Event
from rules_core.campaign.season import Season
from sitekit.fields import refilled
from sitekit.visits import render_page, request_key, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def after_battle(request: HttpRequest, campaign_id: UUID, fixture_id: int | None = None) -> HttpResponse:
    """With no fixture, it shows every Titan of the player's that has a question open."""
    actor = selectors.place_to_play(campaign_id, request.user)
    season, members = journal.season_now(actor.campaign), selectors.members_by_number(actor.campaign)
    if fixture_id is not None and fixture_id not in season.schedule.fixtures:
        raise Http404
    fixture = season.schedule.fixtures.get(fixture_id or 0)
    players = [members[number] for number in (fixture.members if fixture else members)]
    owner = _owner(request, actor, players)
    page: dict[str, Any] = {"campaign": actor.campaign, "member": actor, "owner": owner}
    if request.method == "POST":
        with show_refusal(page):
            return _settle(request, actor, owner, fixture_id)
    cards = [_card(request, season, owner, *titan) for titan in _titans(season, owner.number, fixture_id)]
    workshop = workshop_context(season, owner.number, actor.campaign.game, fixture=fixture_id, typed=request.POST)
    page |= workshop | {
        "others": [player for player in players if player != owner] if actor.organiser and fixture else [],
        "fixture": fixture,
        "cards": cards,
        "asks": bool(workshop) or any(card["fields"] for card in cards),
        "owed": season.owed(owner.number),
        "waiting": [
            each
            for each in ([fixture] if fixture else season.schedule.fixtures.values())
            if owner.number in each.members and each.proposal_of(each.team_of(owner.number))
        ],
    }
    return render_page(request, "campaign/crews/after_battle.html", page)


def _owner(request: HttpRequest, actor: Member, players: list[Member]) -> Member:
    asked = next((player for player in players if str(player.number) == request.GET.get("member")), None)
    owner = asked or (actor if actor in players else players[0])
    permit_for(actor, owner.number)
    return owner


def _titans(season: Season, member: int, fixture_id: int | None) -> list[tuple[Veteran, Outing | None]]:
    barracks = season.barracks
    if fixture_id is None:
        owing = (veteran for veteran in barracks.with_paperwork(member) if Paperwork(barracks, veteran).fields)
        return [(veteran, veteran.outings[-1] if veteran.outings else None) for veteran in owing]
    return [
        (each, outing)
        for each, outing in barracks.outings()
        if (each.member, outing.fixture.id) == (member, fixture_id)
    ]


def _card(
    request: HttpRequest, season: Season, owner: Member, veteran: Veteran, outing: Outing | None
) -> dict[str, Any]:
    paperwork = Paperwork(season.barracks, veteran)
    return {
        "record": service_record(season, veteran, owner.name),
        "sortie": battle_fought(season, outing) if outing else None,
        "fields": [refilled(field, request.POST) if request.POST else field for field in paperwork.fields],
        "narrowing": json.dumps(paperwork.narrowing),
        "rollable": paperwork.rollable,
        "anchor": _anchor(veteran.unit),
    }


def _anchor(unit: str) -> str:
    return f"titan-{unit.encode().hex()}"


def _proposals(actor: Member) -> set[int]:
    fixtures = journal.read_season(actor.campaign).schedule.fixtures.values()
    return {number for fixture in fixtures for number in fixture.proposals}


def _settle(request: HttpRequest, actor: Member, owner: Member, fixture_id: int | None) -> HttpResponse:
    def answers(season: Season) -> list[Event]:
        events: list[Event] = []
        for veteran, _ in _titans(season, owner.number, fixture_id):
            events += Paperwork(season.barracks, veteran).events(request.POST, len(season.events) + len(events) + 1)
        return events

    key, proposed = request_key(request), _proposals(actor)
    with transaction.atomic():
        saved = bool(act_on(actor=actor, compose=answers, key=key))
        saved |= settle_workshop(actor=actor, member=owner.number, data=request.POST, key=key)
    if unit := request.POST.get("roll"):
        if not (roll_for(actor=actor, member=owner.number, unit=unit) or saved):
            messages.info(request, "Nothing was rolled. For an escape, first say how the Titan was lost.")
            return redirect(request.get_full_path())
        return redirect(f"{request.get_full_path()}#{_anchor(unit)}")
    if saved and _proposals(actor) - proposed:
        messages.info(request, "Saved. A change to a settled result counts once your opponent accepts it.")
    elif saved:
        messages.success(request, "Saved.")
    else:
        messages.info(request, "There was nothing new to save.")
    return redirect(request.get_full_path())
