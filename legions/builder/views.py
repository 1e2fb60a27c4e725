"""The builder and a force's history.

The builder's script names the regions that it has in `X-Regions`, and is answered with those that changed. Without that
header a request gets the whole page, and a post is redirected to it.
"""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from eventlog.store import sent_with
from legions.builder import posts, swaps
from legions.builder.controls import element_id
from legions.builder.regions import Builder
from legions.forces import history, selectors, services
from legions.models import Force
from rules_core.refusal import Refusal
from sitekit.next_page import next_page, next_query
from sitekit.posts import number_in
from sitekit.regions import REGIONS, changed, sent
from sitekit.visits import request_key, show_refusal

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
    return _apply(request, force_id, posts.edit)


@login_required
@require_POST
def undo(request: HttpRequest, force_id: UUID) -> HttpResponse:
    return _apply(request, force_id, posts.undo)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def history_page(request: HttpRequest, force_id: UUID) -> HttpResponse:
    force = selectors.own_force(request.user, force_id)
    if request.method == "POST":
        version = number_in(request.POST, "version") or 0
        with show_refusal(request):
            force = services.restore_force(force=force, version=version)
            [change] = history.changes(force, [force.stream.head])
            messages.success(request, f"{change.summary}. Undo takes that back.")
            return redirect(force.get_absolute_url() + next_query(request))
    page = Paginator(history.versions(force), CHANGES_A_PAGE).get_page(request.GET.get("page"))
    context = {"force": force, "page": page, "changes": history.changes(force, page), "query": next_query(request)}
    return render(request, "legions/builder/history.html", context, status=400 if request.method == "POST" else 200)


def _apply(request: HttpRequest, force_id: UUID, change: Callable[[Force, QueryDict, str], Force]) -> HttpResponse:
    force, key = selectors.own_force(request.user, force_id), request_key(request)
    try:
        force = change(force, request.POST, key)
    except Refusal as refusal:
        return _show(request, force, refusal=refusal.message)
    if REGIONS not in request.headers:
        return redirect(f"{force.get_absolute_url()}?{request.GET.urlencode()}".removesuffix("?"))
    event = sent_with(force.stream_id, key)  # There is none if the force was that way already.
    return _show(request, force, logged=(event.number,) if event else ())


def _show(request: HttpRequest, force: Force, *, refusal: str = "", logged: tuple[int, ...] = ()) -> HttpResponse:
    drawn, status = Builder(force, request.GET.get("open", ""), next_page(request)), 400 if refusal else 200
    at, swap = request.POST.get("at"), None
    if at and logged and not drawn.has(at) and (now := swaps.key_after(force, logged[0], at)) != at:
        swap = {"keys": (at, now), "prefixes": [element_id("field", key, "") for key in (at, now)]}
        drawn = Builder(force, now, drawn.next) if drawn.opened == at else drawn
    context: dict[str, Any] = {"version": force.stream.head, "refusal": refusal}
    if REGIONS in request.headers:
        named = request.headers[REGIONS].split()
        regions = sent(changed(drawn.regions, named), named)
        body = context | {
            "regions": regions,
            "logged": logged,
            "name": force.name,
            "opened": drawn.opened,
            "swap": swap,
        }
        reply = JsonResponse(body, status=status, headers={REGIONS: str(len(regions))})
        return gzip_page(lambda _: reply)(request)
    envelope = render_to_string("legions/builder/envelope.html", context, request)
    context |= {
        "force": force,
        "opened": drawn.opened,
        "listed": [(region, region.html(envelope)) for region in drawn.listed],
        "after": [(region, region.html(envelope)) for region in (drawn.order, drawn.caveats, drawn.bar)],
        "typed": request.POST.get("value", ""),
        "query": next_query(request),
    }
    return render(request, "legions/builder/page.html", context, status=status)
