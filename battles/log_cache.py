"""Loads a battle's log. Each process keeps the battles that it saw last, and reads only their newer events.

A kept log is trusted only while the stream has merely grown from it. One that was read inside a transaction that then
rolled back is dropped, and so is one whose texts any process has since erased.
"""

import threading
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from battles import events
from battles.events import Stamp
from battles.models import Battle
from battles.sight import Sights, seen
from eventlog import store
from rules_core.engine.log import MAX_ENTRIES, Log
from rules_core.engine.rope import Rope
from rules_core.registry import ruleset_named

BATTLES_KEPT = 64
ENTRIES_KEPT = MAX_ENTRIES  # In all, but for the two battles seen last. This bounds the memory.


@dataclass(frozen=True)
class History:
    log: Log[Any]  # As anyone may see it.
    stamps: Rope[Stamp]
    loggers: frozenset[int | None]  # Everyone in the stamps.
    tip: store.Tip
    sealed: events.Secrets = field(repr=False)

    def seen_from(self, sights: Sights) -> Log[Any]:
        return self.log.knowing({number: seen(held, sights) for number, held in self.sealed.items()})


_kept: OrderedDict[UUID, History] = OrderedDict()
_kept_lock = threading.Lock()


def history_of(battle: Battle) -> History:
    kept, tip = _kept.get(battle.pk), store.tip(battle.stream_id)
    if kept and kept.tip == tip:
        history = kept
    elif kept and store.grew_from(battle.stream_id, kept.tip, tip):
        history = _caught_up(battle, kept, tip)
    else:
        history = _loaded(battle, tip)
    with _kept_lock:
        _kept[battle.pk] = history
        _kept.move_to_end(battle.pk)
        if history is not kept:
            _make_room()
    return history


def forget_all() -> None:
    with _kept_lock:
        _kept.clear()


def _make_room() -> None:
    entries = sum(history.tip.head for history in _kept.values())
    while len(_kept) > BATTLES_KEPT or (entries > ENTRIES_KEPT and len(_kept) > 2):
        entries -= _kept.popitem(last=False)[1].tip.head


def _loaded(battle: Battle, tip: store.Tip) -> History:
    log, stamps, loggers, sealed = events.read_battle(battle, ruleset_named(battle.ruleset), upto=tip.head)
    return History(log, stamps, loggers, tip, sealed)


def _caught_up(battle: Battle, kept: History, tip: store.Tip) -> History:
    records, stamps, sealed = events.read_records(battle, after=kept.tip.head, upto=tip.head)
    loggers = kept.loggers | {stamp.actor_id for stamp in stamps}
    return History(kept.log.extended(*records), kept.stamps.plus(stamps), loggers, tip, kept.sealed | sealed)
