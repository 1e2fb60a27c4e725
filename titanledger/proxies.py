"""Says what is wrong when the site and the proxy in front of it disagree about the address that a browser used."""

import logging

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.views.csrf import csrf_failure

from sitekit.api import Error
from titanledger.failures import error_reply

logger = logging.getLogger(__name__)

HEADING = "This site is not set up for its proxy"


def refuse_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Django's `CSRF_FAILURE_VIEW`. A form from another origin has not expired, and reloading it would not help."""
    origin = request.headers.get("Origin", "")
    scheme, _, host = origin.partition("://")
    cures = []
    if scheme == "https" and not request.is_secure():
        cures.append("set TITANLEDGER_HTTPS=1, and have the proxy send X-Forwarded-Proto")
    if host and host != request.get_host():
        cures.append("have the proxy pass on the Host header with its port, and put that name in TITANLEDGER_HOSTS")
    if not cures:
        return csrf_failure(request, reason)
    cause = f"The form came from {origin[:200]}, but reached the site as {request.scheme}://{request.get_host()}."
    cure = f"If the first is this site’s own address, whoever hosts it must {'; and '.join(cures)}."
    logger.warning("%s %s", cause, cure)
    context = {"heading": HEADING, "cure": f"Nothing was saved. {cause} {cure}"}
    return render(request, "sitekit/error.html", context, status=403)


class NoEndlessRedirects(MiddlewareMixin):
    """Behind a proxy that does not say which requests came by HTTPS, Django would redirect them all for ever."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        unsaid = "X-Forwarded-For" in request.headers and "X-Forwarded-Proto" not in request.headers
        if not (unsaid and response.status_code == 301):
            return response
        cure = "TITANLEDGER_HTTPS is set, so whoever hosts the site must have its proxy send X-Forwarded-Proto."
        context = {"heading": HEADING, "cure": cure}
        return error_reply(request, Error("bad_proxy", cure), context, status=400, page="sitekit/error")
