"""The Celery app and its one task. A message is only a hint that a stream is dirty, so it may be lost or repeated."""

from collections.abc import Iterable

from celery import Celery
from django.conf import settings
from kombu import Connection
from kombu.exceptions import OperationalError
from redis import RedisError

from eventlog import dispatch

LONGEST_TASK_SECONDS = 300

app = Celery("titanledger")
app.conf.update(
    broker_url=settings.REDIS_URL,
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    task_default_queue=settings.PROJECTION_QUEUE,
    task_ignore_result=True,
    task_acks_late=True,
    task_reject_on_worker_lost=True,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
)


@app.task(name="eventlog.project", time_limit=LONGEST_TASK_SECONDS)
def project(stream_id: int) -> None:
    dispatch.project_in_worker(stream_id)


def publish_all(stream_ids: Iterable[int], *, unless_waiting: int) -> int:
    """Says how many were sent. No id is even drawn if Redis is down, or that many tasks are waiting already."""
    sent = 0
    with _impatient_connection() as broker:
        if broker.default_channel.client.llen(settings.PROJECTION_QUEUE) < unless_waiting:
            for stream_id in stream_ids:
                project.apply_async((stream_id,), connection=broker, retry=False)
                sent += 1
    return sent


def answers() -> bool:
    try:
        with _impatient_connection() as broker:
            return bool(broker.default_channel.client.ping())
    except (OperationalError, RedisError):
        return False


def _impatient_connection() -> Connection:
    """By default Celery waits for ever on a frozen Redis."""
    limits = {"max_retries": 0, "socket_timeout": 0.5, "socket_connect_timeout": 0.5}
    return app.connection_for_write(settings.REDIS_URL, transport_options=limits)
