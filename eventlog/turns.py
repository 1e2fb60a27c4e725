"""Makes a long run of writes in short transactions, since on SQLite every other writer waits for each."""

import time
from collections.abc import Iterable

from django.db import connection, transaction
from django.utils import timezone

from eventlog.dispatcher import LEASE
from eventlog.models import Stream

TURN_SECONDS = 0.05


def take_turns(steps: Iterable[object]) -> None:
    """Runs a generator that yields wherever its writes so far may be committed. Each step must be short."""
    steps, unfinished = iter(steps), True
    while unfinished:
        with transaction.atomic():
            began = time.monotonic()
            unfinished = any(time.monotonic() - began > TURN_SECONDS for _ in steps)
        if unfinished and connection.vendor == "sqlite" and not connection.in_atomic_block:
            # SQLite keeps no queue. A waiting writer only tries again now and then, and must find the lock free.
            time.sleep(time.monotonic() - began)


def keep_from_dispatchers(*stream_ids: int) -> None:
    """Leases the streams to a caller that will project them itself. If it dies, the lease runs out."""
    Stream.objects.filter(pk__in=stream_ids).update(leased_until=timezone.now() + LEASE)
