"""The answer to a request that raised: 400 if it was unreadable, 503 if the storage failed, and otherwise 500.

The functions are Django's own handlers, so they also cover the middleware's queries. The database may be down, so the
pages for 500 and 503 are drawn without the request and its user.
"""

import sys
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ObjectDoesNotExist, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.log import log_response
from django.views.defaults import bad_request
from msgspec import to_builtins

from eventlog.outages import Outage, outage_in
from eventlog.versions import NewerEvent
from sitekit.api import Error

RETRY_AFTER_SECONDS = 2
CAUSES = {
    Outage.UNREACHABLE: ("unavailable", "The site cannot reach its database just now."),
    Outage.UNWRITABLE: ("cannot_save", "The site cannot save just now: its disk is full or failing."),
}
RESEND = "Send this again shortly. With the same Idempotency-Key, it will count only once."
OUR_FAULT = Error("server_error", "The site has a fault. If it happens again, tell whoever hosts it.")
BAD_REQUEST = Error(
    "bad_request", "The request was damaged. If every one is, the host must add this address to TITANLEDGER_HOSTS."
)


def answer_bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's `handler400`, for what it refuses before any view, such as an unknown host name."""
    if limit := _limit_passed(exception):
        cure = f"{limit} Nothing was saved. Go back and send less, or upload a long text as a file."
        context = {"heading": "That is too much to send at once", "cure": cure}
        return error_reply(request, Error("too_large", cure), context, status=400, page="sitekit/error")
    if request.path_info.startswith("/api/"):
        return error_reply(request, BAD_REQUEST, {}, status=400)
    return bad_request(request, exception)


def _limit_passed(exception: Exception) -> str | None:
    match exception:
        case RequestDataTooBig():
            return f"A form may send at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE / 2**20:.1f} MB of text."
        case TooManyFieldsSent():
            return f"A form may send at most {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields."
        case TooManyFilesSent():
            return "A form may send at most one file."
    return None


def answer_failure(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    outage = outage_in(error)
    if outage is None:
        return error_reply(request, OUR_FAULT, {}, status=500)
    code, cause = CAUSES[outage]
    context = {"cause": cause, "sent": request.method == "POST"}
    response = error_reply(request, Error(code, f"{cause} {RESEND}"), context, status=503)
    response["Retry-After"] = RETRY_AFTER_SECONDS
    # In place of Django's traceback, which every phone's poll would add to a disk that may be full.
    log_response("%s (%s)", cause, str(error), response=response, request=request)
    return response


class RefuseNewerEvents(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, NewerEvent):
            return None
        context = {"heading": "This site needs an upgrade", "cure": error}
        return error_reply(request, Error(error.code, str(error)), context, status=400, page="sitekit/error")


def error_reply(
    request: HttpRequest, error: Error, context: dict[str, Any], *, status: int, page: str = ""
) -> HttpResponse:
    headers = {"Cache-Control": "no-store"}
    if request.path_info.startswith("/api/"):
        return JsonResponse(to_builtins(error), status=status, headers=headers)
    return HttpResponse(render_to_string(f"{page or status}.html", context), status=status, headers=headers)


class DeletedMeanwhile(MiddlewareMixin):
    """Answers a request that failed because its own account was deleted while it ran."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, DatabaseError | ObjectDoesNotExist) or outage_in(error):
            return None
        if not request.user.is_authenticated or User.objects.filter(pk=request.user.pk).exists():
            return None
        if not request.path_info.startswith("/api/"):
            return redirect("login")
        refusal = to_builtins(Error("account_deleted", "This account has just been deleted."))
        return JsonResponse(refusal, status=401, headers={"WWW-Authenticate": "Token"})
