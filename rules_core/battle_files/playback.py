"""Builds a log from a file's entries, a run of them at a time, since each new `Log` copies the one before."""

from typing import Generic

from rules_core.battle.effects import Revealed, apply
from rules_core.battle.entries import read_entry
from rules_core.battle_files.precautions import Revisits
from rules_core.documents import Json
from rules_core.engine.corrections import check_target
from rules_core.engine.log import Log, Record, next_record
from rules_core.forces import F


class Playback(Generic[F]):
    def __init__(self, start: Log[F]) -> None:
        self._log, self._state = start, start.state
        self._records = list(start.records)
        self._revisits = Revisits()

    @property
    def entries(self) -> int:
        return len(self._records)

    def add_recorded(self, record: Record) -> None:
        """Takes an entry with the effects that its export stored. Those wait until a state is needed."""
        rules, records = self._log.ruleset.battles, self._records
        check_target(rules, lambda number: records[number - 1].entry, record.entry, before=len(records) + 1)
        records.append(record)

    def decide(self, entry: Json) -> None:
        ruleset = self._log.ruleset
        if self._state.entries < len(self._records):
            self.log()
        if entry.get("type") == "correct":
            record = self.log().decide(entry)
        else:
            record = next_record(ruleset, self._state, entry, read_entry(entry, ruleset.battles.actions))
        self._records.append(record)
        self._revisits.add([record], self._log, recorded=False)
        if record.entry["type"] == "correct" or record.secrets or Revealed in map(type, record.outcome.effects):
            self._take_in()  # Only a log knows what these change.
        else:
            self._state = apply(self._state, record.outcome.effects)

    def log(self) -> Log[F]:
        """The log of every entry so far."""
        if recorded := self._records[self._state.entries :]:
            self._revisits.add(recorded, self._log, recorded=True)
        self._take_in()
        return self._log

    def _take_in(self) -> None:
        if new := self._records[len(self._log.records) :]:
            self._log = self._log.extended(*new)
            self._state = self._log.state
