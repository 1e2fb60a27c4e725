"""Bringing in a roster: read it, show what it would become, and store it once the player agrees."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from legions import services
from legions.forms import KeepRosterForm, UploadForm
from legions.previews import Preview, preview_roster, preview_upload
from legions.views.visits import onward, onward_query, player, posted, status_of
from rules_core.refusal import Refusal


@login_required
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        file, text = form.cleaned_data["file"], form.cleaned_data["text"]
        try:
            preview = preview_upload(file) if file else preview_roster(text.encode())
        except Refusal as refusal:
            form.add_error("file" if file else "text", refusal.message)
        else:
            keep_form = KeepRosterForm(
                owner=player(request), ruleset=preview.force["ruleset"], initial={"force": preview.force}
            )
            return _show_preview(request, preview, keep_form)
    context = {"form": form, "query": onward_query(request)}
    return render(request, "legions/upload.html", context, status=status_of(form))


@login_required
@require_POST
def keep(request: HttpRequest) -> HttpResponse:
    try:
        preview = preview_roster(request.POST.get("force", "").encode())
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(reverse("legions:upload") + onward_query(request))
    form = KeepRosterForm(request.POST, owner=player(request), ruleset=preview.force["ruleset"])
    if form.is_valid():
        try:
            force = services.create_force(owner=player(request), document=preview.force, legion=form.chosen_legion())
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            messages.success(request, f"Saved {force.name}. Its Titans are in {force.legion.name}.")
            return redirect(onward(request) or force)
    return _show_preview(request, preview, form)


def _show_preview(request: HttpRequest, preview: Preview, form: KeepRosterForm) -> HttpResponse:
    context = {"preview": preview, "report": preview.report, "form": form, "query": onward_query(request)}
    return render(request, "legions/preview.html", context, status=status_of(form))
