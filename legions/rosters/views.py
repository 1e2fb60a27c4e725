"""Bringing in a roster: read it, show what it would become, and store it once the player agrees."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from catalogues.models import Catalogue
from legions.forces import services
from legions.forces.listing import listing_of
from legions.rosters.forms import KeepRosterForm, UploadForm
from legions.rosters.previews import RosterPreview, preview_text, preview_upload
from rules_core.force_rules.unsettled import beside_faults
from rules_core.refusal import Refusal
from sitekit.lanes import FILES, in_lane
from sitekit.next_page import next_page, next_query
from sitekit.visits import player, posted, render_page, show_refusal


@in_lane(FILES, "POST")
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None, owner=player(request))
    if form.is_valid():
        file, text, catalogue = (form.cleaned_data[name] for name in ("file", "text", "catalogue"))
        with show_refusal(form, "file" if file else "text"):
            preview = preview_upload(file, catalogue) if file else preview_text(text, catalogue)
            return _show_preview(request, preview, _keep_form(request, preview, catalogue))
    context = {"form": form, "query": next_query(request)}
    return render_page(request, "legions/rosters/upload.html", context)


@login_required
@require_POST
def keep(request: HttpRequest) -> HttpResponse:
    try:
        chosen = "with_unknown" if request.POST.get("keep_unknown") else "force"
        preview = preview_text(request.POST.get(chosen, ""))
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(reverse("legions:upload") + next_query(request))
    form = KeepRosterForm(request.POST, owner=player(request), ruleset=preview.force["ruleset"])
    if "with_unknown" in request.POST:
        form.offer_unknown()
    if form.is_valid():
        with show_refusal(form):
            force = services.create_force(
                owner=player(request),
                document=preview.force,
                legion=form.chosen_legion(),
                catalogue=form.cleaned_data["catalogue"],
            )
            enlisted = any(unit.crewed for unit in preview.report.units)
            messages.success(request, f"Saved {force.name}." + f" Its Titans are in {force.legion.name}." * enlisted)
            return redirect(next_page(request) or force)
    return _show_preview(request, preview, form)


def _keep_form(request: HttpRequest, preview: RosterPreview, catalogue: Catalogue | None) -> KeepRosterForm:
    initial = {"force": preview.force, "catalogue": catalogue}
    form = KeepRosterForm(owner=player(request), ruleset=preview.force["ruleset"], initial=initial)
    if fuller := preview.with_unknown:
        form.offer_unknown(f"With them the force costs {fuller.points:,} points.")
        form.initial = {**form.initial, "with_unknown": fuller.force}
    return form


def _show_preview(request: HttpRequest, preview: RosterPreview, form: KeepRosterForm) -> HttpResponse:
    context = {
        "preview": preview,
        "notices": beside_faults(preview.notices, preview.report),
        "report": preview.report,
        "listing": listing_of(preview.report),
        "form": form,
        "query": next_query(request),
    }
    return render_page(request, "legions/rosters/preview.html", context)
