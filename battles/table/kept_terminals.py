"""Keeps each battle's latest terminals. All of its phones need the same ones, and a tap on a track changes only one."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from cachetools import LRUCache

from battles.table.regions import Region
from battles.table.terminals import ShownTerminal, shown_terminal, terminal_places
from rules_core.engine.log import Log

TERMINALS_KEPT = 1000


@dataclass
class KeptTerminal:
    shown: ShownTerminal
    _regions: dict[Hashable, tuple[object, Region]] = field(default_factory=dict)

    def region(self, variant: Hashable, make: Callable[[], Region], *, while_same: object = None) -> Region:
        """`variant` and `while_same` must hold all that the region depends on, beside the terminal."""
        kept = self._regions.get(variant)
        if kept is None or kept[0] != while_same:
            kept = self._regions[variant] = (while_same, make())
        return kept[1]


@dataclass
class _Table:
    state: object = None
    backdrop: object = None
    terminals: list[KeptTerminal] = field(default_factory=list)
    lock: threading.Lock = field(default_factory=threading.Lock)  # The phones ask at once, and one should do the work.


_lock = threading.Lock()
_tables: LRUCache[Hashable, tuple[_Table, int]] = LRUCache(TERMINALS_KEPT, getsizeof=lambda kept: kept[1])


def terminals_of(battle_id: UUID, log: Log[Any]) -> list[KeptTerminal]:
    state = log.state
    key = (battle_id, *(secret.id for secret in state.secrets))  # So that the two sides do not undo each other's work.
    with _lock:
        table, _ = _tables.setdefault(key, (_Table(), min(len(state.units), TERMINALS_KEPT)))
    with table.lock:
        if state is table.state:
            return table.terminals
        backdrop = log.ruleset.battles.backdrop(state)
        good = {kept.shown.unit.id: kept for kept in table.terminals} if backdrop == table.backdrop else {}
        good = {unit_id: kept for unit_id, kept in good.items() if kept.shown.unit == state.units.get(unit_id)}
        if len(good) < len(state.units):
            places = terminal_places(state)
            fresh = [good.get(place.unit.id) or KeptTerminal(shown_terminal(log, place)) for place in places]
            table.backdrop, table.terminals = backdrop, fresh
        table.state = state
        return table.terminals
