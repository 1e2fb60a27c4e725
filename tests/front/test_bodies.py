"""Bodies that stall, come in chunks, or are too large."""

import asyncio
import json
from http.client import HTTPConnection

import pytest

from tests.campaign.club import points
from tests.faults.hall import Table
from titanledger.front import bodies
from titanledger.front.refusals import TurnedAway


def begin_post(hall, path, **headers):
    connection = HTTPConnection("127.0.0.1", hall.site.port, timeout=60)
    connection.putrequest("POST", path)
    for name, value in {"Authorization": f"Token {hall.token}", "Content-Type": "application/json", **headers}.items():
        connection.putheader(name, value)
    connection.endheaders()
    return connection


def test_stalled_uploads_hold_up_nobody_and_half_a_body_does_nothing(hall):
    table, entry = Table(hall), json.dumps(points("red", 1)).encode()
    stalled = [begin_post(hall, table.api + "entries/", **{"Content-Length": len(entry) + 1}) for _ in range(30)]
    for connection in stalled:
        connection.send(entry)

    assert table.send("meanwhile").body["number"] == 2

    for connection in stalled[1:]:
        connection.close()
    stalled[0].send(b" ")
    assert json.load(stalled[0].getresponse())["number"] == 3
    assert table.send("afterwards").body["number"] == 4


def test_a_chunked_body_is_read_whole(hall):
    table, entry = Table(hall), json.dumps(points("red", 7)).encode()
    connection = begin_post(hall, table.api + "entries/", **{"Transfer-Encoding": "chunked"})
    for chunk in (entry[:9], entry[9:], b""):
        connection.send(b"%x\r\n%s\r\n" % (len(chunk), chunk))

    assert connection.getresponse().status == 201
    assert hall.call(table.api).body["score"]["red"] == 7


def test_a_page_is_told_the_limit_that_its_upload_passed(hall):
    connection = begin_post(hall, "/forces/upload/", **{"Content-Length": bodies.LARGEST_BODY + 1})
    connection.send(bytes(bodies.LARGEST_BODY + 1))
    reply = connection.getresponse()

    assert (reply.status, "over 100 MB" in reply.read().decode()) == (413, True)


def refusal_of(*chunks):
    """For a body that goes silent after these."""

    async def read():
        queue = asyncio.Queue()
        for chunk in chunks:
            queue.put_nowait({"type": "http.request", "body": chunk, "more_body": True})
        async with bodies.Bodies().read({"path": "/", "headers": [(b"transfer-encoding", b"chunked")]}, queue.get):
            pass

    with pytest.raises(TurnedAway) as refused:
        asyncio.run(read())
    return refused.value.status, refused.value.code


def test_a_silent_body_is_given_up(monkeypatch):
    monkeypatch.setattr(bodies, "SILENCE_SECONDS", 0.01)
    assert refusal_of(b"half") == (408, "stalled")


def test_uploads_together_cannot_fill_the_disk(monkeypatch):
    monkeypatch.setattr(bodies, "ON_DISK", 100_000)
    assert refusal_of(bytes(60_000), bytes(60_000)) == (503, "busy")
