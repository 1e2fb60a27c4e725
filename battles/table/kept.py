"""Keeps what was worked out for each battle's page. Its phones need much the same, and a tap changes little of it."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import UUID

from cachetools import LRUCache

from battles.table.terminals import ShownTerminal, shown_terminal, terminal_places
from rules_core.engine.log import Log

T = TypeVar("T")

TERMINALS_KEPT = 1600  # At about 100 kB each.


class Memo:
    def __init__(self) -> None:
        self._made: dict[Hashable, tuple[object, Any]] = {}

    def once(self, name: Hashable, make: Callable[[], T], *, while_same: object = None) -> T:
        """`name` and `while_same` must hold all that the value depends on, beside what this memo belongs to."""
        kept = self._made.get(name)
        if kept is None or kept[0] != while_same:
            kept = self._made[name] = (while_same, make())
        value: T = kept[1]
        return value

    def keep(self, name: Hashable, value: object, *, while_same: object) -> None:
        self._made[name] = (while_same, value)


@dataclass(frozen=True)
class KeptTerminal:
    shown: ShownTerminal
    memo: Memo = field(default_factory=Memo)


@dataclass(frozen=True)
class KeptTable:
    """For one log, as one reader sees it."""

    log: Log[Any]
    backdrop: object
    terminals: list[KeptTerminal]
    lasting: Memo  # It passes to the next log's table.
    memo: Memo = field(default_factory=Memo)


_lock = threading.Lock()
_tables: LRUCache[Hashable, KeptTable] = LRUCache(
    TERMINALS_KEPT, getsizeof=lambda table: min(len(table.terminals) + len(table.log.records) // 100, TERMINALS_KEPT)
)


def kept_table(battle_id: UUID, log: Log[Any]) -> KeptTable:
    key = (battle_id, *(secret.id for secret in log.state.secrets))  # So that the two sides do not undo each other's.
    with _lock:
        earlier = _tables.get(key)
    if earlier and earlier.log is log:
        return earlier
    table = _following(earlier, log)
    with _lock:
        _tables[key] = table
    return table


def _following(earlier: KeptTable | None, log: Log[Any]) -> KeptTable:
    """With the earlier table's terminals wherever they still hold."""
    backdrop, units = log.ruleset.battles.backdrop(log.state), log.state.pieces
    old = earlier.terminals if earlier and earlier.backdrop == backdrop else []
    good = {kept.shown.id: kept for kept in old if kept.shown.unit == units.get(kept.shown.unit.id)}
    places = terminal_places(log.state)
    terminals = [good.get(each.id) or KeptTerminal(shown_terminal(log, each)) for each in places]
    return KeptTable(log, backdrop, terminals, earlier.lasting if earlier else Memo())
