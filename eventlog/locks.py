"""Locks that hold across threads and processes, end when their holder dies, and never hold up an append."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from filelock import FileLock


@contextmanager
def exclusively(purpose: str, number: int = 0) -> Iterator[None]:
    """Wait until nobody else holds this lock. On SQLite, which has one writer anyway, all numbers share a lock."""
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.{purpose}.lock"):
            yield
        return
    lock = _advisory_key(purpose, number)
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [lock])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [lock])


def is_taken(purpose: str, number: int) -> bool:
    """Whether someone holds this very lock just now. SQLite cannot tell, and says no."""
    if connection.vendor == "sqlite":
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_advisory_key(purpose, number)])
        return not cursor.fetchone()[0]


def _advisory_key(purpose: str, number: int) -> int:
    return zlib.crc32(purpose.encode()) << 31 | number % 2**31
