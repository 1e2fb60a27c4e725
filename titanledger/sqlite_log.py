"""Checkpoints of SQLite's write-ahead log, which copy it into the database so that it can start afresh.

SQLite's own are turned off in the settings. Before 3.51.3, a checkpoint of a log that is already wholly copied can race
with the write that starts the log afresh, and lose that write (the "WAL-reset bug"). So ours take turns, and each adds
a page to the log first: nobody can then start it afresh until this very checkpoint has copied that page.
"""

import threading
import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from eventlog.locks import exclusively

PATIENCE_MS = 500  # Writers may wait meanwhile.
LOOK_SECONDS = 0.5
RETRY_SECONDS = 5


def keep_log_short() -> None:
    """For each web process to call once. A command's log is copied as the last connection closes, which is safe."""
    if connection.vendor == "sqlite":
        threading.Thread(target=_watch, name="checkpoints", daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(LOOK_SECONDS)
        shorten_log()


def shorten_log() -> None:
    with suppress(OSError):  # There is no log while nobody is connected.
        if Path(f"{connection.settings_dict['NAME']}-wal").stat().st_size > settings.SQLITE_LOG_BYTES:
            _checkpoint("PASSIVE")  # It holds up no writer.


def clear_remnants(**signal: object) -> None:
    """Empties the log, which keeps old copies of pages, and so of words that have been erased.

    If a long read such as a backup is in the way, it keeps trying in the background.
    """
    if connection.vendor == "sqlite" and not connection.in_atomic_block and not _checkpoint("TRUNCATE"):
        retry = threading.Timer(RETRY_SECONDS, _try_again)
        retry.daemon = True
        retry.start()


def _try_again() -> None:
    try:
        clear_remnants()
    finally:
        connection.close()


def _checkpoint(mode: str) -> bool:
    """False if something was in the way."""
    with suppress(DatabaseError), exclusively("checkpoint"), connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={PATIENCE_MS}")
        try:
            cursor.execute("PRAGMA user_version=0")  # It changes nothing, but writes a page.
            busy, *_ = cursor.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
            return not busy
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")
    return False
