"""Keep projections up with their logs.

The database is the queue of record: a stream is dirty until a projection has counted all its marks. A lost
message or a dead worker therefore loses nothing. `eventlog.dispatcher` is the thread that hands out the work.
"""

import logging
from collections.abc import Callable
from contextlib import nullcontext
from datetime import timedelta

import msgspec
from django.db import connection, transaction
from django.db.models import Count, F, Min, Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from eventlog.locks import exclusively, is_taken
from eventlog.models import DIRTY, Stream
from eventlog.news import announce_on_commit
from eventlog.outages import outage_in
from eventlog.plain_sql import changed_rows, instance, rows, stored_time
from eventlog.wakeup import wake_on_commit

MAX_FAILURES = 5
FIRST_RETRY = timedelta(seconds=1)
UNFINISHED = "The worker died or ran out of time"

_WAITING = f"marks > done AND failures < {MAX_FAILURES}"
_DUE = f"{_WAITING} AND (leased_until IS NULL OR leased_until <= %s)"
# Only the marks seen beforehand are done: one that came during the run leaves the stream dirty.
_FINISH = """
    UPDATE eventlog_stream SET leased_until = NULL, failures = 0, error = '', done = %s,
        dirty_since = CASE WHEN marks > %s THEN %s END
    WHERE id = %s AND done < %s
"""

logger = logging.getLogger(__name__)
_projections: dict[str, Callable[[int], None]] = {}


class Lag(msgspec.Struct, frozen=True):
    streams: int  # Waiting to be projected.
    seconds: float  # The longest wait among them.
    failed: int  # Given up on until their next mark, a retry or a restart.


def register(kind: str, project: Callable[[int], None]) -> None:
    """Name the function that recomputes the projections of one stream of this kind, given its id.

    It must be idempotent. It runs outside any transaction, so that it can replay without holding up appends, and
    should make its writes in one of its own.
    """
    _projections[kind] = project


def touch(stream_id: int) -> None:
    """Make a stream dirty without an event, as a campaign is when one of its battles has a new result."""
    Stream.objects.filter(pk=stream_id).update(
        marks=F("marks") + 1, failures=0, dirty_since=Coalesce("dirty_since", Value(timezone.now()))
    )
    wake_on_commit()


def is_behind(stream: Stream) -> bool:
    """Whether the stream's projections were out of date when this row was loaded."""
    return stream.kind in _projections and stream.marks > stream.done


def dirty_streams() -> QuerySet[Stream]:
    return Stream.objects.filter(DIRTY, kind__in=list(_projections))


def waiting_streams() -> QuerySet[Stream]:
    """The dirty streams still worth trying, longest wait first."""
    return dirty_streams().filter(failures__lt=MAX_FAILURES).order_by("dirty_since", "pk")


def due_streams(*, most: int) -> list[int]:
    """The ids of the waiting streams that nobody has leased."""
    kinds = ", ".join(["%s"] * len(_projections))
    query = f"SELECT id FROM eventlog_stream WHERE {_DUE} AND kind IN ({kinds}) ORDER BY dirty_since, id LIMIT %s"
    return [stream_id for (stream_id,) in rows(query, stored_time(timezone.now()), *_projections, most)]


def lease(stream_id: int, length: timedelta) -> bool:
    """False if another process has just leased or projected it."""
    now, query = timezone.now(), f"UPDATE eventlog_stream SET leased_until = %s WHERE {_DUE} AND id = %s"
    return bool(changed_rows(query, stored_time(now + length), stored_time(now), stream_id))


def stalled_streams() -> QuerySet[Stream]:
    """The dirty streams that were given up on."""
    return dirty_streams().filter(failures__gte=MAX_FAILURES)


def retry(streams: QuerySet[Stream]) -> None:
    """Give these streams all their tries again, at once."""
    streams.update(failures=0, leased_until=None)
    wake_on_commit()


def lag() -> Lag:
    waiting = Q(failures__lt=MAX_FAILURES)
    found = dirty_streams().aggregate(
        streams=Count("pk", filter=waiting),
        oldest=Min("dirty_since", filter=waiting),
        failed=Count("pk", filter=~waiting),
    )
    seconds = (timezone.now() - found["oldest"]).total_seconds() if found["oldest"] else 0.0
    return Lag(streams=found["streams"], seconds=round(seconds, 3), failed=found["failed"])


def catch_up() -> None:
    """Project here and now until nothing is dirty. A stream that fails is logged, and left to the dispatcher."""
    failed: set[int] = set()
    while stream_ids := list(waiting_streams().exclude(pk__in=failed).values_list("pk", flat=True)):
        failed.update(stream_id for stream_id in stream_ids if not project_stream(stream_id))


def project_in_worker(stream_id: int) -> None:
    """As `project_stream`, but so that no one stream can tie up the workers."""
    # A slow projection outlasts its lease and is sent again. Each repeat would keep another worker waiting.
    if not is_taken("projection", stream_id):
        project_stream(stream_id, count_first=True)


def project_stream(stream_id: int, *, count_first: bool = False) -> bool:
    """Project one stream if it still needs it, and say whether that went well. Safe to call twice or late.

    With `count_first` the try counts as failed until it ends, so a stream that kills its process is given up on too.
    """
    with exclusively("projection", stream_id):
        stream = instance(Stream, f"{_WAITING} AND id = %s", stream_id)
        if stream is None or stream.kind not in _projections:
            return True
        started = timezone.now()
        if count_first:
            _unless_marked_since(stream).update(failures=stream.failures + 1, error=UNFINISHED)
        try:
            # A savepoint keeps a failure from spoiling the caller's transaction, if there is one.
            with transaction.atomic() if connection.in_atomic_block else nullcontext():
                _projections[stream.kind](stream_id)
        except Exception as error:
            logger.exception("Could not project %s.", stream)
            _note_failure(stream, error)
            return False
        changed_rows(_FINISH, stream.marks, stream.marks, stored_time(started), stream_id, stream.marks)
        announce_on_commit(stream_id)
        return True


def _note_failure(stream: Stream, error: Exception) -> None:
    # An outage or a full disk is not the stream's fault, and must not use up its tries.
    _unless_marked_since(stream).update(
        failures=stream.failures + (0 if outage_in(error) else 1),
        error=repr(error),
        leased_until=timezone.now() + FIRST_RETRY * 2**stream.failures,
    )


def _unless_marked_since(stream: Stream) -> QuerySet[Stream]:
    """A new mark starts the count of failures afresh."""
    return Stream.objects.filter(pk=stream.pk, marks=stream.marks)
