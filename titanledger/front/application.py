"""The ASGI application. Each web process has one, with a dispatcher, a courier and a lookout of its own."""

import asyncio
import gc
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import IO, Any
from urllib.parse import quote_from_bytes

from django.urls import Resolver404, resolve

from campaign.webhooks.courier import Courier
from eventlog.dispatcher import Dispatcher
from sitekit.lanes import PAGES, Lane, ProcessLane, ThreadLane, lane_of
from titanledger.front.bodies import Bodies
from titanledger.front.lookout import Lookout
from titanledger.front.pages import Pages, Receive, Scope, Send
from titanledger.front.refusals import TurnedAway
from titanledger.front.slow_lane import SlowLane
from titanledger.front.streams import Streams
from titanledger.sqlite_log import keep_log_short

# A tap gives up the interpreter at each query. By default a busy page would then keep it for 5 ms.
SWITCH_SECONDS = 0.001
# Python's are 700, 10 and 10. A full collection stalls every tap while it goes over all the kept logs and terminals.
COLLECT_AFTER = (4000, 4, 400)
_ASCII = bytes(range(128))


class Front:
    def __init__(self) -> None:
        self._pages, self._bodies = Pages(), Bodies()
        self._lookout = Lookout(self._pages)
        self._streams = Streams(self._lookout)
        self._threads: dict[ThreadLane, ThreadPoolExecutor] = {}
        self._slow_lanes: dict[ProcessLane, SlowLane] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._run(receive, send)
        scope["query_string"] = quote_from_bytes(scope["query_string"], _ASCII).encode()
        try:
            async with self._bodies.read(scope, receive) as body:
                await self._answer(scope, body, receive, send)
        except TurnedAway as refusal:
            await refusal.reply_to(scope).send(send)

    async def _answer(self, scope: Scope, body: IO[bytes], receive: Receive, send: Send) -> None:
        lane = _lane_for(scope["method"], scope["path"][:200])
        if isinstance(lane, ProcessLane):
            if lane not in self._slow_lanes:
                self._slow_lanes[lane] = SlowLane(lane)
            await self._slow_lanes[lane].answer(scope, body, receive, send)
            return
        if lane not in self._threads:
            self._threads[lane] = ThreadPoolExecutor(lane.threads, thread_name_prefix=lane.name)
        answer = self._pages.answer if lane is PAGES else self._pages.answer_in_turn
        reply = await asyncio.get_running_loop().run_in_executor(self._threads[lane], answer, scope, body)
        if reply.follows and scope["method"] == "GET":
            await self._streams.hold_open(scope, reply, receive, send)
        else:
            await reply.send(send)

    async def _run(self, receive: Receive, send: Send) -> None:
        await receive()
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.freeze()
        gc.set_threshold(*COLLECT_AFTER)
        Dispatcher().start()
        Courier().start()
        keep_log_short()
        self._lookout.start()
        for stop in (signal.SIGINT, signal.SIGTERM):
            self._end_streams_on(stop)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for lane in self._slow_lanes.values():
            await lane.stop()
        await send({"type": "lifespan.shutdown.complete"})

    def _end_streams_on(self, stop: signal.Signals) -> None:
        """The server waits for every reply to finish before it says that it is stopping, and a stream never would."""
        loop, servers_own = asyncio.get_running_loop(), signal.getsignal(stop)

        def stopping(*arguments: Any) -> None:
            loop.call_soon_threadsafe(self._streams.end_all)
            if callable(servers_own):
                servers_own(*arguments)

        signal.signal(stop, stopping)


@lru_cache(2048)
def _lane_for(method: str, path: str) -> Lane:
    try:
        return lane_of(resolve(path).func, method)
    except Resolver404:
        return PAGES
