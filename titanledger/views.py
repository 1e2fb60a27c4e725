"""The pages that belong to no app."""

import msgspec
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.dashboard.campaign_list import campaigns_for
from eventlog import dispatch
from eventlog.dispatcher import broker_state
from titanledger.accounts.recovery import needs_code


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    prompt = {"needs_code": request.user.is_authenticated and needs_code(request.user)}
    return render(request, "home.html", campaigns_for(request.user) | prompt)


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """For a monitor or load balancer. Only the database decides it: the site works on without its broker."""
    broker = broker_state()
    try:
        lag = dispatch.lag()
    except DatabaseError:
        return JsonResponse({"database": "down", "broker": broker, "lag": None}, status=503)
    return JsonResponse({"database": "ok", "broker": broker, "lag": msgspec.to_builtins(lag)})
