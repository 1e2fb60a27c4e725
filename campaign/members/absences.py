"""Saying that a player is away for a round, and what pages show of it."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaign import journal, selectors
from campaign.actions import act_on, permit_for
from rules_core.campaign.events import LAST_ROUND, Event
from rules_core.campaign.fixtures.absences import paired_though_away, rounds_to_come
from rules_core.campaign.members.events import Away, Present
from rules_core.campaign.season import Season
from sitekit.posts import number_in
from sitekit.visits import request_key, show_refusal

ROUNDS_OFFERED = 12


def rounds_offered(season: Season, member: int) -> list[tuple[int, bool]]:
    """The next rounds, each with whether the member is away. One in which they have had their game is left out."""
    schedule, away = season.schedule, season.members[member].away
    coming = rounds_to_come(schedule, season.settings)
    planned = {number for number in coming[:ROUNDS_OFFERED] if number <= (season.settings.rounds or number)}
    games = (each for each in schedule.games_in(schedule.round) if member in each.members and not each.paired.extra)
    if any(each.begun and not each.untouched for each in games):
        planned.discard(schedule.round)
    return [(number, number in away) for number in sorted(planned | {each for each in away if each in coming})]


@login_required
@require_POST
def mark_away(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    actor = selectors.place_to_play(campaign_id, request.user)
    permit_for(actor, number)
    place, away = get_object_or_404(actor.campaign.members, number=number), "away" in request.POST
    round_number = number_in(request.POST, "away" if away else "present") or 0
    if not 1 <= round_number <= LAST_ROUND:
        raise BadRequest("No round was named.")

    def change(season: Season) -> list[Event]:
        known = away == (round_number in season.members[number].away)
        return [] if known else [(Away if away else Present)(number, round_number)]

    with show_refusal(request):
        act_on(actor=actor, compose=change, key=request_key(request))
        season, who = journal.read_season(actor.campaign), "You are" if place == actor else f"{place} is"
        said = f"{who} {'away for' if away else 'playing in'} round {round_number}."
        clashes = paired_though_away(season.members, season.schedule)
        if away and any(number in each.members and each.round == round_number for each in clashes):
            if actor.organiser:
                messages.warning(request, f"{said} That round is paired already, so its pairings need mending.")
                return redirect("campaign:organise", campaign_id)
            said += " It is paired already, so the organiser has been asked to mend that."
        messages.success(request, said)
    return redirect("campaign:player", campaign_id, number)
