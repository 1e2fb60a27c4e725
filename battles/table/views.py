"""The battle page, and the posts that log entries from it."""

from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from battles.access import battle_to_log, battle_to_watch, or_sign_in
from battles.entries.clashes import Clash
from battles.entries.services import record_entries
from battles.table import polling
from battles.table.board import Refused, board
from battles.table.posts import posted_entry
from rules_core.refusal import Refusal
from sitekit.posts import number_in, numbers_in
from sitekit.visits import player, request_key


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@or_sign_in
def battle_page(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return _log_entry(request, battle_id)
    after = number_in(request.GET, "after")  # A poll names the last entry that it has.
    if after is not None and after == polling.head_if_known(request, battle_id):
        return HttpResponse(status=204)
    battle, role = battle_to_watch(battle_id, request.user)
    if after == battle.stream.head:
        polling.remember(request, battle)
        return HttpResponse(status=204)
    return _drawn(request, board(battle, role, user=request.user, query=request.GET))


def _drawn(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    """Compressed, since it is sent again at every entry, often over poor wifi."""
    page = render(request, "battles/table/battle.html", context, status=status)
    if context["secrets"].hidden:  # It repeats text from its address, so its compressed size would confirm a guess.
        return page
    return gzip_page(lambda _: page)(request)


def _log_entry(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    battle, data = battle_to_log(battle_id, request.user), request.POST
    try:
        log = record_entries(
            battle=battle,
            actor=player(request),
            entries=lambda log: [posted_entry(log, data)],
            key=request_key(request),
            seen=number_in(data, "seen"),
            own=numbers_in(data, "own"),
            roll="roll" in data,
        )
    except Refusal as refusal:
        refused = Refused(refusal, data, at=request.GET.get("at", ""))
        context = board(battle, "player", user=request.user, query=request.GET, refused=refused)
        return _drawn(request, context, status=409 if isinstance(refusal, Clash) else 400)
    kept = {name: request.GET[name] for name in ("unit", "log") if name in request.GET}
    if "X-Outbox" in request.headers:  # The page's script keeps the numbers of its own entries.
        kept["logged"] = str(len(log.records))
    return redirect(f"{battle.get_absolute_url()}?{urlencode(kept)}".removesuffix("?"))


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the site's root, so that it sees a player sign out and can drop their pages."""
    return render(request, "battles/table/worker.js", content_type="text/javascript")
