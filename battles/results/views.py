"""Entering only the result."""

from functools import partial
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from battles import selectors
from battles.access import battle_to_log
from battles.entries.services import record_entries
from battles.results.entries import check_ended, losses_struck_out, result_entries
from battles.results.form import RECOUNT, ResultForm
from catalogues.selectors import catalogues_of
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.missions.library import Library
from rules_core.names import name_key
from sitekit.visits import player, render_page, request_key, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def enter_result(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    battle, data = battle_to_log(battle_id, request.user), request.POST
    log, labels = selectors.current_log(battle), {seat.side: str(seat) for seat in selectors.seats_of(battle)}
    if request.method == "GET" and log.state.ended:
        return redirect(battle)
    secrets, missions = selectors.log_seen_by(battle, request.user).state.secrets, _missions(log, player(request))
    commands = selectors.commands_of(battle, request.user)
    form = ResultForm(log, labels, data, missions=missions, secrets=secrets, commands=commands)
    context: dict[str, Any] = {"battle": battle}
    if request.method == "POST" and RECOUNT not in data:
        with show_refusal(context):
            entries = partial(_entries, form=form)
            log = record_entries(battle=battle, actor=player(request), entries=entries, key=request_key(request))
            check_ended(log.state)
            return redirect(battle)
        if not form.errors:  # Its end may now wait for a fact, which the form then asks for.
            log = selectors.current_log(battle)
            form = ResultForm(log, labels, data, missions=missions, secrets=secrets, commands=commands)
    return render_page(request, "battles/results/result.html", context | form.context | {"pending": log.state.pending})


def _missions(log: Log[Any], user: User) -> Library:
    """Those that ship, and then those of the player's clubs."""
    shipped = log.ruleset.battles.missions()
    cards = {name_key(card.name): card for card in shipped.offered}
    for catalogue in catalogues_of(user, ruleset=log.ruleset.id):
        offered = catalogue.game.forces.missions().offered
        cards |= {name_key(card.name): card for card in offered if card != shipped.find(card.name)}
    return Library(cards.values())


def _entries(log: Log[Any], form: ResultForm) -> list[Json]:
    scores = {side: score for side, score in form.checked_scores().items() if score is not None}
    strikes = losses_struck_out(log, form.not_lost)
    return [*strikes, *result_entries(log.play(*strikes), scores=scores, losses=form.losses, facts=form.facts)]
