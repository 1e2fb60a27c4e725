"""The thread that hands out dirty streams: to Celery where there is a broker, and otherwise to itself.

Each web process runs one. A short lease keeps them from sending Celery the same stream at once, and its expiry resends
whatever a broker or worker lost.
"""

import logging
import threading
from datetime import timedelta
from typing import Literal

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection

from eventlog import dispatch
from eventlog.outages import wait_for_database
from eventlog.wakeup import work_waiting

LEASE = timedelta(seconds=5)
POLL_SECONDS = 0.5
GIVE_WAY_SECONDS = 0.05  # A tap's reply and its news go first.
BATCH = 100

logger = logging.getLogger(__name__)


class Dispatcher(threading.Thread):
    """It keeps its database connection between rounds, so it is the first to learn that the database has gone."""

    def __init__(self) -> None:
        super().__init__(name="dispatcher", daemon=True)
        self._stopping = threading.Event()

    def run(self) -> None:
        forgiving, in_trouble = True, False
        while not self._stopping.is_set():
            work_waiting.clear()
            try:
                if forgiving:
                    # A restart may have brought a fix, and an outage may have cut tries short.
                    dispatch.dirty_streams().filter(failures__gt=0).update(failures=0)
                    forgiving = False
                sent = hand_out()
            except Exception as error:
                if not in_trouble:
                    logger.warning("Recomputing has paused, and will resume by itself: %s", error)
                in_trouble = True
                if isinstance(error, DatabaseError | InterfaceError):
                    self._wait_for_database()
                    forgiving = True
                self._stopping.wait(POLL_SECONDS)  # Not woken by appends, or each would cost another vain attempt.
                continue
            in_trouble = False
            if sent < BATCH and work_waiting.wait(POLL_SECONDS):
                self._stopping.wait(GIVE_WAY_SECONDS)
        connection.close()

    def _wait_for_database(self) -> None:
        try:
            wait_for_database(self._stopping)
        except Exception:  # This thread must outlive anything.
            logger.exception("Could not renew the connections to the database.")

    def stop(self) -> None:
        self._stopping.set()
        work_waiting.set()
        self.join()


def hand_out() -> int:
    """Lease and send a batch of the streams that are due, and say how many were sent."""
    stream_ids = dispatch.due_streams(most=BATCH)
    if not stream_ids:
        return 0
    if not settings.REDIS_URL:  # A projection takes a lock, so a lease would only cost each tap another commit.
        return len([dispatch.project_stream(stream_id) for stream_id in stream_ids])
    from eventlog import broker  # Celery is slow to import, and most sites never use it.

    leased = (stream_id for stream_id in stream_ids if dispatch.lease(stream_id, LEASE))
    # Leases expire while tasks queue, so with slow workers or none the repeats would pile up without end.
    return broker.publish_all(leased, unless_waiting=BATCH)


def broker_state() -> Literal["none", "ok", "down"]:
    if not settings.REDIS_URL:
        return "none"
    from eventlog import broker  # Celery is slow to import, and most sites never use it.

    return "ok" if broker.answers() else "down"
