"""The map: who holds what, and what is at stake."""

import secrets
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.actions import act_on
from campaign.models import Member
from campaign.territories.map import map_of
from rules_core.campaign.fixtures.fixture import UNBEGUN
from rules_core.campaign.fixtures.wording import title_of
from rules_core.campaign.season import Season
from rules_core.campaign.territories.events import Ceded, Staked
from rules_core.forms import Field, Option
from rules_core.refusal import Refusal
from sitekit.fields import read_field

FIXTURE = Field(name="fixture", label="Pairing", kind="number")
TERRITORY = Field(name="territory", label="Territory", kind="text")
HOLDER = Field(name="holder", label="Holder", kind="number")


@require_http_methods(["GET", "POST"])
def campaign_map(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, viewer = selectors.campaign_to_watch(campaign_id, request.user)
    refusal = None
    if request.method == "POST":
        actor, data = selectors.place_to_play(campaign_id, request.user), request.POST
        try:
            reason = data.get("reason", "")
            act_on(actor=actor, compose=lambda now: [_event(now, actor, data)], key=data.get("key"), reason=reason)
        except Refusal as refused:
            refusal = refused
        else:
            messages.success(request, "The map is up to date.")
            return redirect(request.path)
    season = journal.season_now(campaign)
    names = selectors.names_in(campaign)
    context = {
        "campaign": campaign,
        "member": viewer,
        "map": map_of(season, names),
        "economy": season.armoury.settings,
        "stakes": _stakes(season, viewer, names) if viewer else [],
        "names": names,
        "typed": request.POST,
        "refusal": refusal,
        "key": secrets.token_hex(),
    }
    return render(request, "campaign/territories/territories.html", context, status=400 if refusal else 200)


def _stakes(season: Season, viewer: Member, names: dict[int, str]) -> list[tuple[int, Field]]:
    """A field for each open pairing whose stake the viewer may name."""
    territories, fixtures = season.territories, season.schedule.fixtures

    def option(name: str) -> Option:
        return Option(name, name, names.get(territories.holders.get(name, 0), "unclaimed"))

    return [
        (
            fixture.id,
            Field(
                name=TERRITORY.name,
                label=title_of(fixture, names),
                value=territories.stakes.get(fixture.id, ""),
                options=(Option("", "Nothing at stake"), *map(option, territories.open_to(fixture, fixtures))),
            ),
        )
        for fixture in fixtures.values()
        if fixture.status in UNBEGUN and (viewer.organiser or viewer.number in fixture.members)
    ]


def _event(season: Season, actor: Member, data: QueryDict) -> Staked | Ceded:
    territory, holder = str(read_field(TERRITORY, data) or ""), read_field(HOLDER, data)
    if isinstance(number := read_field(FIXTURE, data), int):
        players = season.schedule.named(number).members
        return Staked(actor.number if actor.number in players else players[0], number, territory or None)
    return Ceded(territory, holder if isinstance(holder, int) else None)
