"""How often a visitor may try a password or sign up, and a player may change things."""

import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from rest_framework.permissions import SAFE_METHODS

from sitekit.rates import Allowance, TooFast
from titanledger.accounts.names import fold


def address_of(request: HttpRequest) -> str:
    """Only what the host's own proxies added to X-Forwarded-For is believed."""
    hops = [*filter(None, request.headers.get("X-Forwarded-For", "").split(",")), request.META.get("REMOTE_ADDR", "")]
    hop: str = hops[max(0, len(hops) - 1 - settings.PROXIES)].strip()
    try:
        address = ipaddress.IPv6Address(hop)
    except ValueError:
        return hop
    # One household holds a whole /64.
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


@contextmanager
def trying_password(request: HttpRequest, name: str) -> Iterator[None]:
    """Counts a wrong password if the block raises. It is counted beforehand, so that parallel guesses gain nothing.

    A name is limited at each address apart, or a stranger could lock its owner out.
    """
    address = address_of(request)
    for_name = Allowance("wrong passwords for this name", (address, fold(name)), settings.SIGN_IN_RATE)
    for_address = Allowance("wrong passwords from this address", address, settings.SIGN_IN_ADDRESS_RATE)
    for_name.spend()
    try:
        for_address.spend()
    except TooFast:
        for_name.refund()
        raise
    yield
    for_name.refund()
    for_address.refund()


def count_sign_up(request: HttpRequest) -> None:
    Allowance("sign-ups from this address", address_of(request), settings.SIGN_UP_RATE).spend()


def _count_change(request: HttpRequest) -> None:
    if request.method not in SAFE_METHODS and request.user.is_authenticated:
        Allowance("changes from this account", request.user.pk, settings.APPEND_RATE).spend()


class ApiThrottle:
    """DRF's hook, since only DRF knows whose token it is."""

    def allow_request(self, request: HttpRequest, view: object) -> bool:
        _count_change(request)
        return True


class PageLimits(MiddlewareMixin):
    """Counts the changes made on pages, and answers for any page that met a limit."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.method in SAFE_METHODS or request.path_info.startswith("/api/") or request.path == reverse("logout"):
            return None
        try:
            _count_change(request)
        except TooFast as refused:
            return self.process_exception(request, refused)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooFast):
            return None
        return asking_to_wait(render(request, "sitekit/error.html", {"heading": "Wait a little", "cure": error}), error)


def asking_to_wait(response: HttpResponse, refused: TooFast) -> HttpResponse:
    response.status_code = 429
    response["Retry-After"] = refused.wait
    return response
