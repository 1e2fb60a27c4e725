"""The page on which an organiser makes a battle between two teams, or changes any pairing that has not begun."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.actions import act
from campaign.fixtures.detail import fixture_detail
from campaign.models import Member
from campaign.rounds import services
from campaign.rounds.team_forms import TeamsForm
from rules_core.campaign.fixtures.events import Paired, Rearranged
from rules_core.campaign.fixtures.schedule import check_unbegun
from rules_core.campaign.fixtures.teams import MOST_A_SIDE
from rules_core.campaign.rounds.pairings import movable_in
from rules_core.campaign.rounds.team_games import everyone
from rules_core.refusal import Refusal
from sitekit.visits import player, posted, render_page, request_key, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def team_game(request: HttpRequest, campaign_id: UUID, number: int) -> HttpResponse:
    viewer = selectors.place_to_organise(campaign_id, request.user)
    campaign = viewer.campaign
    season = journal.season_now(campaign)
    try:
        services.check_pairable(season, number)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect("campaign:organise", campaign_id)
    draft = Paired(number, everyone(season, number) if "everyone" in request.GET else ((), ()))
    form = TeamsForm(posted(request), season=season, names=selectors.names_in(campaign), draft=draft)
    if form.is_valid():
        with show_refusal(form):
            services.pair_teams(
                campaign=campaign, actor=player(request), paired=form.pairing(), key=request_key(request)
            )
            messages.success(request, f"The battle is published in round {number}.")
            return redirect("campaign:organise", campaign_id)
    opening = number > season.schedule.round
    return _page(
        request,
        viewer,
        form,
        replaces=bool(movable_in(season, number)),
        has_games=bool(season.schedule.games_in(number)),
        unopposed=len(season.schedule.unopposed()) if opening else 0,
    )


@login_required
@require_http_methods(["GET", "POST"])
def rearrange(request: HttpRequest, campaign_id: UUID, fixture_id: int) -> HttpResponse:
    viewer = selectors.place_to_organise(campaign_id, request.user)
    detail, back = fixture_detail(viewer.campaign, fixture_id), redirect("campaign:fixture", campaign_id, fixture_id)
    try:
        check_unbegun(detail.fixture)
    except Refusal:
        messages.error(request, "This pairing has begun, so its teams, name and limit can no longer change.")
        return back
    names = selectors.names_in(viewer.campaign)
    form = TeamsForm(posted(request), season=detail.season, names=names, draft=detail.fixture.paired)
    if form.is_valid():
        with show_refusal(form):
            new = form.pairing()
            if form.has_changed() or new.teams != detail.fixture.teams:
                change = Rearranged(fixture_id, new.teams, new.name, new.limit, new.limit_for)
                act(actor=viewer, events=[change], key=request_key(request))
            return back
    return _page(request, viewer, form, title=detail.title)


def _page(request: HttpRequest, viewer: Member, form: TeamsForm, **more: object) -> HttpResponse:
    page = {"campaign": viewer.campaign, "member": viewer, "form": form, "most": MOST_A_SIDE}
    season = journal.read_season(viewer.campaign)
    if season.settings.at_war:
        page["weight"] = next((each.weight for each in season.story_chapters() if each.has(form.draft.round)), 1)
    return render_page(request, "campaign/rounds/teams.html", page | more)
