"""What the buttons of the day do. Each leads back to the page that it was on."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign import journal, selectors
from campaign.actions import act
from campaign.event_day import services
from campaign.event_day.forms import ScoresForm
from campaign.members.forms import NamesForm
from campaign.models import Member
from campaign.rounds.views import organisers_page
from rules_core.campaign.awards.events import VotingOpened
from rules_core.campaign.fixtures.wording import outcome_of, title_of
from rules_core.names import counted
from sitekit.posts import number_in, numbers_in
from sitekit.visits import request_key, show_refusal

MOST_TOLD = 4  # Of the results or pairings that one tap made, how many its message spells out.


@login_required
@require_POST
def check_in(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """A player's own."""
    actor = selectors.place_to_play(campaign_id, request.user)
    with show_refusal(request):
        services.check_in(actor=actor, members=[actor.number])
        messages.success(request, "You are checked in.")
    return redirect(actor.campaign)


@login_required
@require_POST
def run_day(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = selectors.place_to_organise(campaign_id, request.user)
    action, key, ticked = request.POST.get("action", ""), request_key(request), numbers_in(request.POST, "member")
    if action == "scores":
        return _take_scores(request, actor)
    if action in ("add", "add-here", "add-late"):
        return _take_names(request, actor, action)
    with show_refusal(request):
        match action:
            case "here" | "not-here":
                services.check_in(actor=actor, members=ticked, here=action == "here")
            case "all-here":
                services.check_in(actor=actor, members=numbers_in(request.POST, "listed"))
            case "pair":
                services.pair(actor=actor, number=number_in(request.POST, "round") or 0, key=key)
            case "vote":
                act(actor=actor, events=[VotingOpened()], key=key)
                messages.success(request, "The vote is open, on each player’s dashboard.")
            case "seat":
                services.seat(actor=actor, members=ticked, key=key)
                _tell_seats(request, actor, ticked)
            case "forfeit" | "bye" | "game" if leaver := number_in(request.POST, "member"):
                games = journal.season_now(actor.campaign).schedule.open_games_of(leaver)
                services.drop_out(actor=actor, member=leaver, opponent_gets=action, key=key)
                messages.success(request, f"{selectors.names_in(actor.campaign)[leaver]} has dropped out.")
                _tell_seats(request, actor, {each for game in games for each in game.members} - {leaver})
            case _:
                messages.error(request, "Nothing was done. Choose a player, and try again.")
    return redirect("campaign:organise", campaign_id)


def _take_names(request: HttpRequest, actor: Member, action: str) -> HttpResponse:
    form = NamesForm(request.POST, sides=())
    if form.is_valid():
        with show_refusal(form, "names"):
            members = services.add_players(actor=actor, lines=form.cleaned_data["names"].splitlines())
            if action == "add-here":
                services.check_in(actor=actor, members=members)
            if action == "add-late":
                services.seat(actor=actor, members=members, key=request_key(request))
                _tell_seats(request, actor, set(members))
            return redirect("campaign:organise", actor.campaign_id)
    return organisers_page(request, actor, {"names_form": form})


def _take_scores(request: HttpRequest, actor: Member) -> HttpResponse:
    """Each game is saved by itself, so a slip at one table loses nothing typed for another."""
    saved, refused, key = [], {}, request_key(request)
    for fixture in sorted(numbers_in(request.POST, "fixture")):
        form = ScoresForm(request.POST, prefix=str(fixture))
        if not (form["first"].data or form["second"].data):
            continue
        if form.is_valid():
            typed = form.cleaned_data
            result = services.TypedResult(fixture, typed["version"], (typed["first"], typed["second"]))
            with show_refusal(form):
                services.settle(actor=actor, result=result, key=key)
                saved.append(fixture)
        if form.errors:
            refused[fixture] = form
    schedule, names = journal.read_season(actor.campaign).schedule, selectors.names_in(actor.campaign)
    if len(saved) > MOST_TOLD:
        messages.success(request, f"{counted(len(saved), 'result')} saved.")
    elif saved:
        messages.success(request, " ".join(f"{outcome_of(schedule.named(each), names)}." for each in saved))
    for gone in refused.keys() - schedule.fixtures.keys():
        messages.error(request, f"Pairing {gone} has been changed since you saw it, so its scores were not saved.")
    if refused:
        response = organisers_page(request, actor, {"refused_scores": refused})
        response.status_code = 400
        return response
    return redirect("campaign:organise", actor.campaign_id)


def _tell_seats(request: HttpRequest, actor: Member, members: set[int]) -> None:
    """So that the organiser can send them straight to a table."""
    schedule, names = journal.read_season(actor.campaign).schedule, selectors.names_in(actor.campaign)
    games = [game for game in schedule.games_in(schedule.round) if members.intersection(game.members)]
    if members and not games:
        messages.success(request, "They will be paired in the next round.")
    for game in games[:MOST_TOLD]:
        table = f"Table {game.table}: " if game.table else ""
        messages.success(request, f"{outcome_of(game, names)}." if game.begun else f"{table}{title_of(game, names)}.")
