"""The builder's Odds tab."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from legions import selectors
from legions.trials import trial_fields, try_out
from legions.views.onward import onward, onward_query
from rules_core.refusal import Refusal
from sitekit.fields import refilled


@require_safe
def odds(request: HttpRequest, force_id: UUID) -> HttpResponse:
    force = get_object_or_404(selectors.forces_visible_to(request.user), pk=force_id)
    context: dict[str, Any] = {"force": force, "query": onward_query(request), "next": onward(request)}
    try:
        tried = try_out(force, request.GET)
    except Refusal as refusal:
        with suppress(Refusal):
            context["fields"] = [refilled(field, request.GET) for field in trial_fields(force)]
        status = 400 if "fields" in context else 200  # An empty force is no fault of the request.
        return render(request, "legions/odds.html", context | {"error": refusal.message}, status=status)
    return render(request, "legions/odds.html", context | {"fields": tried.fields, "rows": tried.rows})
