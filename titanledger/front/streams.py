"""Holds a `live/` reply open as an event stream. A stream is one small task, with no thread and no connection."""

import asyncio
from contextlib import suppress

from titanledger.front.lookout import Lookout, Watcher
from titanledger.front.pages import Receive, Reply, Scope, Send, hang_up

MOST_STREAMS = 2000
# The last message is sent again after this long, so that proxies keep the stream and a phone can tell that it lives.
REPEAT_SECONDS = 20


class Stream:
    """A slow reader is sent only the newest message."""

    def __init__(self, message: bytes) -> None:
        self.message: bytes | None = message
        self.changed = asyncio.Event()

    def say(self, message: bytes | None) -> None:
        """None ends it."""
        if self.message is not None:
            self.message = message
            self.changed.set()


class Streams:
    def __init__(self, lookout: Lookout) -> None:
        self._lookout, self._stopping = lookout, False
        self._open: set[Stream] = set()

    async def hold_open(self, scope: Scope, first: Reply, receive: Receive, send: Send) -> None:
        if self._stopping or len(self._open) >= MOST_STREAMS:
            return await first.send(send)  # It ends after one message, so the client asks again: a poll.
        stream = Stream(first.body)
        loop = asyncio.get_running_loop()
        watcher = Watcher(scope, first, lambda message: loop.call_soon_threadsafe(stream.say, message))
        leaving = asyncio.create_task(hang_up(receive))
        leaving.add_done_callback(lambda _: stream.say(None))
        self._open.add(stream)
        self._lookout.add(watcher)
        try:
            await Reply(200, [header for header in first.headers if header[0] != b"content-length"]).start(send)
            while stream.message is not None:
                stream.changed.clear()
                await send({"type": "http.response.body", "body": stream.message, "more_body": True})
                with suppress(TimeoutError):
                    async with asyncio.timeout(REPEAT_SECONDS):
                        await stream.changed.wait()
            await send({"type": "http.response.body"})
        finally:
            leaving.cancel()
            self._lookout.remove(watcher)
            self._open.remove(stream)

    def end_all(self) -> None:
        self._stopping = True
        for stream in self._open:
            stream.say(None)
