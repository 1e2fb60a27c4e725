"""The answer to a request that raised: 503 if the storage failed, and otherwise 500.

It is Django's `handler500` and no middleware, so it also covers the middleware's own queries and costs other requests
nothing. It must not touch the database, so its pages are drawn without the request and its user.
"""

import sys
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.log import log_response

from eventlog.outages import Outage, outage_in
from sitekit.api import Error

RETRY_AFTER_SECONDS = 2
CAUSES = {
    Outage.UNREACHABLE: ("unavailable", "The site cannot reach its database just now."),
    Outage.UNWRITABLE: ("cannot_save", "The site cannot save just now: its disk is full or failing."),
}
RESEND = "Send this again shortly. With the same Idempotency-Key, it will count only once."
OUR_FAULT = Error("server_error", "The site has a fault. If it happens again, tell whoever hosts it.")


def answer_failure(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    outage = outage_in(error)
    if outage is None:
        return _reply(request, OUR_FAULT, {}, status=500)
    code, cause = CAUSES[outage]
    context = {"cause": cause, "sent": request.method == "POST"}
    response = _reply(request, Error(code, f"{cause} {RESEND}"), context, status=503)
    response["Retry-After"] = RETRY_AFTER_SECONDS
    # In place of Django's traceback, which every phone's poll would add to a disk that may be full.
    log_response("%s (%s)", cause, str(error), response=response, request=request)
    return response


def _reply(request: HttpRequest, error: Error, context: dict[str, Any], *, status: int) -> HttpResponse:
    headers = {"Cache-Control": "no-store"}
    if request.path_info.startswith("/api/"):
        return JsonResponse(msgspec.to_builtins(error), status=status, headers=headers)
    return HttpResponse(render_to_string(f"{status}.html", context), status=status, headers=headers)
