"""Stand-ins for the battle page's script in each release. Each makes the requests that its page makes."""

import asyncio
import html
import json
import re
import secrets
from abc import ABC, abstractmethod
from urllib.parse import urlencode, urljoin

from harness.timing import require

from hall.wire import Answer, Wire

POLL_SECONDS = 1.5


class Phone(ABC):
    def __init__(self, port: int, address: str, cookie: str) -> None:
        self.address, self.last, self.unit = address, 0, "red0"
        self._wire, self._second_wire = Wire(port), Wire(port)  # The second is for its polls, or its stream.
        self._csrf = secrets.token_hex(16)
        self._headers = {"Cookie": f"{cookie}; csrftoken={self._csrf}"}

    @property
    def received(self) -> int:
        return self._wire.received + self._second_wire.received

    async def open(self) -> None:
        self._read_page(await self._wire.ask(f"{self.address}?unit={self.unit}", self._headers))

    @abstractmethod
    async def tap(self, track: str, holes: int) -> None:
        """Moves a marker of the unit on show by one hole, up or down."""

    @abstractmethod
    async def follow(self) -> None:
        """Keeps up with the battle for ever."""

    @abstractmethod
    async def catch_up(self, last: int) -> None:
        """Makes only the requests that bring this entry."""

    @abstractmethod
    async def pick(self, unit: str) -> None: ...

    def close(self) -> None:
        self._wire.close()
        self._second_wire.close()

    def _entry(self, track: str, holes: int) -> str:
        change = {track: holes if track in ("reactor", "shields") else {"damage": holes}}
        return json.dumps({"type": "adjust", "unit": self.unit, "change": change})

    def _form(self, **fields: str) -> str:
        return urlencode(fields | {"seen": self.last, "key": secrets.token_hex(16), "csrfmiddlewaretoken": self._csrf})

    def _read_page(self, answer: Answer) -> None:
        last = re.search(rb'data-last="(\d+)"', answer.body)
        require(answer.status == 200 and last, f"A battle's page came back with status {answer.status}.")
        self.last = int(last[1]) if last else 0


class PollingPhone(Phone):
    """Release 1.0.0: a tap is a post and a redirect, and the whole page comes with any news."""

    async def tap(self, track: str, holes: int) -> None:
        form = self._form(sends=self._entry(track, holes))
        posted = await self._wire.ask(f"{self.address}?unit={self.unit}", self._headers | {"X-Outbox": "1"}, form)
        require(posted.status == 302, f"A tap came back with status {posted.status}.")
        page = urljoin(self.address, posted.headers["location"]).partition("#")[0]
        self._read_page(await self._wire.ask(page, self._headers))

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            await self._poll()

    async def catch_up(self, last: int) -> None:
        if self.last < last:
            await self._poll()

    async def _poll(self) -> None:
        answer = await self._second_wire.ask(f"{self.address}?unit={self.unit}&after={self.last}", self._headers)
        if answer.status != 204:
            self._read_page(answer)

    async def pick(self, unit: str) -> None:
        self.unit = unit


class StreamingPhone(Phone):
    """Today: it holds a stream, and is sent the regions that changed."""

    def __init__(self, port: int, address: str, cookie: str) -> None:
        super().__init__(port, address, cookie)
        self._turn = asyncio.Lock()
        self._edition = ""
        self._regions: dict[str, str] = {}  # As each is named in `X-Regions`, by id.

    async def open(self) -> None:
        answer = await self._wire.ask(f"{self.address}?unit={self.unit}", self._headers)
        self._read_page(answer)
        page = answer.body.decode()
        self._regions = dict(re.findall(r'id="([\w-]+)" class="region" data-hash="([\w-]+)"', page))
        self._edition = json.loads(html.unescape(re.findall(r'data-news="([^"]*)"', page)[0]))["edition"]
        answer = await self._second_wire.begin(f"/api/v1{self.address}live/", self._headers)
        require(answer.status == 200, f"A stream came back with status {answer.status}.")
        self._messages = self._second_wire.chunks()

    async def tap(self, track: str, holes: int) -> None:
        async with self._turn:
            await self._ask(form=self._form(move=f"{holes} {self._entry(track, 1)}"))

    async def follow(self) -> None:
        while True:
            await self._hear()

    async def catch_up(self, last: int) -> None:
        while await self._hear() < last:
            pass

    async def pick(self, unit: str) -> None:
        async with self._turn:
            self.unit = unit
            await self._ask()

    async def _hear(self) -> int:
        message = json.loads((await anext(self._messages)).removeprefix(b"data:"))
        async with self._turn:
            if message["edition"] != self._edition:
                await self._ask(f"&after={self._edition}")
        return int(message["head"])

    async def _ask(self, query: str = "", form: str = "") -> None:
        headers = self._headers | {"X-Regions": " ".join(self._regions.values())}
        answer = await self._wire.ask(f"{self.address}?unit={self.unit}{query}", headers, form)
        if answer.status != 204:
            require(answer.status == 200, f"The regions came back with status {answer.status}.")
            drawn = json.loads(answer.body)
            self.last, self._edition = drawn["news"]["last"], drawn["news"]["edition"]
            self._regions |= {name: f"{region['hash']}+" for name, region in drawn["regions"].items()}
