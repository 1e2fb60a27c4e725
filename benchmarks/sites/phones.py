"""Stand-ins for the battle page's script. Each sends what the page sends, on one connection that it keeps open."""

import gzip
import json
import re
import secrets
from http.client import HTTPConnection, HTTPException, HTTPResponse
from time import perf_counter
from urllib.parse import urlencode

POLL_SECONDS = 1.5
PATIENCE_SECONDS = 10
LAST_ENTRY = re.compile(rb'data-last="(\d+)"')
REGION = re.compile(rb'id="([\w-]+)" class="region" data-hash="(\w+)"')


class Failed(Exception):
    """The page would have shown an error."""


class Phone:
    def __init__(self, port: int, address: str, cookie: str) -> None:
        self.address = address
        self.last = 1
        self.regions: dict[str, str] = {}  # Their hashes, by id.
        self.times: dict[str, list[float]] = {"poll, no news": [], "poll with news": [], "tap": []}
        self._connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
        self._csrf = secrets.token_hex(16)
        self._headers = {"Cookie": f"{cookie}; csrftoken={self._csrf}", "Accept-Encoding": "gzip"}

    def open(self) -> None:
        self._send("GET", self.address, expected=(200,))
        self.close()  # The server might hang up while the other phones open theirs.

    def poll(self) -> None:
        start = perf_counter()
        reply = self._send("GET", f"{self.address}?after={self.last}", expected=(200, 204))
        self.times["poll, no news" if reply.status == 204 else "poll with news"].append(perf_counter() - start)

    def tap(self, entry: object) -> None:
        """A tap that failed keeps its key, to be sent again."""
        start = perf_counter()
        form = {"sends": json.dumps(entry), "key": f"tap-{len(self.times['tap'])}", "seen": self.last}
        body = urlencode(form | {"csrfmiddlewaretoken": self._csrf})
        self._send("POST", self.address, body, expected=(200,))
        self.times["tap"].append(perf_counter() - start)

    def close(self) -> None:
        self._connection.close()

    def _send(self, method: str, address: str, body: str | None = None, *, expected: tuple[int, ...]) -> HTTPResponse:
        posting = {"Content-Type": "application/x-www-form-urlencoded"} if body else {}
        holding = {"X-Regions": " ".join(self.regions.values())} if self.regions else {}
        try:
            self._connection.request(method, address, body, self._headers | posting | holding)
            reply = self._connection.getresponse()
            page = reply.read()
        except (OSError, HTTPException) as error:
            self.close()
            raise Failed(f"{method}: {error!r}") from None
        if reply.status not in expected:
            raise Failed(f"{method}: status {reply.status}")
        if reply.status == 200:
            if reply.headers["Content-Encoding"] == "gzip":
                page = gzip.decompress(page)
            if "X-Regions" in reply.headers:
                drawn = json.loads(page)
                self.last = drawn["news"]["last"]
                self.regions |= {name: region["hash"] for name, region in drawn["regions"].items()}
            elif last := LAST_ENTRY.search(page):
                self.last = int(last[1])
                self.regions = {name.decode(): held.decode() for name, held in REGION.findall(page)}
            else:
                raise Failed(f"{method}: the page holds no battle")
        return reply
