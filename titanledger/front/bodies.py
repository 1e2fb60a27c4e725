"""Reads a request's body whole before a thread is given to it, so that a phone which loses signal holds up nobody."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from sitekit.uploads import LARGEST_UPLOAD
from titanledger.front.pages import Receive, Scope
from titanledger.front.refusals import TurnedAway

SILENCE_SECONDS = 30
IN_MEMORY = 2**16  # A larger body waits on disk,
ON_DISK = 2**30  # where all of them together may take this much.
MEGABYTE = 2**20
LARGEST_BODY = LARGEST_UPLOAD + MEGABYTE  # With room for the form around a file. Most views take far less.


class Bodies:
    def __init__(self) -> None:
        self._sizes: dict[IO[bytes], int] = {}  # Of those on disk.

    @asynccontextmanager
    async def read(self, scope: Scope, receive: Receive) -> AsyncIterator[IO[bytes]]:
        """Also writes the body's true length into the scope, since a chunked one comes with none."""
        headers = dict(scope["headers"])
        with SpooledTemporaryFile(IN_MEMORY) as body:
            try:
                if b"content-length" in headers or b"transfer-encoding" in headers:
                    await self._fill(body, headers, receive, is_api=scope["path"].startswith("/api/"))
                    others = [header for header in scope["headers"] if header[0] != b"content-length"]
                    scope["headers"] = [*others, (b"content-length", b"%d" % body.tell())]
                    body.seek(0)
                yield body
            finally:
                self._sizes.pop(body, None)

    async def _fill(self, body: IO[bytes], headers: dict[bytes, bytes], receive: Receive, *, is_api: bool) -> None:
        # A program that names so large a length need not send it. Others read no answer until they have finished.
        if is_api and int(headers.get(b"content-length", 0)) > LARGEST_BODY:
            raise _too_large()
        size = 0
        async for chunk in _chunks(receive):
            size += len(chunk)
            if size <= LARGEST_BODY:
                self._keep(body, chunk)
            elif size > ON_DISK:
                break
        if size > LARGEST_BODY:
            raise _too_large()

    def _keep(self, body: IO[bytes], chunk: bytes) -> None:
        if (size := body.tell() + len(chunk)) > IN_MEMORY:
            self._sizes[body] = size
            if sum(self._sizes.values()) > ON_DISK:
                raise TurnedAway(503, "busy", "The site is taking too many uploads at once. Try again in a moment.")
        try:
            body.write(chunk)
        except OSError:
            raise TurnedAway(503, "cannot_save", "The site cannot take an upload just now: its disk is full.") from None


def _too_large() -> TurnedAway:
    cause = f"The upload is over {LARGEST_UPLOAD // MEGABYTE} MB. Check that it is the right file."
    return TurnedAway(413, "too_large", cause)


async def _chunks(receive: Receive) -> AsyncIterator[bytes]:
    more = True
    while more:
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await receive()
        except TimeoutError:
            cause = f"The request stopped arriving for {SILENCE_SECONDS} seconds. Check your signal, and send it again."
            raise TurnedAway(408, "stalled", cause) from None
        if message["type"] == "http.disconnect":
            raise TurnedAway(400, "cut_short", "The request was cut short.")
        yield message.get("body", b"")
        more = message.get("more_body", False)
