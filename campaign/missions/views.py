"""A round's mission: its card for everyone, and the organiser's form."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign import journal, selectors
from campaign.missions.forms import RoundMissionForm
from campaign.models import Campaign, Member
from rules_core.campaign.events import LAST_ROUND
from rules_core.campaign.season import Season
from sitekit.visits import render_page, request_key, show_refusal

ROUNDS_AHEAD = 12  # That are listed, beyond the last with a mission.


@require_safe
def mission(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    season, form = journal.read_season(campaign), None
    if member and member.organiser and not season.schedule.finished:
        form = RoundMissionForm(None, organiser=member, season=season, number=number)
    return _page(request, campaign, member, season, number, form)


@login_required
@require_POST
def set_mission(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    organiser = selectors.place_to_organise(campaign_id, request.user)
    campaign, season = organiser.campaign, journal.read_season(organiser.campaign)
    form = RoundMissionForm(request.POST, organiser=organiser, season=season, number=number)
    if form.is_valid():
        with show_refusal(form):
            form.save(request_key(request))
            now = journal.read_season(campaign).missions.get(number)
            outcome = f"is {now.mission.name}" if now else "is left to the players"
            messages.success(request, f"The mission for round {number} {outcome}.")
            return redirect("campaign:mission", campaign_id, number)
    # The form is sent again against the mission that this page will show.
    form.data = request.POST.copy()
    form.data["replaces"] = str(form.now.event) if form.now else ""
    return _page(request, campaign, organiser, season, number, form)


def _page(
    request: HttpRequest,
    campaign: Campaign,
    member: Member | None,
    season: Season,
    number: int,
    form: RoundMissionForm | None,
) -> HttpResponse:
    if not 1 <= number <= LAST_ROUND:
        raise Http404
    page: dict[str, Any] = {
        "campaign": campaign,
        "member": member,
        "number": number,
        "fixed": season.missions.get(number),
        "form": form,
        "begun": sum(fixture.battle is not None for fixture in season.schedule.games_in(number)),
        "rounds": [(each, season.missions.get(each)) for each in _rounds_listed(season, planning=form is not None)],
    }
    return render_page(request, "campaign/missions/mission.html", page)


def _rounds_listed(season: Season, *, planning: bool) -> list[int]:
    """An organiser also gets the rounds to come, or the next one where the campaign has no set end."""
    reached = max((season.schedule.round, *season.missions))
    last = min(season.settings.rounds or reached + 1, reached + ROUNDS_AHEAD, LAST_ROUND) if planning else 0
    return sorted({*season.missions, *range(1, max(last, season.schedule.round) + 1)})
