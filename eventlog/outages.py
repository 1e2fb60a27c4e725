"""Failures of the storage: telling them from errors that would only happen again, and getting over them.

Django's classes do not tell: `OperationalError` also covers a missing table or an oversized query, and PostgreSQL
reports some failed writes as `InternalError`.
"""

import errno
import sqlite3
import threading
import time
from enum import Enum
from typing import Any

from django.db import DatabaseError, InterfaceError, OperationalError, connection

# Requests ride out a restart shorter than this. It must outlast the pool's one-second sleep on a dead connection: a
# request that wakes to a closed pool waits out its whole timeout.
GRACE_SECONDS = 1.5
PROBE_SECONDS = 0.25


class Outage(Enum):
    UNREACHABLE = "unreachable"  # Down, restarting or too busy.
    UNWRITABLE = "unwritable"  # A full, failing or read-only disk.


_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS}
_SQLITE = {
    **dict.fromkeys([sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY], Outage.UNWRITABLE),
    **dict.fromkeys(
        [sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_PROTOCOL],
        Outage.UNREACHABLE,
    ),
}
# By SQLSTATE, or else by its class.
_POSTGRES = {
    "53100": Outage.UNWRITABLE,  # Disk full.
    "58030": Outage.UNWRITABLE,  # I/O error.
    "25006": Outage.UNWRITABLE,  # Read-only, as a hosted database becomes when it is full.
    "08": Outage.UNREACHABLE,  # The connection.
    "40": Outage.UNREACHABLE,  # A deadlock.
    "53": Outage.UNREACHABLE,  # Out of memory or connections.
    "55P03": Outage.UNREACHABLE,  # A lock timed out.
    "57": Outage.UNREACHABLE,  # Shutting down, starting up or cancelled.
}
# A quota or a limit on file size has no SQLSTATE of its own, so it is known by where the server raised it.
_POSTGRES_STORAGE_SOURCES = {"md.c", "xlog.c"}


def outage_in(error: BaseException | None) -> Outage | None:
    if isinstance(error, OSError):
        return Outage.UNWRITABLE if error.errno in _NO_ROOM else None
    if not isinstance(error, DatabaseError | InterfaceError):
        return None
    driver_error: Any = error.__cause__
    if code := getattr(driver_error, "sqlite_errorcode", None):
        return _SQLITE.get(code & 0xFF)  # The higher bits only add detail.
    if state := getattr(driver_error, "sqlstate", None):
        if state == "XX000" and driver_error.diag.source_file in _POSTGRES_STORAGE_SOURCES:
            return Outage.UNWRITABLE
        return _POSTGRES.get(state) or _POSTGRES.get(state[:2])
    # No word from a server: the connection was refused or cut, or the pool had none to give.
    return Outage.UNREACHABLE if isinstance(error, OperationalError | InterfaceError) else None


def wait_for_database(stopping: threading.Event) -> None:
    """Rid this process of dead connections, and return once PostgreSQL answers. For one thread to call.

    Left alone, psycopg's pool sleeps longer after each dead connection that it finds and each failed attempt, so the
    site would stay down for up to minutes after PostgreSQL was back.
    """
    connection.close()
    postgres: Any = connection
    if not getattr(postgres, "pool", None):
        return
    postgres.pool.check()
    grace_ends = time.monotonic() + GRACE_SECONDS
    while not _answers(postgres) and not stopping.wait(PROBE_SECONDS):
        if time.monotonic() > grace_ends:
            # This turns away the requests that wait on the pool, which would otherwise fill every thread.
            postgres.close_pool()


def _answers(postgres: Any) -> bool:
    try:
        postgres.Database.connect(**postgres.get_connection_params()).close()
    except postgres.Database.OperationalError:
        return False
    return True
