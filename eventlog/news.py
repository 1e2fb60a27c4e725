"""How a process learns that a log has moved. An announcement is only a hint to read `positions`, and may be lost."""

import threading
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, NamedTuple

from django.db import DatabaseError, InterfaceError, connection, transaction

from eventlog.plain_sql import rows

CHANNEL = "titanledger_news"
RECONNECT_SECONDS = 1

_listeners: list[Callable[[int], None]] = []


class Position(NamedTuple):
    head: int
    erasures: int
    done: int | None = None  # None where the projections are of no interest.

    def is_behind(self, now: "Position | None") -> bool:
        return now is None or self != (now._replace(done=None) if self.done is None else now)


def positions(stream_ids: Collection[int]) -> dict[int, Position]:
    if not stream_ids:
        return {}
    places = ", ".join(["%s"] * len(stream_ids))
    found = rows(f"SELECT id, head, erasures, done FROM eventlog_stream WHERE id IN ({places})", *stream_ids)
    return {stream_id: Position(*position) for stream_id, *position in found}


def announce_on_commit(stream_id: int) -> None:
    """After the commit, because a transaction that notifies makes every other such transaction wait for its disk."""

    def announce() -> None:
        if connection.vendor == "sqlite":
            _tell_listeners(stream_id)
            return
        # The write has been made, so its request must not fail now.
        with suppress(DatabaseError, InterfaceError):
            rows("SELECT pg_notify(%s, %s)", CHANNEL, str(stream_id))

    transaction.on_commit(announce)


def listen(listener: Callable[[int], None]) -> None:
    """Has it called with the id of each stream that moves: on PostgreSQL in any process, and on SQLite in this one."""
    _listeners.append(listener)
    if connection.vendor == "postgresql":
        threading.Thread(target=_listen_to_postgres, name="listener", daemon=True).start()


def _listen_to_postgres() -> None:
    postgres: Any = connection
    while True:
        with (
            suppress(postgres.Database.Error),
            postgres.Database.connect(**postgres.get_connection_params(), autocommit=True) as own,
        ):
            own.execute(f"LISTEN {CHANNEL}")
            for notice in own.notifies():
                _tell_listeners(int(notice.payload))
        time.sleep(RECONNECT_SECONDS)


def _tell_listeners(stream_id: int) -> None:
    for listener in _listeners:
        listener(stream_id)
