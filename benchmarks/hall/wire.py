"""One HTTP connection that is kept open, and counts every byte that it receives. Hundreds fit in one thread."""

import asyncio
import gzip
from collections.abc import AsyncIterator
from typing import NamedTuple


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Wire:
    def __init__(self, port: int) -> None:
        self.port, self.received = port, 0
        self._ends: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, address: str, headers: dict[str, str], form: str = "") -> Answer:
        status, given, _ = await self.begin(address, headers, form)
        if "transfer-encoding" in given:
            body = b"".join([chunk async for chunk in self.chunks()])
        else:
            body = await self._read(int(given.get("content-length", 0)))
        return Answer(status, given, gzip.decompress(body) if "content-encoding" in given else body)

    async def begin(self, address: str, headers: dict[str, str], form: str = "") -> Answer:
        """Sends a request, and reads its answer up to the body."""
        if self._ends is None or self._ends[0].at_eof():
            self.close()
            self._ends = await asyncio.open_connection("127.0.0.1", self.port)
        headers = headers | {"Host": f"127.0.0.1:{self.port}", "Accept-Encoding": "gzip"}
        if form:
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": str(len(form))}
        lines = [f"{'POST' if form else 'GET'} {address} HTTP/1.1", *map(": ".join, headers.items()), "", form]
        self._ends[1].write("\r\n".join(lines).encode())
        first, *fields = (await self._read(b"\r\n\r\n")).decode().strip().splitlines()
        given = {name.lower(): value for name, _, value in (field.partition(": ") for field in fields)}
        return Answer(int(first.split()[1]), given, b"")

    async def chunks(self) -> AsyncIterator[bytes]:
        while chunk := (await self._read(int(await self._read(b"\r\n"), 16) + 2))[:-2]:
            yield chunk

    async def _read(self, until: int | bytes) -> bytes:
        assert self._ends
        reader = self._ends[0]
        data = await (reader.readexactly(until) if isinstance(until, int) else reader.readuntil(until))
        self.received += len(data)
        return data

    def close(self) -> None:
        if self._ends:
            self._ends[1].close()
        self._ends = None
