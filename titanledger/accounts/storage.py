"""How much an account may store. Its requests are charged for the rows that they insert, whatever the table.

Each process counts in memory and saves its count now and then, so that a tap pays for no second commit.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, connection
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from rest_framework.permissions import SAFE_METHODS

from rules_core.refusal import Refusal
from sitekit.api import Error
from sitekit.lanes import ProcessLane, lane_of
from titanledger.failures import error_reply
from titanledger.models import StorageUsed

SAVED_EVERY = 64 * 2**10  # Bytes.
BYTES_A_VALUE = 16  # Beyond its length, for numbers, dates and indexes.
_counting = threading.Lock()


class StorageFull(Refusal):
    def __init__(self) -> None:
        cause = f"This account has stored its {settings.ACCOUNT_STORAGE_MB:,} MB, so nothing was saved."
        super().__init__("storage_full", f"{cause} Ask whoever hosts the site to raise TITANLEDGER_ACCOUNT_STORAGE_MB.")


class LimitStorage:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method in SAFE_METHODS or not settings.ACCOUNT_STORAGE_MB:
            return self.respond(request)
        meter = _Meter(request)
        with connection.execute_wrapper(meter):
            response = self.respond(request)
        if meter.refused and response.status_code == 400 and _reads_a_file(request):
            return self._refusal(request)  # An import would blame its file.
        if meter.account and response.status_code < 400:
            _charge(meter.account, meter.size)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return self._refusal(request) if isinstance(error, StorageFull) else None

    def _refusal(self, request: HttpRequest) -> HttpResponse:
        full = StorageFull()
        context = {"heading": "This account is full", "cure": full.message}
        return error_reply(request, Error(full.code, full.message), context, status=400, page="sitekit/error")


class _Meter:
    """Wraps a request's queries. It asks whose they are only at an insert, since the API learns that in its view."""

    def __init__(self, request: HttpRequest) -> None:
        self.request, self.size, self.refused = request, 0, False
        self.account: int | None = None

    def __call__(self, execute: Callable[..., Any], sql: str, values: Any, many: bool, context: Any) -> Any:
        if isinstance(sql, str) and sql.startswith("INSERT") and "django_session" not in sql[:40] and self._counts():
            values = list(values or ()) if many else values
            self.size += sum(_size(value) for row in (values if many else [values or ()]) for value in row)
        return execute(sql, values, many, context)

    def _counts(self) -> bool:
        if self.account is None:
            match, account = self.request.resolver_match, self.request.user.pk
            # A full account can still sign in, change its password and be deleted.
            if account is None or match is None or match.func.__module__.startswith(__package__):
                return False
            if _is_full(account):
                self.refused = True
                raise StorageFull
            self.account = account
        return True


def _reads_a_file(request: HttpRequest) -> bool:
    match = request.resolver_match
    return match is not None and isinstance(lane_of(match.func, request.method or ""), ProcessLane)


def _size(value: Any) -> int:
    value = getattr(value, "obj", value)  # PostgreSQL's driver wraps JSON and bytes.
    if isinstance(value, dict | list):
        value = str(value)
    return BYTES_A_VALUE + (len(value) if isinstance(value, str | bytes | memoryview) else 0)


def _is_full(account: int) -> bool:
    saved = cache.get_or_set(f"stored:{account}", lambda: _saved(account))
    return bool((saved + cache.get(f"unsaved:{account}", 0)) / 2**20 >= settings.ACCOUNT_STORAGE_MB)


def _saved(account: int) -> int:
    return StorageUsed.objects.filter(user=account).values_list("size", flat=True).first() or 0


def _charge(account: int, size: int) -> None:
    with _counting:
        unsaved = cache.get(f"unsaved:{account}", 0) + size
        cache.set(f"unsaved:{account}", unsaved if unsaved < SAVED_EVERY else 0, timeout=None)
    if unsaved >= SAVED_EVERY:
        with suppress(DatabaseError):  # The request's own work is committed, and must be acknowledged.
            StorageUsed.objects.get_or_create(user_id=account)
            StorageUsed.objects.filter(user=account).update(size=F("size") + unsaved)
        cache.delete(f"stored:{account}")
