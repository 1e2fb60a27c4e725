"""The organiser's editor: one territory at a time, the map's rules, and what it is drawn on."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST
from msgspec.structs import asdict

from campaign import journal, selectors
from campaign.actions import act, act_on
from campaign.territories import services
from campaign.territories.drawing import map_of
from campaign.territories.forms import RulesForm, TerritoryForm
from rules_core.campaign.events import Event
from rules_core.campaign.season import Season
from rules_core.campaign.territories.events import MapRulesSet, TerritoryRemoved
from rules_core.campaign.territories.map import check_map
from sitekit.lanes import FILES, in_lane
from sitekit.pictures import ACCEPTED, uploaded
from sitekit.visits import render_page, request_key, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def edit_map(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """`?territory=` chooses the one to change. Without it, the form adds one."""
    member = selectors.place_to_organise(campaign_id, request.user)
    campaign, wish, key = member.campaign, request.POST.get("do"), request_key(request)
    season, name = journal.season_now(campaign), request.GET.get("territory")
    if (drawing := map_of(season, selectors.names_in(campaign))) is None:
        return redirect("campaign:map", campaign.pk)
    opened, done = next((each for each in drawing.regions if each.name == name), None), redirect(f"{request.path}#map")
    if name and not opened:
        messages.info(request, "That territory has been renamed or removed.")
        return done
    form = TerritoryForm(request.POST if wish == "save" else None, season=season, territory=name or None)
    rules = RulesForm(request.POST if wish == "rules" else None, initial=asdict(season.territories.rules))
    page: dict[str, Any] = {"campaign": campaign, "member": member, "form": form, "rules": rules}
    if form.is_valid():
        with show_refusal(form, "name"):
            act_on(actor=member, compose=lambda now: _saved(form, now), key=key)
            return done
    with show_refusal(page):
        if rules.is_valid():
            act(actor=member, events=[MapRulesSet(**rules.cleaned_data)], key=key)
            messages.success(request, "Saved. These rules hold from now on.")
            return redirect(request.path)
        if wish == "remove" and name:
            act(actor=member, events=[TerritoryRemoved(name)], key=key)
            messages.success(request, f"{name} is off the map. You can undo that in History.")
            return redirect(request.path)
        if wish == "draw":
            act(actor=member, events=[services.another_land()], key=key)
            return done
        if wish == "unpicture":
            services.remove_picture(actor=member, key=key)
            return done
    page |= {"map": drawing, "opened": opened, "accepted": ACCEPTED, "has_sides": bool(season.settings.sides)}
    return render_page(request, "campaign/territories/editor.html", page)


def _saved(form: TerritoryForm, season: Season) -> list[Event]:
    if form.territory is None:  # Placing a name that the map has would move that territory.
        check_map((), (*season.territories.names, form.cleaned_data["name"]), {})
    return list(form.events())


@in_lane(FILES)
@login_required
@require_POST
def upload_picture(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    member = selectors.place_to_organise(campaign_id, request.user)
    with show_refusal(request):
        services.use_picture(actor=member, upload=uploaded(request), key=request_key(request))
        messages.success(request, "That is the map now. Tap a territory, then the spot where it belongs.")
    return redirect("campaign:edit_map", campaign_id)
