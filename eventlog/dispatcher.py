"""The thread that hands out dirty streams: to Celery where there is a broker, and otherwise to itself.

Each web process runs one. A short lease keeps them from sending the same stream at once, and its expiry resends
whatever a broker or worker lost.
"""

import logging
import threading
from datetime import timedelta

from django.conf import settings
from django.db import close_old_connections, connection
from django.db.models import Q
from django.utils import timezone

from eventlog import dispatch
from eventlog.wakeup import work_waiting

LEASE = timedelta(seconds=5)
POLL_SECONDS = 0.5
BATCH = 100

logger = logging.getLogger(__name__)


class Dispatcher(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="dispatcher", daemon=True)
        self._stopping = threading.Event()

    def run(self) -> None:
        starting, in_trouble = True, False
        while not self._stopping.is_set():
            work_waiting.clear()
            try:
                if starting:
                    # A restart may have brought the fix for a stream that was given up on.
                    dispatch.dirty_streams().filter(failures__gt=0).update(failures=0)
                    starting = False
                sent = hand_out()
                in_trouble = False
            except Exception as error:
                if not in_trouble:
                    logger.warning("Recomputing has paused, and will resume by itself: %s", error)
                sent, in_trouble = 0, True
            close_old_connections()
            if sent < BATCH:
                work_waiting.wait(POLL_SECONDS)
        connection.close()

    def stop(self) -> None:
        self._stopping.set()
        work_waiting.set()
        self.join()


def hand_out() -> int:
    """Lease and send a batch of the streams that are due, and say how many there were."""
    due = dispatch.waiting_streams().filter(Q(leased_until=None) | Q(leased_until__lte=timezone.now()))
    stream_ids = list(due.values_list("pk", flat=True)[:BATCH])
    for stream_id in stream_ids:
        if due.filter(pk=stream_id).update(leased_until=timezone.now() + LEASE):
            _send(stream_id)
    return len(stream_ids)


def _send(stream_id: int) -> None:
    if settings.REDIS_URL:
        from eventlog import broker  # Celery is slow to import, and most sites never use it.

        broker.publish(stream_id)
    else:
        dispatch.project_stream(stream_id)
