"""The organiser's pages for settings and objectives."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.actions import act_on
from campaign.settings.forms import ObjectiveForm, SettingsForm
from campaign.settings.services import configure
from rules_core.campaign.season import Season
from rules_core.campaign.settings import ObjectivesSet, Scoring
from rules_core.documents import convert, to_json
from rules_core.missions.objectives import CampaignObjective
from sitekit.visits import posted, render_page, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def objectives(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = selectors.place_to_organise(campaign_id, request.user)
    removed = request.POST.get("remove")
    form = ObjectiveForm(request.POST if request.method == "POST" and removed is None else None)
    if removed is not None:
        act_on(actor=viewer, compose=lambda season: _without(season, removed))
        return redirect("campaign:objectives", campaign_id)
    if form.is_valid():
        with show_refusal(form):
            act_on(actor=viewer, compose=lambda season: _with(season, form.cleaned_data))
            return redirect("campaign:objectives", campaign_id)
    listed = journal.read_season(viewer.campaign).objectives
    page = {"campaign": viewer.campaign, "member": viewer, "form": form, "objectives": listed}
    return render_page(request, "campaign/settings/objectives.html", page)


def _with(season: Season, typed: dict[str, Any]) -> list[ObjectivesSet]:
    listed = [to_json(each) for each in (*season.objectives, CampaignObjective(**typed))]
    return [convert({"objectives": listed}, ObjectivesSet, "The list of objectives")]


def _without(season: Season, name: str) -> list[ObjectivesSet]:
    kept = tuple(each for each in season.objectives if each.name != name)
    return [ObjectivesSet(kept)] if kept != season.objectives else []


@login_required
@require_http_methods(["GET", "POST"])
def settings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = selectors.place_to_organise(campaign_id, request.user)
    campaign = viewer.campaign
    form = SettingsForm(
        posted(request),
        current=journal.read_season(campaign).settings,
        name=campaign.name,
        public=campaign.public,
    )
    if form.is_valid():
        typed = form.cleaned_data
        configure(actor=viewer, name=typed["name"], public=typed["public"], settings=form.settings())
        messages.success(request, "Settings saved.")
        return redirect("campaign:settings", campaign_id)
    address = request.build_absolute_uri(campaign.get_absolute_url())
    page = {"campaign": campaign, "member": viewer, "form": form, "address": address, "house": Scoring()}
    return render_page(request, "campaign/settings/settings.html", page)
