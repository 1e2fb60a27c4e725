"""Leads a browser on from an address that only takes a form, where signing in or a reload has left it."""

from contextlib import suppress
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import Resolver404, resolve, reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

NOT_DONE = "You were signed out, so your last tap did nothing. Make it again."


class LeadOnFromForms(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405 or request.method != "GET" or request.path_info.startswith("/api/"):
            return response
        if _comes_from_signing_in(request):
            _say_once(request, NOT_DONE)
        query = f"?{request.GET.urlencode()}" if request.GET else ""
        return HttpResponseRedirect(_address_above(request.path_info) + query)


def _comes_from_signing_in(request: HttpRequest) -> bool:
    with suppress(ValueError):
        return urlsplit(request.headers.get("Referer", "")).path == reverse("login")
    return False


def _say_once(request: HttpRequest, text: str) -> None:
    """The address above may take only a form too, and so lead here again."""
    waiting = list(messages.get_messages(request))
    for message in waiting:  # Reading them has used them up.
        messages.add_message(request, message.level, message.message, message.extra_tags or "")
    if text not in map(str, waiting):
        messages.warning(request, text)


def _address_above(path: str) -> str:
    for parent in PurePosixPath(path).parents:
        with suppress(Resolver404):
            resolve(address := f"{parent}/")
            return escape_uri_path(address)
    return reverse("home")
