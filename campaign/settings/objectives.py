"""The page for a campaign's own objectives, which are edited as a mission's are."""

import hashlib
from collections.abc import Iterator, Sequence
from uuid import UUID

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from campaign import journal, selectors
from campaign.actions import act_on
from campaign.models import Member
from catalogues.missions.editor import is_save, rows_shown
from catalogues.missions.forms import ObjectiveForm, typed_objective
from catalogues.missions.parts import Part
from rules_core.campaign.season import Season
from rules_core.campaign.settings import ObjectivesSet
from rules_core.documents import convert, to_json
from rules_core.missions.checks import BadMission, check_objectives
from rules_core.missions.objectives import MAX_OBJECTIVES, MEASURES, CampaignObjective, Measure
from rules_core.names import listed
from rules_core.refusal import Refusal
from sitekit.visits import render_page, show_refusal


class CampaignObjectiveForm(ObjectiveForm):
    def measures(self) -> tuple[Measure, ...]:
        """A campaign's log knows no game, so it takes only those that every game can count."""
        return tuple(MEASURES)


class ObjectivesForm(Part):
    lists = {"objectives": (CampaignObjectiveForm, MAX_OBJECTIVES)}

    def check(self) -> None:
        try:
            check_objectives(self.values_of("objectives"))
        except BadMission as refusal:
            for fault in refusal.faults:
                self.blame(fault)

    @property
    def event(self) -> ObjectivesSet:
        typed = [to_json(each) for each in self.values_of("objectives")]
        return convert({"objectives": typed}, ObjectivesSet, "The list of objectives")


@login_required
@require_http_methods(["GET", "POST"])
def objectives(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The form carries a digest of the list that it was opened on, so that it overwrites no change unseen."""
    viewer, saving = selectors.place_to_organise(campaign_id, request.user), is_save(request)
    campaign, held = viewer.campaign, journal.read_season(viewer.campaign).objectives
    if request.method == "POST":
        typed, seen = ObjectivesForm.typed_in(request.POST, tidy=saving), request.POST.get("seen", "")
    else:
        typed, seen = {"objectives": [typed_objective(each) for each in held]}, _digest(held)
    form = ObjectivesForm(typed, campaign.game)
    page = {"campaign": campaign, "member": viewer, "form": form, "game": campaign.game, "seen": seen}
    if not saving:
        form.hide_faults()
    else:
        form.check()
        with show_refusal(page):
            if form.faulty:
                raise Refusal("bad_objective", "The objectives are not saved yet. Mend the fields marked below.")
            page["seen"] = _digest(held)  # If it is refused, the organiser has been told of this list.
            _save(viewer, form.event, seen)
            messages.success(request, "The objectives are saved, for battles from now on.")
            return redirect("campaign:objectives", campaign_id)
    shown = rows_shown(request, form) | {"open": {"objectives"}}
    return render_page(request, "campaign/settings/objectives.html", page | shown)


def _save(organiser: Member, event: ObjectivesSet, seen: str) -> None:
    def compose(season: Season) -> Iterator[ObjectivesSet]:
        if event.objectives == season.objectives:
            return
        if seen != _digest(season.objectives):
            now = listed((each.name for each in season.objectives), "and") or "none"
            cause = f"The objectives have been changed since you opened this page, and are now: {now}."
            raise Refusal("changed_meanwhile", f"{cause} Save again to put yours in their place.")
        yield event

    act_on(actor=organiser, compose=compose)


def _digest(objectives: Sequence[CampaignObjective]) -> str:
    return hashlib.sha256(msgspec.json.encode(objectives)).hexdigest()[:16]
