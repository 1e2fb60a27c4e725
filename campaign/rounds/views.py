"""The organiser's page."""

from typing import Any, Literal
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from campaign import journal, selectors
from campaign.actions import act
from campaign.dashboard.chat import chat_text
from campaign.dashboard.editions import edition_of
from campaign.models import Member
from campaign.rounds import services
from campaign.rounds.forms import AgreedGameForm
from campaign.rounds.overview import RoundOverview, note_gaps, overview_of
from rules_core.campaign.fixtures.wording import Names
from rules_core.campaign.rounds.pairings import movable_in
from rules_core.campaign.season import Season
from rules_core.campaign.war.outcomes import ending_of
from sitekit.visits import player, render_page, request_key, show_refusal

LINES_A_PAGE = 40


@login_required
@require_http_methods(["GET", "POST"])
def organise(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = selectors.place_to_organise(campaign_id, request.user)
    if request.method == "GET":
        if request.headers.get("Known-Edition") == edition_of(viewer.campaign):
            return HttpResponse(status=204)
        return organisers_page(request, viewer, {})
    season = journal.season_now(viewer.campaign)
    form = _agreed_game_form(request.POST, season, selectors.names_in(viewer.campaign))
    if form.is_valid():
        with show_refusal(form):
            act(actor=viewer, events=[form.pairing(season.schedule.round)], key=request_key(request))
            return redirect("campaign:organise", campaign_id)
    return organisers_page(request, viewer, {"form": form})


def _agreed_game_form(data: QueryDict | None, season: Season, names: Names) -> AgreedGameForm:
    players = season.players()
    return AgreedGameForm(data, names={number: names[number] for number in names if number in players})


def organisers_page(request: HttpRequest, viewer: Member, refused: dict[str, Any]) -> HttpResponse:
    """`refused` holds any of its forms that came back with errors."""
    campaign, edition = viewer.campaign, edition_of(viewer.campaign)
    season, names = journal.season_now(campaign), selectors.names_in(campaign)
    overview = overview_of(campaign, season, names, gaps=False)
    games = Paginator(overview.pairings, LINES_A_PAGE).get_page(request.GET.get("games"))
    note_gaps(campaign, season, names, () if season.settings.one_day else games)
    address = request.build_absolute_uri(campaign.get_absolute_url())
    step = _next_step(season, overview)
    final = season.standings(names) if overview.finished and not season.settings.at_war else []
    page = {
        "campaign": campaign,
        "member": viewer,
        "edition": edition,
        "overview": overview,
        "games": games,
        "rulings": Paginator(overview.flags, LINES_A_PAGE).get_page(request.GET.get("rulings")),
        "owed": Paginator(overview.owed, LINES_A_PAGE).get_page(request.GET.get("owed")),
        "chat": "" if games.has_other_pages() else chat_text(campaign, address=address),  # It lists every game.
        "form": _agreed_game_form(None, season, names),
        "season": season,
        "names": names,
        "by_challenge": season.settings.pairing == "challenges",
        "rounds": season.settings.rounds,
        "fixed": season.missions.get(overview.round),
        "step": step,
        "ready_to_finish": step == "finish" and not (overview.finished or overview.unplayed or overview.flags),
        "can_swap": len(movable_in(season, overview.round)) > 1,
        "war_ending": ending_of(season, names) if season.settings.at_war else "",
        "winners": [names[each.player] for each in final if each.rank == 1 and each.tally.played],
    }
    return render_page(request, "campaign/rounds/organise.html", page | refused)


def _next_step(season: Season, overview: RoundOverview) -> Literal["invite", "pair", "next", "finish"]:
    if len(season.members) == 1:
        return "invite"
    # Once a round has results, whoever sat it out is no reason to pair it again.
    under_way = any(game.outcome and game.status != "bye" for game in overview.pairings if game.round == overview.round)
    if overview.unpaired and season.settings.pairing != "challenges" and not under_way:
        return "pair"
    return "finish" if overview.round >= (season.settings.rounds or overview.round + 1) else "next"


@login_required
@require_POST
def finish(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = selectors.place_to_organise(campaign_id, request.user).campaign
    change = services.reopen if "reopen" in request.POST else services.finish
    change(campaign=campaign, actor=player(request))
    to_the_prizes = change is services.finish and journal.read_season(campaign).settings.one_day
    return redirect("campaign:prizes" if to_the_prizes else "campaign:organise", campaign_id)
