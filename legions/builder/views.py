"""The builder and a force's history. Each change answers with the builder as it then stands."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from legions.builder.sections import Rejected, arrange, button_edit, field_edit
from legions.forces import history, selectors, services
from legions.models import Force
from rules_core.refusal import Refusal
from sitekit.next_page import next_page, next_query
from sitekit.posts import number_in
from sitekit.visits import show_refusal

CHANGES_A_PAGE = 50


@never_cache  # Or the Back button would show the force as it was before its edits.
@require_safe
def builder(request: HttpRequest, force_id: UUID) -> HttpResponse:
    try:
        force = selectors.visible_force(request.user, force_id)
    except Http404:
        if request.user.is_authenticated:
            raise
        return redirect_to_login(request.get_full_path())
    if force.owner_id != request.user.pk:
        return redirect("legions:sheet", force.pk)
    return _show(request, force)


@login_required
@require_POST
def edit(request: HttpRequest, force_id: UUID) -> HttpResponse:
    def change(force: Force) -> Force:
        if sends := request.POST.get("_sends"):
            # The key is the version and the button, so a tap that is sent twice acts once.
            seen = _number(request, "_seen")
            return services.edit_force(force=force, edit=button_edit(sends), key=f"{seen}:{sends}" if seen else None)
        edit = field_edit(selectors.layout_without_hints(force), request.POST)
        return services.edit_force(force=force, edit=edit, key=request.POST.get("_key"))

    return _apply(request, force_id, change)


@login_required
@require_POST
def undo(request: HttpRequest, force_id: UUID) -> HttpResponse:
    seen = _number(request, "_seen")
    return _apply(request, force_id, lambda force: services.undo_change(force=force, key=f"{seen}:undo", seen=seen))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def history_page(request: HttpRequest, force_id: UUID) -> HttpResponse:
    force = selectors.own_force(request.user, force_id)
    if request.method == "POST":
        version = _number(request, "version")
        with show_refusal(request):
            force = services.restore_force(force=force, version=version)
            [change] = history.changes(force, [force.stream.head])
            messages.success(request, f"{change.summary}. Undo takes that back.")
            return redirect(force.get_absolute_url() + next_query(request))
    page = Paginator(history.versions(force), CHANGES_A_PAGE).get_page(request.GET.get("page"))
    context = {"force": force, "page": page, "changes": history.changes(force, page), "query": next_query(request)}
    return render(request, "legions/builder/history.html", context, status=400 if request.method == "POST" else 200)


def _number(request: HttpRequest, name: str) -> int:
    """A version's number, or 0, which no version has."""
    return number_in(request.POST, name) or 0


def _from_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _apply(request: HttpRequest, force_id: UUID, change: Callable[[Force], Force]) -> HttpResponse:
    force = selectors.own_force(request.user, force_id)
    try:
        force = change(force)
    except Refusal as refusal:
        return _show(request, force, Rejected(request.POST, refusal.message))
    return _show(request, force) if _from_htmx(request) else redirect(force.get_absolute_url() + next_query(request))


def _show(request: HttpRequest, force: Force, rejected: Rejected | None = None) -> HttpResponse:
    root = arrange(selectors.layout_of(force), rejected)
    report = force.game.forces.check(selectors.owners_document(force))
    shown_by_field = any(part.shows_error for part in root.walk())
    context = {
        "force": force,
        "root": root,
        "lives": selectors.lives_of_force(force),
        "report": report,
        "points_left": report.limit - report.points if report.limit else None,
        "first_faulty": next((part for part in root.walk() if part.panel.faults), root),
        "undoable": history.undoable(force),
        "error": rejected.message if rejected and not shown_by_field else "",
        "edit_address": reverse("legions:edit", args=[force.pk]) + next_query(request),
        "next": next_page(request),
        "query": next_query(request),
    }
    template = "legions/builder/builder.html" if _from_htmx(request) else "legions/builder/page.html"
    return render(request, template, context, status=400 if rejected else 200)
