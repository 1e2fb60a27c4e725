"""Correcting an action, of which nothing is logged until its preview is confirmed; and giving a fate late."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from battles import selectors
from battles.access import battle_to_log
from battles.campaign_port import campaign_port
from battles.corrections import rolls
from battles.corrections.changes import changes, corrected, unfitted
from battles.corrections.fates import awaiting_fate, late_fate
from battles.corrections.form import amended, entry_fields
from battles.entries.services import consequences_of, preview_by, record_entries
from battles.forms.modifiers import ROLL
from battles.forms.offers import OVERRIDE_REASON
from battles.models import Battle
from battles.table.refusals import in_plain_words
from rules_core.documents import Json
from rules_core.engine.actions import before, whole_action
from rules_core.engine.log import Log
from rules_core.forms import Field
from rules_core.refusal import Refusal
from sitekit.fields import read_field, refilled
from sitekit.posts import number_in, resent
from sitekit.visits import player, render_page, request_key, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def correct(request: HttpRequest, battle_id: UUID, number: int) -> HttpResponse:
    """Any entry of an action opens all of it. The correction holds every answer, so the later entries lapse."""
    battle, data = battle_to_log(battle_id, request.user), request.POST
    log = selectors.log_seen_by(battle, request.user)
    if not 1 < number <= len(log.records):
        raise Http404
    action = whole_action(log, number)
    then = before(log, action.number)
    fields, logged = entry_fields(then, action.entry), rolls.as_logged(then, action.entry)
    context: dict[str, Any] = {
        "footing": selectors.footing_of(battle, log, request.user),
        "reason": data.get("reason", ""),
        "battle": battle,
        "action": action,
        "fields": fields,
        "rolled": logged,
    }
    if request.method == "GET":
        return _show(request, context)

    with show_refusal(context):
        replacement, said = None, []
        if "strike" not in data:
            context["fields"] = [refilled(field, data) for field in fields]
            override = {"override": OVERRIDE_REASON} if "anyway" in data else {}
            typed = rolls.as_typed(then, amended(action.entry, fields, data) | override, action.entry, data)
            context["rolled"] = typed
            if typed.refusal:
                raise typed.refusal
            if typed.wanted:
                return _show(request, context)
            replacement, said = typed.entry, corrected(fields, logged, typed)
        reason = {"note": data["reason"]} if data.get("reason", "").strip() else {}
        correction = {"type": "correct", "entry": action.number, "with": replacement} | reason
        if "confirm" in data:
            return _confirm(request, battle, correction)
        after = preview_by(battle, request.user, log, [correction])
        context["preview"] = {
            "strikes": replacement is None,
            "corrected": said,
            "changes": changes(log, after),
            "campaign": consequences_of(battle, after),
            "unfitted": unfitted(log, after),
            "again": [(name, value) for name, value in resent(data) if name != "reason"],
            "seen": len(log.records),
        }
    return _show(request, context)


def _show(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    rare = [field for field in context["fields"] if field.rare]
    context["has_more"] = bool(rare) or any(roll.rare for roll in context["rolled"].rolls)
    context["more_is_used"] = any(field.value for field in rare if field.name != ROLL)
    if refusal := context.get("refusal"):  # The number that its entry would have had means nothing on this page.
        context["why_not"] = in_plain_words(refusal)
    return render_page(request, "battles/corrections/correct.html", context)


def _confirm(request: HttpRequest, battle: Battle, correction: Json) -> HttpResponse:
    def as_previewed(now: Log[Any]) -> list[Json]:
        if number_in(request.POST, "seen") != len(now.records):
            raise Refusal("moved_on", "The battle has moved on since that preview. Preview the correction again.")
        return [correction]

    actor = player(request)
    logged = record_entries(battle=battle, actor=actor, entries=as_previewed, key=request_key(request))
    if not selectors.footing_of(battle, logged, actor).counts_upto:  # Or the page says that it is proposed.
        messages.success(request, "It is corrected." if correction["with"] else "It is struck out.")
    return redirect(battle)


@login_required
@require_http_methods(["GET", "POST"])
def give_fate(request: HttpRequest, battle_id: UUID) -> HttpResponse:
    """For the `unit` that is named, or else the first that awaits one."""
    battle, data = battle_to_log(battle_id, request.user), request.POST
    log = selectors.log_seen_by(battle, request.user)
    if battle.campaign_id and log.state.ended:  # Its campaign judges who may say it.
        return redirect(campaign_port().links(battle).after_battle)
    unit = next((each for each in awaiting_fate(log) if request.GET.get("unit", each.id) == each.id), None)
    if unit is None:
        return redirect(battle)
    options = log.ruleset.battles.fate_options(log.state.setup.crews)
    field = Field(name="fate", label="How was it lost?", options=options, required=True)
    context: dict[str, Any] = {"battle": battle, "unit": unit, "field": refilled(field, data)}
    if request.method == "POST":
        with show_refusal(context):
            place = late_fate(log, unit)
            entry = place.entry | {"fate": read_field(field, data)}
            context["rolled"] = typed = rolls.as_typed(place.then, entry, place.entry, data)
            if typed.refusal:
                raise typed.refusal
            if not typed.wanted:

                def if_unmoved(now: Log[Any]) -> list[Json]:
                    if len(now.records) != len(log.records):
                        raise Refusal("moved_on", "The battle has just changed. Save the fate again.")
                    return place.entries(typed.entry)

                record_entries(battle=battle, actor=player(request), entries=if_unmoved, key=request_key(request))
                return redirect(battle)
    return render_page(request, "battles/corrections/fate.html", context)
