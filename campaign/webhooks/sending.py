"""One request to a receiver. `http.client` follows no redirect and uses no proxy, so it goes only where it is told."""

import math
import socket
import threading
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import NamedTuple

import msgspec

from campaign.models import Outcome
from campaign.webhooks.addresses import Address
from rules_core.documents import Json

CONNECT_SECONDS = 5
ANSWER_SECONDS = 10.0  # For the whole answer, however slowly it trickles in.
REPLY_BYTES = 4096
LONGEST_WAIT = 24 * 60 * 60

# Discord may block a request whose agent is not of this form.
_HEADERS = {"Content-Type": "application/json", "User-Agent": "DiscordBot (titan-ledger, 1)"}


class Reply(NamedTuple):
    outcome: Outcome
    status: int | None = None
    wait: float = 0  # The seconds for which the receiver asks to be left alone.


class _RateLimit(msgspec.Struct):
    retry_after: float


def send(address: Address, payload: Json) -> Reply:
    """It uses no database, and keeps no error's words, which could quote the address."""
    target = address.target
    if address.service == "discord":  # Without `wait`, Discord reports success for a message that it did not save.
        target += "&wait=true" if "?" in target else "?wait=true"
    kind = HTTPSConnection if address.secure else HTTPConnection
    try:
        with closing(kind(address.host, address.port, timeout=CONNECT_SECONDS)) as connection:
            connection.request("POST", target, msgspec.json.encode(payload), _HEADERS)
            return _answer(connection)
    except (OSError, HTTPException, ValueError):
        return Reply(Outcome.FAILING)


def _answer(connection: HTTPConnection) -> Reply:
    line, late = connection.sock, threading.Event()

    def hang_up() -> None:
        late.set()
        with suppress(OSError):
            line.shutdown(socket.SHUT_RDWR)

    line.settimeout(None)
    timer = threading.Timer(ANSWER_SECONDS, hang_up)
    timer.daemon = True
    timer.start()
    try:
        with connection.getresponse() as response:
            return Reply(_outcome_of(response.status), response.status, _wait_asked(response))
    except (OSError, HTTPException, ValueError):
        return Reply(Outcome.UNANSWERED if late.is_set() else Outcome.FAILING)
    finally:
        timer.cancel()


def _outcome_of(status: int) -> Outcome:
    if 200 <= status < 300:
        return Outcome.DELIVERED
    if status == 429:
        return Outcome.LIMITED
    if 300 <= status < 400 or status in (401, 403, 404, 410):
        return Outcome.GONE
    return Outcome.REFUSED if 400 <= status < 500 and status != 408 else Outcome.FAILING


def _wait_asked(response: HTTPResponse) -> float:
    """Both services give `Retry-After`. Discord also puts it in the body, and warns when a limit is used up."""
    waits = [_seconds(response.getheader("Retry-After", ""))]
    if response.getheader("X-RateLimit-Remaining") == "0":
        waits.append(_seconds(response.getheader("X-RateLimit-Reset-After", "")))
    if response.status == 429:
        with suppress(OSError, HTTPException, ValueError):
            waits.append(msgspec.json.decode(response.read(REPLY_BYTES), type=_RateLimit).retry_after)
    return min(max(waits), LONGEST_WAIT)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if math.isfinite(seconds := float(text)):
            return seconds
    return 0
