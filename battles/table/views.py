"""The battle page, and the posts that log entries from it.

The page's script names the regions that it has in `X-Regions`, and is answered with those that changed. Without that
header a request gets the whole page, and a post is redirected to it.
"""

import secrets
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from battles.access import battle_to_log, battle_to_watch, or_sign_in
from battles.campaign_port import campaign_port
from battles.entries.services import record_entries
from battles.live.editions import is_current
from battles.log_cache import history_of
from battles.models import Battle
from battles.selectors import awaits_set_up
from battles.table.board import Board, board
from battles.table.crossings import entries_for
from battles.table.refusals import Refused
from rules_core.documents import Json
from rules_core.engine.late_taps import OVERTAKEN
from rules_core.engine.log import Log
from rules_core.refusal import Refusal
from sitekit.lanes import TAPS, WATCHING, in_lane
from sitekit.regions import REGIONS, changed, sent
from sitekit.visits import player, request_key

DRAFT = "X-Draft"


@in_lane(TAPS, "POST")
@in_lane(WATCHING, "GET")
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@or_sign_in
def battle_page(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    if request.method == "POST":
        return _post(request, battle_to_log(battle_id, request.user))
    battle, role = battle_to_watch(battle_id, request.user)
    if is_current(battle, request.GET.get("after")):
        return HttpResponse(status=204)
    if not request.GET and REGIONS not in request.headers and awaits_set_up(history_of(battle).log):
        return redirect("battles:set_up", battle.pk)
    return _reply(request, board(battle, role, user=request.user, query=request.GET, draft=_draft(request)))


def _post(request: HttpRequest, battle: Battle) -> HttpResponse:
    data, logged, refused = request.POST, [], None
    if "redraw" not in data:  # Which a browser without scripts sends to see the roll for the chips that it has set.
        try:
            logged = _log(request, battle)
        except Refusal as refusal:
            refused = None if refusal.code == OVERTAKEN else Refused(refusal, data)
    query, draft = request.GET.copy(), _draft(request)
    if REGIONS in request.headers:
        if not refused and query.get("offer") == data.get("offer"):
            query.pop("offer", None)
    elif refused or "redraw" in data:
        query.update({"offer": data.get("offer", ""), "show": "question" if "question" in data else "unit"})
        draft = data
    else:
        kept = {"unit": query["unit"]} if "move" in data and "unit" in query else {}
        kept |= {name: query[name] for name in ("show", "round") if name in query and query.get("show") == "score"}
        return redirect(f"{battle.get_absolute_url()}?{urlencode(kept)}".removesuffix("?"))
    return _reply(request, board(battle, "player", user=request.user, query=query, draft=draft), refused, logged)


def _log(request: HttpRequest, battle: Battle) -> list[int]:
    """Logs the post, and gives the numbers of its entries. Of a post that is sent again, only the last is known."""
    made = 1

    def entries(log: Log[Any]) -> list[Json]:
        nonlocal made
        written = entries_for(log, request.POST)
        made = len(written)
        return written

    log = record_entries(battle=battle, actor=player(request), entries=entries, key=request_key(request))
    return list(range(len(log.records) - made + 1, len(log.records) + 1))


def _draft(request: HttpRequest) -> QueryDict:
    return QueryDict(request.headers.get(DRAFT, ""))


def _reply(
    request: HttpRequest, drawn: Board, refused: Refused | None = None, logged: list[int] | None = None
) -> HttpResponse:
    """Compressed, since it goes over poor wifi."""
    status = 200 if refused is None else 409 if refused.asks else 400
    context: dict[str, Any] = {**drawn.context, "refused": refused}
    reply: HttpResponse
    if REGIONS in request.headers:
        named = request.headers[REGIONS].split()
        regions = changed(drawn.regions.values(), named)
        body: dict[str, Any] = {"regions": sent(regions, named), "news": drawn.news, "logged": logged or []}
        if "aftermath" in body["regions"]:  # The script sends every other region's forms in an envelope of its own.
            body["envelope"] = _envelope(request, drawn)
        if refused:
            html = render_to_string("battles/table/refusal.html", context)
            body["refusal"] = {"html": html, "asks": refused.asks, "rivals": refused.rivals}
        reply = JsonResponse(body, status=status, headers={REGIONS: str(len(regions))})
    else:
        context |= {"regions": drawn.regions, "news": drawn.news, "envelope": _envelope(request, drawn)}
        if context["campaign"]:  # No region, since it keeps itself up to date.
            context["round_clock"] = campaign_port().round_clock(context["battle"])
        reply = render(request, "battles/table/battle.html", context, status=status)
    if context["secrets"].hidden:  # It repeats text from its address, so its compressed size would confirm a guess.
        return reply
    return gzip_page(lambda _: reply)(request)


def _envelope(request: HttpRequest, drawn: Board) -> str:
    sealing = {"key": secrets.token_hex(16), "last": drawn.news["last"]}
    return render_to_string("battles/table/envelope.html", sealing, request)


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the site's root, so that it sees a player sign out and can drop their pages."""
    return render(request, "battles/table/worker.js", content_type="text/javascript")
