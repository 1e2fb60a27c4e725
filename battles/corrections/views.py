"""Correcting an entry. Nothing is logged until its preview has been confirmed."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from battles import selectors
from battles.access import battle_to_log
from battles.corrections.changes import changes
from battles.corrections.form import amended, answer_fields, entry_fields, field_wanted
from battles.entries.services import consequences_of, preview_by, record_entries
from battles.forms.offers import OVERRIDE_REASON
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.refusal import Refusal
from sitekit.fields import refilled
from sitekit.posts import number_in, resent
from sitekit.visits import player, render_page, request_key, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def correct(request: HttpRequest, battle_id: UUID, number: int) -> HttpResponse:
    battle, data = battle_to_log(battle_id, request.user), request.POST
    log = selectors.log_seen_by(battle, request.user)
    if not 1 < number <= len(log.records):
        raise Http404
    standing = log.entry(number)
    entry = standing or log.records[number - 1].entry
    fields = entry_fields(log, number, entry)
    footing = selectors.footing_of(battle, log, request.user)
    context: dict[str, Any] = {
        "footing": footing,
        "reason": data.get("reason", ""),
        "battle": battle,
        "number": number,
        "outcome": log.outcome(number) if standing else log.records[number - 1].outcome,
        "stands": standing is not None,
        "fields": [*fields, *answer_fields(log.state, entry, ())],
    }
    if request.method == "GET":
        return render(request, "battles/corrections/correct.html", context)

    def correction() -> Json:
        override = {"override": OVERRIDE_REASON} if "anyway" in data else {}
        replacement = None if "strike" in data else amended(entry, fields, data) | override
        reason = {"note": data["reason"]} if data.get("reason", "").strip() else {}
        return {"type": "correct", "entry": number, "with": replacement} | reason

    def as_previewed(now: Log[Any]) -> list[Json]:
        if number_in(data, "seen") != len(now.records):
            raise Refusal("moved_on", "The battle has moved on since that preview. Preview the correction again.")
        return [correction()]

    with show_refusal(context):
        if "confirm" in data:
            actor = player(request)
            logged = record_entries(battle=battle, actor=actor, entries=as_previewed, key=request_key(request))
            if not selectors.footing_of(battle, logged, actor).counts_upto:  # Or the page says that it is proposed.
                messages.success(request, f"Entry {number} is {'struck out' if 'strike' in data else 'corrected'}.")
            return redirect(battle)
        after = preview_by(battle, request.user, log, [correction()])
        context["preview"] = {
            "changes": changes(log, after),
            "campaign": consequences_of(battle, after),
            "revised": sorted(after.records[-1].revised.items()),
            "again": [(name, value) for name, value in resent(data) if name != "reason"],
            "seen": len(log.records),
        }
    wanted = field_wanted(context.get("refusal"))
    context["fields"] = [
        refilled(field, data) for field in (*fields, *answer_fields(log.state, entry, [*data, *wanted]))
    ]
    return render_page(request, "battles/corrections/correct.html", context)
