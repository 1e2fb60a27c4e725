"""Loads a battle's log. Each process keeps the battles that it saw last, and reads only their newer events.

A kept log is trusted only while the stream's hash chain still passes through it, so one that was read inside a
transaction that then rolled back is dropped.
"""

import threading
from collections import OrderedDict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from battles import events
from battles.models import Battle
from eventlog.models import Event, Stream
from rules_core.battle.log import Log
from rules_core.registry import ruleset_named

BATTLES_KEPT = 64


class Stamp(NamedTuple):
    """Who logged an entry, and when."""

    actor_id: int | None
    at: datetime


@dataclass(frozen=True)
class History:
    log: Log[Any]  # As anyone may see it.
    stamps: tuple[Stamp, ...]
    hash: str  # Of the chain, at the last entry.
    sealed: events.Secrets = field(repr=False)

    def seen_from(self, sides: Collection[str]) -> Log[Any]:
        """The log with the secrets of these sides."""
        own = {number: tuple(each for each in held if each.side in sides) for number, held in self.sealed.items()}
        return self.log.knowing(own)


_kept: OrderedDict[UUID, History] = OrderedDict()
_kept_lock = threading.Lock()


def history_of(battle: Battle) -> History:
    kept = _kept.get(battle.pk)
    head, chain = Stream.objects.values_list("head", "hash").get(pk=battle.stream_id)
    if kept and kept.hash == chain:
        history = kept
    elif kept and Event.objects.filter(stream_id=battle.stream_id, number=len(kept.stamps), hash=kept.hash).exists():
        history = _caught_up(battle, kept, head, chain)
    else:
        history = _loaded(battle, head, chain)
    with _kept_lock:
        _kept[battle.pk] = history
        _kept.move_to_end(battle.pk)
        if len(_kept) > BATTLES_KEPT:
            _kept.popitem(last=False)
    return history


def forget_all() -> None:
    """For when texts are erased, which leaves the hash by which kept logs are trusted as it was."""
    with _kept_lock:
        _kept.clear()


def _loaded(battle: Battle, head: int, chain: str) -> History:
    ruleset = ruleset_named(battle.ruleset)
    setup = events.read_start(battle, ruleset).body.setup
    stored, sealed = events.read_records(battle, after=0, upto=head)
    log = Log.replay(ruleset, setup, [event.body for event in stored])
    return History(log, tuple(Stamp(event.actor_id, event.at) for event in stored), chain, sealed)


def _caught_up(battle: Battle, kept: History, head: int, chain: str) -> History:
    newer, sealed = events.read_records(battle, after=len(kept.stamps), upto=head)
    log = kept.log
    for event in newer:
        log = log.extended(event.body)
    return History(
        log, (*kept.stamps, *(Stamp(event.actor_id, event.at) for event in newer)), chain, kept.sealed | sealed
    )
