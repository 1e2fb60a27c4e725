"""Slow work runs in a process of its own, in turns, and within a budget."""

import asyncio
import json
import os
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest

from sitekit.lanes import ProcessLane
from tests.faults.hall import Table
from tests.support.site import wait_until
from titanledger.front.refusals import TurnedAway
from titanledger.front.slow_lane import MOST_OF_ONE_ASKER, SlowLane


@pytest.mark.storage
def test_taps_go_on_while_a_lane_is_stuck_and_those_who_wait_are_told_their_place(hall):
    table = Table(hall)
    assert hall.call(table.api + "report/").status == 200
    [lane] = hall.web.children()[0].children()
    lane.suspend()
    with ThreadPoolExecutor(20) as phones:
        try:
            adas = [phones.submit(hall.call, table.api + "report/") for _ in range(MOST_OF_ONE_ASKER + 1)]
            refused = wait_until(lambda: [ask.result() for ask in adas if ask.done()], "one to be refused")
            bos = phones.submit(hall.call, table.api + "report/", token=hall.guest)
            place = wait_until(lambda: hall.call("/progress/", token=hall.guest).body, "Bo to be waiting")

            assert table.send("meanwhile").status == 201
            assert [(reply.status, reply.body["code"]) for reply in refused] == [(429, "too_fast")]
            assert (place["ahead"], hall.call("/progress/").body["ahead"]) == (1, 0)
        finally:
            lane.kill()

    # Only the request in hand is lost with the process.
    assert sorted(ask.result().status for ask in adas) == [200] * (MOST_OF_ONE_ASKER - 1) + [429, 503]
    assert bos.result().status == 200
    assert hall.call("/progress/").status == 204


def test_work_past_its_budget_is_stopped_with_its_process(monkeypatch):
    monkeypatch.setitem(os.environ, "DJANGO_SETTINGS_MODULE", "titanledger.settings")
    here = ("127.0.0.1", 80)
    scope = {"method": "GET", "scheme": "http", "path": "/api/", "query_string": b"", "headers": []}
    scope |= {"client": here, "server": here}

    async def ask():
        await SlowLane(ProcessLane("brief", 0.05)).answer(scope, BytesIO(), asyncio.Queue().get, None)

    with pytest.raises(TurnedAway) as refused:
        asyncio.run(ask())

    reply = refused.value.reply_to(scope)
    assert (reply.status, json.loads(reply.body)["code"]) == (503, "over_budget")
