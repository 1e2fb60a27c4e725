"""The set-up page. Its script sends `X-Steps`, and is answered with the steps alone, to morph into the page."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from battles.access import battle_to_log, battle_to_watch, or_sign_in
from battles.campaign_port import campaign_port
from battles.entries.services import record_entries
from battles.live.editions import is_current
from battles.log_cache import history_of
from battles.models import Battle
from battles.selectors import log_seen_by
from battles.set_up.hands import hand_form, read_picks
from battles.set_up.page import set_up_context
from battles.set_up.posts import entries_posted
from battles.table.refusals import in_plain_words
from rules_core.engine.late_taps import OVERTAKEN
from rules_core.engine.readiness import has_begun
from rules_core.refusal import Refusal
from sitekit.lanes import WATCHING, in_lane
from sitekit.posts import resent
from sitekit.visits import player, render_page, request_key

STEPS = "X-Steps"


@in_lane(WATCHING, "GET")
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@or_sign_in
def set_up_page(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    """The query names the `step` that is open, and the `side` whose hands are on show."""
    if request.method == "POST":
        return _post(request, battle_to_log(battle_id, request.user))
    battle, role = battle_to_watch(battle_id, request.user)
    if is_current(battle, request.GET.get("after")):
        return HttpResponse(status=204)
    return _reply(request, set_up_context(battle, role, request.user, request.GET.get("side")), request.GET.get("step"))


def _post(request: HttpRequest, battle: Battle) -> HttpResponse:
    user, data, refusal = player(request), request.POST, None
    try:
        record_entries(
            battle=battle,
            actor=user,
            entries=lambda log: entries_posted(log, data, battle=battle, user=user),
            key=request_key(request),
        )
    except Refusal as refused:
        refusal = None if refused.code == OVERTAKEN else refused
    step, side = data.get("step", ""), request.GET.get("side")
    if refusal is None and (onward := _onward(battle, data)):
        return HttpResponse(status=204, headers={"Location": onward}) if STEPS in request.headers else redirect(onward)
    if refusal is None and STEPS not in request.headers:
        return redirect(f"{request.path}?{urlencode({'step': step} | ({'side': side} if side else {}))}")
    context = set_up_context(battle, "player", user, side)
    if refusal:
        context |= {"refusal": refusal, "words": in_plain_words(refusal), "again": resent(data)}
        context["refused_at"] = step if step in _steps_shown(context) else ""
        if STEPS not in request.headers:  # The script leaves the ticks where they are.
            _tick_again(context, battle, request)
    return _reply(request, context, step)


def _onward(battle: Battle, data: QueryDict) -> str | None:
    """The battle page, if this post has begun the battle or raised a question."""
    state = history_of(battle).log.state
    if "offer" in data and state.pending:
        return f"{battle.get_absolute_url()}?show=question"
    return battle.get_absolute_url() if data.get("step") == "begin" and (has_begun(state) or state.ended) else None


def _steps_shown(context: dict[str, Any]) -> list[str]:
    hands = (kind for kind in ("objectives", "stratagems") if context[kind].chosen)
    return ["mission", *hands, *([] if context["begun"] else ["deploy"])]


def _tick_again(context: dict[str, Any], battle: Battle, request: HttpRequest) -> None:
    for kind in ("objectives", "stratagems"):
        form = context[kind].form
        if form and (form.of, form.side) == (request.POST.get("of"), request.POST.get("side")):
            with suppress(Refusal):
                ticked = hand_form(
                    log_seen_by(battle, request.user), form.side, form.of, read_picks(form, request.POST)
                )
                context[kind] = context[kind]._replace(form=ticked)


def _reply(request: HttpRequest, context: dict[str, Any], step: str | None) -> HttpResponse:
    context["step"] = step or ("mission" if context["begun"] else "")
    scripted = STEPS in request.headers
    if context["battle"].campaign_id and not scripted:
        context["round_clock"] = campaign_port().round_clock(context["battle"])
    reply = render_page(request, f"battles/set_up/{'steps' if scripted else 'set_up'}.html", context)
    reply[STEPS] = context["edition"]
    return reply
