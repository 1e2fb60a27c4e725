"""A real Celery worker, over a Redis that these tests start, so that they can also stop it."""

import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
import redis
from django.db import connection

from eventlog import dispatch, store
from eventlog.dispatcher import Dispatcher
from tests.eventlog.support import add
from tests.support.site import Site, free_port, port_is_open, wait_until, with_database

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(not shutil.which("redis-server"), reason="redis-server is not on PATH"),
]


@pytest.fixture
def start_redis(settings, tmp_path):
    port = free_port()
    settings.REDIS_URL = f"redis://127.0.0.1:{port}/0"

    @contextmanager
    def start():
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) as server:
            try:
                wait_until(lambda: port_is_open(port), "Redis")
                yield server
            finally:
                server.kill()

    return start


@pytest.fixture
def site(start_redis, settings, totals, tmp_path):
    """This process as the web process, and the means to start a worker on the same database."""
    environment = {"REDIS_URL": settings.REDIS_URL, "PYTHONPATH": str(Path(__file__).parents[2])}
    if settings.DATABASE_URL:
        environment["DATABASE_URL"] = with_database(settings.DATABASE_URL, connection.settings_dict["NAME"])
    command = (sys.executable, "-m", "tests.eventlog.toy_worker")
    dispatcher = Dispatcher()
    dispatcher.start()
    yield Site(tmp_path, command=command, TITANLEDGER_HOME=str(settings.HOME), **environment)
    dispatcher.stop()
    assert totals == {}, "With a broker, the web process should project nothing itself."


def total_from_worker(site, stream):
    wait_until(lambda: dispatch.lag().streams == 0, "the worker")
    return int((site.folder / f"total-{stream.pk}").read_text())


def test_a_worker_projects_and_carries_on_when_its_process_dies_in_mid_task(site, start_redis):
    stream = store.open_stream(kind="tally")
    with start_redis(), site.working() as worker:
        add(stream, 2)
        assert total_from_worker(site, stream) == 2

        (site.folder / "die-once").touch()
        add(stream, 3)

        assert total_from_worker(site, stream) == 5
        assert not (site.folder / "die-once").exists()
        worker.terminate()
        assert worker.wait() == 0


def test_appends_go_on_without_redis_and_projections_catch_up_unaided(site, start_redis, settings):
    # Given appends made with Redis healthy but no worker, then frozen, then gone along with its messages
    stream = store.open_stream(kind="tally")
    with start_redis() as server, redis.Redis.from_url(settings.REDIS_URL) as broker:
        add(stream, 1)
        wait_until(lambda: broker.llen(settings.PROJECTION_QUEUE), "a task to be published")
        assert dispatch.broker_state() == "ok"
        server.send_signal(signal.SIGSTOP)
        add(stream, 10)
        assert dispatch.broker_state() == "down"
    add(stream, 100)
    assert dispatch.broker_state() == "down"

    # When an empty Redis and a worker start, then all three are counted
    with start_redis(), site.working():
        assert total_from_worker(site, stream) == 111
