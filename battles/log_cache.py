"""Loads a battle's log. Each process keeps the battles that it saw last, and reads only their newer events.

A kept log is trusted only while the stream has merely grown from it. One that was read inside a transaction that then
rolled back is dropped, and so is one whose texts any process has since erased.
"""

import threading
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

import msgspec
from cachetools import LRUCache

from battles import events
from battles.events import Stamp
from battles.models import Battle
from battles.sight import Sights, seen
from eventlog import store
from rules_core.engine.log import Log
from rules_core.registry import ruleset_named

BATTLES_KEPT = 400
# Of all kept logs together, as JSON. One of 300 entries is about 160 kB, and takes four times that in memory.
BYTES_KEPT = 48 * 2**20


@dataclass(frozen=True)
class History:
    log: Log[Any]  # As anyone may see it.
    stamps: tuple[Stamp, ...]
    loggers: frozenset[int | None]  # Everyone in the stamps.
    tip: store.Tip
    size: int  # In bytes as JSON, secrets included.
    sealed: events.Secrets = field(repr=False)  # Every side's secrets, which `log` leaves out.

    def seen_from(self, sights: Sights, *, reader_id: int | None = None) -> Log[Any]:
        """A reader also knows what they logged themselves for either side, as when one phone runs both."""

        def given_by_reader(number: int) -> bool:
            # The start holds both sides' hands, which its logger never typed.
            return number > 1 and reader_id is not None and self.stamps[number - 1].actor_id == reader_id

        return self.log.knowing(
            {number: held if given_by_reader(number) else seen(held, sights) for number, held in self.sealed.items()}
        )


def _weight(history: History) -> int:
    """A short log counts as longer, so that few enough are kept. A long one counts as shorter, so that any two fit."""
    return min(max(history.size, BYTES_KEPT // BATTLES_KEPT), BYTES_KEPT // 2)


_kept: LRUCache[UUID, History] = LRUCache(BYTES_KEPT, getsizeof=_weight)
_kept_lock = threading.Lock()


def history_of(battle: Battle) -> History:
    with _kept_lock:
        kept = _kept.get(battle.pk)
    tip = store.tip(battle.stream_id)
    if kept and kept.tip == tip:
        return kept
    if kept and store.grew_from(battle.stream_id, kept.tip, tip):
        records, stamps, sealed = events.read_records(battle, after=kept.tip.head, upto=tip.head)
        loggers = kept.loggers | {stamp.actor_id for stamp in stamps}
        size = kept.size + len(msgspec.json.encode((records, sealed)))
        history = History(kept.log.extended(*records), kept.stamps + stamps, loggers, tip, size, kept.sealed | sealed)
    else:
        log, stamps, sealed = events.read_battle(battle, ruleset_named(battle.ruleset), upto=tip.head)
        size = len(msgspec.json.encode((log.state.setup, log.records, sealed)))
        history = History(log, stamps, frozenset({stamp.actor_id for stamp in stamps}), tip, size, sealed)
    with _kept_lock:
        _kept[battle.pk] = history
    return history


def forget_all() -> None:
    with _kept_lock:
        _kept.clear()
