"""SQLite's write-ahead log keeps old copies of pages, and so of words that have been erased."""

import threading

from django.db import connection

PATIENCE_MS = 500  # Writers wait meanwhile.
RETRY_SECONDS = 5


def clear_remnants() -> None:
    """Empties the log. If a long read such as a backup is in the way, it keeps trying in the background."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={PATIENCE_MS}")
        try:
            busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual}")
    if busy:
        retry = threading.Timer(RETRY_SECONDS, _try_again)
        retry.daemon = True
        retry.start()


def _try_again() -> None:
    try:
        clear_remnants()
    finally:
        connection.close()
