"""Entering only the result."""

import secrets
from typing import Any, cast
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from battles import selectors
from battles.access import battle_to_log
from battles.entries.services import record_entries
from battles.models import Battle
from battles.results.entries import check_ended, losses_struck_out, result_entries
from battles.results.form import read_facts, read_losses, read_not_lost, read_score, result_facts, result_sides
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.refusal import Refusal
from sitekit.posts import key_of


@login_required
@require_http_methods(["GET", "POST"])
def enter_result(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    battle, data = battle_to_log(battle_id, request.user), request.POST
    if request.method == "GET":
        if selectors.current_log(battle).state.ended:
            return redirect(battle)
        return render(request, "battles/results/result.html", _page(battle, data))
    try:
        log = record_entries(
            battle=battle, actor=cast(User, request.user), entries=lambda log: _entries(log, data), key=key_of(data)
        )
        check_ended(log.state)
    except Refusal as refusal:
        return render(request, "battles/results/result.html", _page(battle, data) | {"refusal": refusal}, status=400)
    return redirect(battle)


def _entries(log: Log[Any], data: QueryDict) -> list[Json]:
    scores = {side.id: read_score(side.id, side.name, data) for side in log.state.setup.sides}
    given = {side: score for side, score in scores.items() if score is not None}
    strikes, losses, facts = (
        losses_struck_out(log, read_not_lost(log, data)),
        read_losses(log, data),
        read_facts(log, data),
    )
    return [*strikes, *result_entries(log.play(*strikes), scores=given, losses=losses, facts=facts)]


def _page(battle: Battle, data: QueryDict) -> dict[str, Any]:
    log = selectors.current_log(battle)
    sides = result_sides(log, {seat.side: str(seat) for seat in selectors.seats_of(battle)}, data)
    return {
        "battle": battle,
        "sides": sides,
        "facts": result_facts(log, data),
        "pending": log.state.pending,
        "key": secrets.token_hex(16),
    }
