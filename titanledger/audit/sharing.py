"""Shares a rebuild among the Celery workers.

A batch may be rebuilt twice without harm, so when the workers or Redis fall silent the caller simply does the rest.
"""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

import msgspec
from celery import shared_task
from django.conf import settings
from kombu.exceptions import OperationalError
from redis import Redis, RedisError

from titanledger.audit.rebuilding import RebuiltBatch, rebuild_batch, run_here

IN_FLIGHT = 8  # Batches. Players' own results join the same queue, and wait behind no more than these.
PATIENCE_SECONDS = 60
CONNECT_SECONDS = 5


@shared_task(name="audit.rebuild")
def rebuild_and_reply(stream_ids: list[int], reply_to: str) -> None:
    reply = msgspec.json.encode((stream_ids[0], rebuild_batch(stream_ids)))
    with _redis() as replies:
        replies.pipeline().rpush(reply_to, reply).expire(reply_to, PATIENCE_SECONDS).execute()


class Workers:
    """A `Runner`. It calls `when_silent` once, if it has to go on without them."""

    def __init__(self, when_silent: Callable[[], None]) -> None:
        self._when_silent, self._silent = when_silent, False

    def __call__(self, batches: Iterable[list[int]]) -> Iterator[RebuiltBatch]:
        unsent, unanswered = iter(batches), dict[int, list[int]]()
        if not self._silent:
            with suppress(RedisError, OperationalError, TimeoutError):
                yield from _shared(unsent, unanswered)
                return
            self._silent = True
            self._when_silent()
        yield from run_here(chain(unanswered.values(), unsent))


def _shared(unsent: Iterator[list[int]], unanswered: dict[int, list[int]]) -> Iterator[RebuiltBatch]:
    """`unanswered` holds each batch under its first id, from before it is sent until its reply comes."""
    from eventlog.broker import app  # Importing it fixes the broker's settings.

    reply_to = f"{settings.PROJECTION_QUEUE}.rebuild.{secrets.token_hex(8)}"
    limits = {"max_retries": 0, "socket_timeout": CONNECT_SECONDS, "socket_connect_timeout": CONNECT_SECONDS}
    with _redis() as replies, app.connection_for_write(settings.REDIS_URL, transport_options=limits) as broker:
        while True:
            for batch in islice(unsent, IN_FLIGHT - len(unanswered)):
                unanswered[batch[0]] = batch
                task = app.tasks[rebuild_and_reply.name]
                task.apply_async((batch, reply_to), connection=broker, retry=False)
            if not unanswered:
                return
            if (reply := replies.blpop([reply_to], timeout=PATIENCE_SECONDS)) is None:
                raise TimeoutError
            first, report = msgspec.json.decode(reply[1], type=tuple[int, RebuiltBatch])
            if unanswered.pop(first, None):  # A task may be delivered twice.
                yield report


def _redis() -> Any:
    patience = PATIENCE_SECONDS + CONNECT_SECONDS
    return Redis.from_url(settings.REDIS_URL, socket_timeout=patience, socket_connect_timeout=CONNECT_SECONDS)
