"""The map: who holds what, and what is at stake."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.actions import act
from campaign.models import Member
from campaign.territories.forms import AwardForm, StakeForm
from campaign.territories.map import map_of
from rules_core.campaign.fixtures.fixture import UNBEGUN
from rules_core.campaign.season import Season
from rules_core.campaign.territories.events import Ceded, Staked
from sitekit.posts import number_in
from sitekit.visits import posted, render_page, request_key, show_refusal


@require_http_methods(["GET", "POST"])
def campaign_map(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, viewer = selectors.campaign_to_watch(campaign_id, request.user)
    season, names = journal.season_now(campaign), selectors.names_in(campaign)
    staking = "fixture" in request.POST
    award = AwardForm(None if staking else posted(request), season=season, names=names)
    page: dict[str, Any] = {"campaign": campaign, "member": viewer, "award": award}
    if request.method == "POST":
        actor = (selectors.place_to_play if staking else selectors.place_to_organise)(campaign_id, request.user)
        if staking or award.is_valid():
            with show_refusal(page):
                typed = {} if staking else award.cleaned_data
                event = _stake(request, season, actor) if staking else Ceded(typed["territory"], typed["holder"])
                act(actor=actor, events=[event], key=request_key(request), reason=typed.get("reason", ""))
                messages.success(request, "The map is up to date.")
                return redirect(request.path)
    stakes = [
        StakeForm(fixture, season, names)
        for fixture in season.schedule.fixtures.values()
        if viewer and fixture.status in UNBEGUN and (viewer.organiser or viewer.number in fixture.members)
    ]
    page |= {"map": map_of(season, names), "economy": season.armoury.settings, "stakes": stakes}
    return render_page(request, "campaign/territories/territories.html", page)


def _stake(request: HttpRequest, season: Season, actor: Member) -> Staked:
    """An organiser who is not in the fixture stakes for its first player."""
    fixture = season.schedule.named(number_in(request.POST, "fixture") or 0)
    member = actor.number if actor.number in fixture.members else fixture.members[0]
    return Staked(member, fixture.id, request.POST.get("territory", "").strip() or None)
