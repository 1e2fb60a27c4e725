"""Bringing in a roster: read it, ask about what was not understood, and store it once the player agrees."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from legions.forces.listing import listing_of
from legions.rosters.asking import asking_about
from legions.rosters.forms import AnswerForm, KeepRosterForm, UploadForm
from legions.rosters.keeping import keep_force, renamings
from legions.rosters.previews import RosterPreview, bytes_of, preview_of, preview_text
from legions.rosters.sources import unpacked
from rules_core.force_rules.unsettled import beside_faults, without_lines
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
            data = bytes_of(file or text)
            preview = preview_of(data, catalogue, own_catalogue=True)
            return _show_preview(request, preview, _keep_form(request, preview), asking_about(preview, data, {}))
    context = {"form": form, "query": next_query(request)}
    return render_page(request, "legions/rosters/upload.html", context)


@in_lane(FILES, "POST")
@login_required
@require_POST
def answer(request: HttpRequest) -> HttpResponse:
    """Reads the list again with one answer more, or one fewer."""
    form = AnswerForm(request.POST)
    try:
        answers, data = form.all_answers(), unpacked(form.cleaned_data["source"])
        preview = preview_of(data, form.cleaned_data["catalogue"], answers)
    except Refusal as refusal:
        return _start_again(request, refusal)
    return _show_preview(request, preview, _keep_form(request, preview), asking_about(preview, data, answers))


@login_required
@require_POST
def keep(request: HttpRequest) -> HttpResponse:
    try:
        chosen = "with_unknown" if request.POST.get("keep_unknown") else "force"
        preview = preview_text(request.POST.get(chosen, ""))
    except Refusal as refusal:
        return _start_again(request, refusal)
    form = KeepRosterForm(request.POST, owner=player(request), ruleset=preview.force["ruleset"])
    if "with_unknown" in request.POST:
        form.offer_unknown()
    if form.is_valid():
        with show_refusal(form):
            catalogue = form.cleaned_data["catalogue"]
            force = keep_force(owner=player(request), preview=preview, legion=form.chosen_legion(), catalogue=catalogue)
            enlisted = any(unit.crewed for unit in preview.report.units)
            messages.success(request, f"Saved {force.name}." + f" Its Titans are in {force.legion.name}." * enlisted)
            return redirect(next_page(request) or force)
    return _show_preview(request, preview, form, {})


def _start_again(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    messages.error(request, refusal.message)
    return redirect(reverse("legions:upload") + next_query(request))


def _keep_form(request: HttpRequest, preview: RosterPreview) -> KeepRosterForm:
    initial = {"force": preview.force, "catalogue": preview.catalogue}
    form = KeepRosterForm(owner=player(request), ruleset=preview.force["ruleset"], initial=initial)
    if fuller := preview.with_unknown:
        form.offer_unknown(f"With them the force costs {fuller.points:,} points.")
        form.initial = {**form.initial, "with_unknown": fuller.force}
    return form


def _show_preview(
    request: HttpRequest, preview: RosterPreview, form: KeepRosterForm, asking: dict[str, Any]
) -> HttpResponse:
    asked = {message for question in preview.questions for message in question.notices} if asking else set()
    context = {
        "preview": preview,
        "notices": [each for each in beside_faults(preview.notices, preview.report) if each.message not in asked],
        "renamings": renamings(player(request), preview.report),
        "report": preview.report,
        "listing": listing_of(without_lines(preview.report, asked)),
        "form": form,
        "asking": asking,
        "pasted": request.POST.get("text", ""),
        "query": next_query(request),
    }
    return render_page(request, "legions/rosters/preview.html", context)
