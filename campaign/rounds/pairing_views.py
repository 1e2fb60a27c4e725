"""Pairing a round. The draft travels in the form, so nothing is stored until it is published."""

import re
from collections.abc import Sequence
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_GET, require_POST

from campaign import journal, selectors
from campaign.missions.forms import RoundMissionForm
from campaign.models import Member
from campaign.rounds import services
from campaign.rounds.overview import gap_in_words
from rules_core.campaign.fixtures.events import Teams
from rules_core.campaign.fixtures.fixture import OPEN
from rules_core.campaign.fixtures.teams import MOST_A_SIDE
from rules_core.campaign.fixtures.wording import Names
from rules_core.campaign.rounds import pairings
from rules_core.campaign.rounds.tables import proposed_tables, table_notes
from rules_core.campaign.rounds.team_games import two_sides
from rules_core.campaign.season import Season
from rules_core.names import counted
from rules_core.refusal import Refusal
from sitekit.visits import player, render_page, request_key, show_refusal

_TEAM = r"[0-9]{1,6}(?:\.[0-9]{1,6})*"


@login_required
@require_GET
def pair(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    viewer = selectors.place_to_organise(campaign_id, request.user)
    form = RoundMissionForm(None, organiser=viewer, season=journal.season_now(viewer.campaign), number=number)
    return _page(request, viewer, number, request.GET, form)


def _page(request: HttpRequest, viewer: Member, number: int, taps: QueryDict, form: RoundMissionForm) -> HttpResponse:
    season, names = journal.read_season(viewer.campaign), selectors.names_in(viewer.campaign)
    try:
        services.check_pairable(season, number)
        draft, held = _edited(season, number, taps)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("campaign:organise", viewer.campaign.pk)
    seats = _seats(season, names)
    published = {fixture.teams: fixture for fixture in season.schedule.games_in(number)}
    proposed = proposed_tables(season, number, pairings.explained(season, number, draft))
    games = [
        {
            "teams": [[seats[member] for member in team] for team in paired.teams],
            "why": paired.why,
            "table": paired.table,
            "gap": gap_in_words(viewer.campaign, season, names, paired, published.get(paired.teams)),
        }
        for paired in proposed
    ]
    opening = number > season.schedule.round
    page = {
        "campaign": viewer.campaign,
        "member": viewer,
        "number": number,
        "limit": season.settings.limit_in(number),
        "games": games,
        "table_notes": table_notes(season, proposed, names),
        "by_sides": bool(two_sides(season, number)),
        "for_teams": len(season.members.present_in(number)),
        "most_in_a_battle": 2 * MOST_A_SIDE,
        "draft": _written(draft),
        "form": form,
        "away": [names[member] for member in season.members.away_in(number, season.members.active())],
        "held": held,
        "held_name": names.get(held),
        "unopposed": len(season.schedule.unopposed()) if opening else 0,
        "unplayed": sum(each.status in OPEN for each in season.schedule.fixtures.values()) if opening else 0,
    }
    return render_page(request, "campaign/rounds/pair.html", page)


@login_required
@require_POST
def open_round(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    viewer, actor = selectors.place_to_organise(campaign_id, request.user), player(request)
    campaign = viewer.campaign
    form = RoundMissionForm(request.POST, organiser=viewer, season=journal.season_now(campaign), number=number)
    if not form.is_valid():
        return _page(request, viewer, number, request.POST, form)
    with show_refusal(request):
        draft = _read(request.POST.get("draft", ""))
        if draft or not pairings.propose(journal.read_season(campaign), number):  # All who were paired may be away.
            services.pair_round(campaign=campaign, actor=actor, number=number, draft=draft, key=request_key(request))
        else:
            services.open_round(campaign=campaign, actor=actor, number=number)
        messages.success(request, f"Round {number} is {'published' if draft else 'open'}.")
        form.save(request_key(request))
    return redirect("campaign:organise", campaign_id)


def _seats(season: Season, names: Names) -> dict[int, dict[str, object]]:
    """By member: what their button says."""
    table = season.standings(names)
    begun = any(place.tally.played or place.tally.points for place in table)
    points = {place.player: counted(place.tally.points, "pt") for place in table if begun}
    return {
        number: {"number": number, "name": names[number], "detail": " · ".join(filter(None, details))}
        for number, player in season.members.items()
        for details in [(player.side, points.get(number, player.club if season.settings.clubs_apart else ""))]
    }


def _edited(season: Season, number: int, taps: QueryDict) -> tuple[list[Teams], int]:
    """The draft after the latest tap, and the player who waits to be swapped, or 0."""
    draft = _read(taps.get("draft", "")) or pairings.propose(season, number)
    drafted = {str(member): member for first, second in draft for member in first + second}
    for member in drafted.values():
        season.members.named(member)
    held, tapped = (drafted.get(taps.get(name, ""), 0) for name in ("held", "tap"))
    if held and tapped:
        return pairings.swapped(draft, held, tapped), 0
    return draft, tapped


def _written(draft: Sequence[Teams]) -> str:
    """As in `1-2 3.4-5.6 7-`: a game, a game of two a side, and a bye."""
    return " ".join("-".join(".".join(map(str, team)) for team in teams) for teams in draft)


def _read(written: str) -> list[Teams]:
    draft = []
    for game in written.split():
        if not re.fullmatch(f"{_TEAM}-(?:{_TEAM})?", game):
            raise Refusal("bad_draft", "Those pairings could not be read. Pair the round again.")
        first, second = (tuple(int(member) for member in team.split(".") if member) for team in game.split("-"))
        draft.append((first, second))
    return draft
