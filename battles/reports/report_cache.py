"""The reports that this process told last. Telling one plays every action of its battle again."""

import threading
from uuid import UUID

import msgspec
from cachetools import LRUCache

from battles.models import Battle
from battles.selectors import counted_log
from eventlog import store
from rules_core.report.report import BattleReport, report_of

BYTES_KEPT = 4 * 2**20


def _weight(report: BattleReport) -> int:
    return min(len(msgspec.json.encode(report)), BYTES_KEPT)


_kept: LRUCache[tuple[UUID, store.Tip, int], BattleReport] = LRUCache(BYTES_KEPT, getsizeof=_weight)
_kept_lock = threading.Lock()


def current_report(battle: Battle) -> BattleReport:
    tip, log = store.tip(battle.stream_id), counted_log(battle)
    key = (battle.pk, tip, len(log.records))  # Accepting a proposal lengthens what counts, with no new event.
    with _kept_lock:
        report = _kept.get(key)
    if report is None:
        report = report_of(log)
        with _kept_lock:
            _kept[key] = report
    return report
