"""The builder's Odds tab, and its comparison of two weapons."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from legions.forces import selectors
from legions.odds.comparing import compare_weapons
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


@in_lane(ODDS)
@login_required
@require_safe
@vary_on_headers("HX-Request")
def compare(request: HttpRequest, force_id: UUID) -> HttpResponse:
    """A page, or for htmx the part that goes in one."""
    force = selectors.own_force(request.user, force_id)
    context: dict[str, Any] = {"force": force, "query": next_query(request), "next": next_page(request)}
    template = "legions/odds/comparison.html" if "HX-Request" in request.headers else "legions/odds/compare.html"
    try:
        return render(request, template, context | {"compared": compare_weapons(force, request.GET)})
    except Refusal as refusal:
        status = 200 if refusal.code == "no_weapons" else 400  # An empty force is no fault of the request.
        return render(request, template, context | {"error": refusal.message}, status=status)
