"""Event streams from a real server."""

import signal
from copy import copy

import psutil
import pytest

from tests.faults.hall import Table
from tests.support.site import free_port, wait_until
from tests.support.streams import Stream

pytestmark = pytest.mark.storage


def stream_of(hall, watched, token=None, site=None):
    return Stream(site or hall.site, watched.api + "live/", Authorization=f"Token {token or hall.token}")


def test_a_stream_gives_the_head_on_opening_and_after_each_entry(hall):
    table = Table(hall)
    stream = stream_of(hall, table)
    assert (stream.reply.status, stream.reply.headers["Content-Type"]) == (200, "text/event-stream")

    heads = [next(stream)["head"]]
    for key in "ab":
        table.send(key)
        heads.append(next(stream)["head"])

    assert heads == [1, 2, 3]


def test_a_campaigns_stream_speaks_again_once_a_result_is_counted(hall):
    table = Table(hall)
    table.send("a point")
    before, stream = hall.victory_points(), stream_of(hall, hall)
    opening = next(stream)

    table.end()

    stream.until(lambda message: message["head"] > opening["head"] and message["edition"].endswith("current"))
    assert hall.victory_points() == before + 1


@pytest.fixture
def _no_nohup():
    """A server inherits `nohup` from whatever runs the tests, and then rightly outlasts its terminal."""
    earlier = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, earlier)


@pytest.mark.usefixtures("_no_nohup")
def test_news_crosses_between_web_processes_and_a_stream_does_not_delay_stopping(hall, tmp_path):
    table, second = Table(hall), copy(hall.site)
    second.port, second.folder = free_port(), tmp_path
    with second.serving() as server:
        stream = stream_of(hall, table, site=second)
        assert next(stream)["head"] == 1
        table.send("elsewhere")
        assert next(stream)["head"] == 2

        server.send_signal(signal.SIGHUP)  # As when its terminal is closed.

        assert list(stream) == []  # It was ended, and not cut off.
        assert server.wait() == 0
    assert "ERROR" not in second.log()


def test_a_stream_ends_with_its_access_whether_or_not_there_is_news(hall):
    table, quiet_table = Table(hall), Table(hall)
    token = hall.site.run("adduser", "Cy", "--token").stdout.split()[-1]
    assert hall.call(hall.api + "join/", {"invite": hall.invite}, token=token).status == 200
    streams = [stream_of(hall, watched, token) for watched in (table, quiet_table)]
    assert [next(stream)["head"] for stream in streams] == [1, 1]

    hall.site.run("shell", "-c", "ApiToken.objects.filter(user__username='Cy').delete()")
    table.send("unheard")

    assert [list(stream) for stream in streams] == [[], []]
    assert stream_of(hall, table, token).reply.status == 401


def test_streams_hold_no_thread_and_are_let_go_when_their_phones_leave(hall):
    table = Table(hall)
    [web] = hall.web.children()
    streams = [stream_of(hall, table) for _ in range(10)]
    threads, files = web.num_threads(), web.num_fds()

    more = [stream_of(hall, table) for _ in range(200)]
    table.send("to all")

    assert all(stream.until(lambda message: message["head"] == 2) for stream in streams + more)
    assert web.num_threads() < threads + 6  # The pages' own threads start as they are needed.
    for stream in more:
        stream.close()
    wait_until(lambda: psutil.Process(web.pid).num_fds() < files + 20, "the connections to close")
