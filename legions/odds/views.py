"""The builder's Odds tab."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from legions.forces import selectors
from legions.odds.trials import trial_fields, try_out
from rules_core.refusal import Refusal
from sitekit.fields import refilled
from sitekit.lanes import ODDS, in_lane
from sitekit.next_page import next_page, next_query


@in_lane(ODDS)
@require_safe
def odds(request: HttpRequest, force_id: UUID) -> HttpResponse:
    force = selectors.visible_force(request.user, force_id)
    context: dict[str, Any] = {"force": force, "query": next_query(request), "next": next_page(request)}
    try:
        tried = try_out(force, request.GET)
    except Refusal as refusal:
        with suppress(Refusal):
            context["fields"] = [refilled(field, request.GET) for field in trial_fields(force)]
        status = 400 if "fields" in context else 200  # An empty force is no fault of the request.
        return render(request, "legions/odds/odds.html", context | {"error": refusal.message}, status=status)
    return render(request, "legions/odds/odds.html", context | {"fields": tried.fields, "table": tried})
