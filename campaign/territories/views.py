"""The map's page: who holds what, now or after an earlier round, with one territory open."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from campaign import journal, selectors
from campaign.actions import act
from campaign.models import Member
from campaign.territories import details
from campaign.territories.drawing import map_of, picture_or_404
from campaign.territories.forms import AwardForm
from rules_core.campaign.season import Season
from rules_core.campaign.territories.events import Staked
from sitekit.pictures import served
from sitekit.posts import number_in
from sitekit.visits import posted, render_page, request_key, show_refusal


@require_http_methods(["GET", "POST"])
def campaign_map(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """`?round=` steps back, and `?territory=` opens one."""
    campaign, viewer = selectors.campaign_to_watch(campaign_id, request.user)
    season, names = journal.season_now(campaign), selectors.names_in(campaign)
    if "fixture" in request.POST:
        return _stake(request, season, selectors.place_to_play(campaign_id, request.user))
    name = (request.POST or request.GET).get("territory", "")
    award = AwardForm(posted(request), season=season, names=names)
    if request.method == "POST":
        organiser = selectors.place_to_organise(campaign_id, request.user)
        if award.is_valid():
            with show_refusal(award):
                reason = award.cleaned_data["reason"]
                act(actor=organiser, events=[award.event(name)], key=request_key(request), reason=reason)
                return redirect(f"{request.path}?{urlencode({'territory': name})}#map")
    now, asked = season.schedule.round, number_in(request.GET, "round")
    shown = now if asked is None else min(asked, now)
    drawing = map_of(season, names, shown)
    page: dict[str, Any] = {"campaign": campaign, "member": viewer, "award": award, "map": drawing}
    if drawing:
        opened = next((each for each in drawing.regions if each.name == name), None)
        page |= {
            "shown": shown,
            "is_now": shown == now,
            "link": "?" if shown == now else f"?round={shown}&",
            "changes": details.about_round(season, names, shown),
            "listed": [(each, details.unusual_effects(season, each.name)) for each in drawing.regions],
            "economy": season.armoury.settings,
            "rules": season.territories.rules,
            "opened": opened,
            "about": opened and details.about_territory(season, names, name, viewer),
        }
    return render_page(request, "campaign/territories/territories.html", page)


def _stake(request: HttpRequest, season: Season, actor: Member) -> HttpResponse:
    with show_refusal(request):
        fixture = season.schedule.named(number_in(request.POST, "fixture") or 0)
        name = request.POST.get("territory", "").strip()
        speaker = actor.number if actor.number in fixture.members else fixture.members[0]
        stake = Staked(details.choices(season, fixture, actor).get(name, speaker), fixture.id, name or None)
        if stake.territory != season.territories.stakes.get(fixture.id):
            act(actor=actor, events=[stake], key=request_key(request))
        messages.success(request, f"{name or 'Nothing'} is at stake.")
    if (number := number_in(request.POST, "fixture")) in season.schedule.fixtures:
        return redirect("campaign:fixture", actor.campaign.pk, number)
    return redirect(request.path)


@require_safe
def picture(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
    return served(request, picture_or_404(campaign))
