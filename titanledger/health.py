"""/healthz, for a monitor or load balancer. Only the database decides it: the site works on without its broker."""

import msgspec
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from eventlog import dispatch
from eventlog.dispatcher import broker_state


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    broker = broker_state()
    try:
        lag = dispatch.lag()
    except DatabaseError:
        return JsonResponse({"database": "down", "broker": broker, "lag": None}, status=503)
    return JsonResponse({"database": "ok", "broker": broker, "lag": msgspec.to_builtins(lag)})
