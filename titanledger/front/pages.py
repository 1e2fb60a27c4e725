"""Runs one request through Django, synchronously. Django's own ASGI handler would give each request a new thread."""

import threading
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import IO, Any

from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler

from eventlog.news import Position

TURN_SECONDS = 0.03

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]


@dataclass(frozen=True)
class Reply:
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes = b""
    follows: dict[int, Position] | None = None  # As in `sitekit.live.News`.

    async def start(self, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})

    async def send(self, send: Send) -> None:
        await self.start(send)
        await send({"type": "http.response.body", "body": self.body})


class Pages(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self._turn = threading.Lock()

    def answer_in_turn(self, scope: Scope, body: IO[bytes]) -> Reply:
        """For brief work, which costs a third more when threads swap at every query. Nobody waits long for a turn."""
        has_turn = self._turn.acquire(timeout=TURN_SECONDS)
        try:
            return self.answer(scope, body)
        finally:
            if has_turn:
                self._turn.release()

    def answer(self, scope: Scope, body: IO[bytes]) -> Reply:
        signals.request_started.send(sender=Pages, scope=scope)
        response: Any = self.get_response(ASGIRequest(scope, body))
        try:
            cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
            headers = encoded([*response.items(), *cookies])
            return Reply(response.status_code, headers, b"".join(response), getattr(response, "follows", None))
        finally:
            response.close()  # Which also gives back the database connection.


def encoded(headers: Iterable[tuple[str, str]]) -> list[tuple[bytes, bytes]]:
    return [(name.lower().encode(), value.encode("latin-1")) for name, value in headers]


async def hang_up(receive: Receive) -> None:
    """Returns once the client has gone."""
    while (await receive())["type"] != "http.disconnect":
        pass
