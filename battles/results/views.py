"""Entering only the result."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from battles import selectors
from battles.access import battle_to_log
from battles.entries.services import record_entries
from battles.results.entries import check_ended, losses_struck_out, result_entries
from battles.results.form import read_facts, read_losses, read_not_lost, read_score, result_facts, result_sides
from rules_core.documents import Json
from rules_core.engine.log import Log
from sitekit.visits import player, render_page, request_key, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def enter_result(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    battle, data = battle_to_log(battle_id, request.user), request.POST
    context: dict[str, Any] = {"battle": battle}
    if request.method == "POST":
        with show_refusal(context):
            entries = partial(_entries, data=data)
            log = record_entries(battle=battle, actor=player(request), entries=entries, key=request_key(request))
            check_ended(log.state)
            return redirect(battle)
    log = selectors.current_log(battle)
    if request.method == "GET" and log.state.ended:
        return redirect(battle)
    sides = result_sides(log, {seat.side: str(seat) for seat in selectors.seats_of(battle)}, data)
    context |= {"sides": sides, "facts": result_facts(log, data), "pending": log.state.pending}
    return render_page(request, "battles/results/result.html", context)


def _entries(log: Log[Any], data: QueryDict) -> list[Json]:
    scores = {side.id: read_score(side.id, side.name, data) for side in log.state.setup.sides}
    given = {side: score for side, score in scores.items() if score is not None}
    strikes = losses_struck_out(log, read_not_lost(log, data))
    losses, facts = read_losses(log, data), read_facts(log, data)
    return [*strikes, *result_entries(log.play(*strikes), scores=given, losses=losses, facts=facts)]
