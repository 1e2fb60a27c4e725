"""A battle's whole log, and the state that it gives. This is what the site and the command line hold."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

from msgspec import Struct

from rules_core.battle import corrections
from rules_core.battle.decide import decide
from rules_core.battle.effects import Outcome, apply
from rules_core.battle.entries import Correct, Start, as_given, read_entry
from rules_core.battle.setup import set_up
from rules_core.battle.state import Setup, State, opening_state
from rules_core.documents import Json
from rules_core.forces import F
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset

MAX_ENTRIES = 20_000


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An entry with what it did: all that is stored of it."""

    entry: Json
    outcome: Outcome
    version: int  # Of the rules that decided it.
    revised: dict[int, Outcome] = {}  # A correction's changes to earlier outcomes.


@dataclass(frozen=True)
class Log(Generic[F]):
    ruleset: Ruleset[F]
    records: tuple[Record, ...]
    outcomes: tuple[Outcome, ...]  # As they stand after all corrections.
    state: State[F]

    @classmethod
    def start(cls, ruleset: Ruleset[F], entry: Json) -> "Log[F]":
        start = read_entry(entry, ruleset.battles.actions)
        if not isinstance(start, Start):
            raise Refusal("not_started", "A battle's first entry is a “start”, with its ruleset and sides.")
        setup, outcome = set_up(ruleset, start)
        return cls.replay(
            ruleset, setup, [Record(entry=as_given(entry), outcome=outcome, version=ruleset.battles.version)]
        )

    @classmethod
    def replay(cls, ruleset: Ruleset[F], setup: Setup[F], records: Sequence[Record]) -> "Log[F]":
        """Applies stored effects; it decides nothing."""
        outcomes = [record.outcome for record in records]
        for record in records:
            for number, outcome in record.revised.items():
                outcomes[number - 1] = outcome
        state = opening_state(setup)
        for outcome in outcomes:
            state = apply(state, outcome.effects)
        return cls(ruleset, tuple(records), tuple(outcomes), state)

    def decide(self, entry: Any) -> Record:
        """What this entry would do if it came next. Raises `Refusal`."""
        if len(self.records) >= MAX_ENTRIES:
            raise Refusal("log_full", f"A battle holds at most {MAX_ENTRIES:,} entries.")
        rules = self.ruleset.battles
        typed = read_entry(entry, rules.actions)
        if not isinstance(typed, Correct):
            return Record(entry=as_given(entry), outcome=decide(rules, self.state, typed), version=rules.version)
        entries = [record.entry for record in self.records]
        revised = corrections.revise(rules, self.state.setup, entries, self.outcomes, entry)
        return Record(
            entry=as_given(entry), outcome=corrections.describe(entry), version=rules.version, revised=revised
        )

    def extended(self, record: Record) -> "Log[F]":
        if record.revised:
            return self.replay(self.ruleset, self.state.setup, (*self.records, record))
        state = apply(self.state, record.outcome.effects)
        return Log(self.ruleset, (*self.records, record), (*self.outcomes, record.outcome), state)

    def play(self, *entries: Json) -> "Log[F]":
        log = self
        for entry in entries:
            log = log.extended(log.decide(entry))
        return log

    def upto(self, number: int) -> "Log[F]":
        """The log as it was after its first `number` entries."""
        if number < 1:
            raise Refusal("bad_number", f"Entries are numbered from 1, so there is no moment {number}.")
        return (
            self if number >= len(self.records) else self.replay(self.ruleset, self.state.setup, self.records[:number])
        )

    def entries_in_force(self) -> list[Json | None]:
        return corrections.entries_in_force([record.entry for record in self.records])
