"""Entering only the result."""

import secrets
from typing import Any, cast
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from battles import selectors, services
from battles.models import Battle
from battles.pages.offers import killer_field
from battles.pages.posts import key_of
from battles.reports import result_entries
from rules_core.battle.log import Log
from rules_core.battle.state import Side, Unit
from rules_core.documents import Json
from rules_core.forms import Field
from rules_core.refusal import Refusal
from sitekit.fields import read_field, refilled


@login_required
@require_http_methods(["GET", "POST"])
def report(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    battle, data = selectors.battle_to_log(battle_id, request.user), request.POST
    if request.method == "GET":
        if selectors.current_log(battle).state.ended:
            return redirect(battle)
        return render(request, "battles/result.html", _page(battle, data))
    try:
        services.record_composed(
            battle=battle, actor=cast(User, request.user), compose=lambda log: _entries(log, data), key=key_of(data)
        )
    except Refusal as refusal:
        return render(request, "battles/result.html", _page(battle, data) | {"refusal": refusal}, status=400)
    return redirect(battle)


def _entries(log: Log[Any], data: QueryDict) -> list[Json]:
    scores = {side.id: read_field(_score_field(side), data) for side in log.state.setup.sides}
    lost = [unit for unit in log.state.units.values() if unit.id in data.getlist("destroyed")]
    return result_entries(
        log,
        scores={side: score for side, score in scores.items() if isinstance(score, int)},
        losses={unit.id: cast(str | None, read_field(_killer_field(log, unit), data)) for unit in lost},
    )


def _score_field(side: Side) -> Field:
    return Field(name=f"score:{side.id}", label=side.name, kind="number")


def _killer_field(log: Log[Any], unit: Unit[Any]) -> Field:
    """Friends are left out: a kill by one earns what an unknown killer does."""
    field = killer_field(log, unit)
    return replace(field, name=f"by:{unit.id}", options=tuple(option for option in field.options if not option.detail))


def _page(battle: Battle, data: QueryDict) -> dict[str, Any]:
    log = selectors.current_log(battle)
    sides = [
        {
            "seat": seat,
            "score": refilled(_score_field(log.state.side(seat.side)), data),
            "units": [
                (unit, unit.id in data.getlist("destroyed"), refilled(_killer_field(log, unit), data))
                for unit in log.state.units.values()
                if unit.side == seat.side
            ],
        }
        for seat in selectors.seats_of(battle)
    ]
    return {"battle": battle, "sides": sides, "pending": log.state.pending, "key": secrets.token_hex(16)}
