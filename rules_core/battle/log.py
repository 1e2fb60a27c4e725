"""A battle's whole log, and the state that it gives. This is what the site and the command line hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from rules_core.battle import corrections
from rules_core.battle.decide import decide
from rules_core.battle.effects import Outcome, Revealed, apply
from rules_core.battle.entries import Correct, Start, as_given, read_entry
from rules_core.battle.hands import Secret, parted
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
    secrets: tuple[Secret, ...] = ()  # Taken out of the entry. A copy of the log for others leaves them out.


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
        public, secrets = parted(as_given(entry), 1)
        record = Record(entry=public, outcome=outcome, version=ruleset.battles.version, secrets=secrets)
        return cls.replay(ruleset, setup, [record])

    @classmethod
    def replay(cls, ruleset: Ruleset[F], setup: Setup[F], records: Sequence[Record]) -> "Log[F]":
        """Applies stored effects; it decides nothing."""
        outcomes = [record.outcome for record in records]
        for record in records:
            for number, outcome in record.revised.items():
                outcomes[number - 1] = outcome
        state = opening_state(setup, _secrets_in_force(records))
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
            outcome = decide(rules, self.state, typed)
            public, secrets = parted(as_given(entry), len(self.records) + 1)
            return Record(entry=public, outcome=outcome, version=rules.version, secrets=secrets)
        entries = [record.entry for record in self.records]
        revised = corrections.revise(rules, self.state.setup, entries, self.outcomes, entry, _known(self.records))
        return Record(
            entry=as_given(entry), outcome=corrections.describe(entry), version=rules.version, revised=revised
        )

    def extended(self, record: Record) -> "Log[F]":
        if record.revised or record.secrets or any(isinstance(effect, Revealed) for effect in record.outcome.effects):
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

    def knowing(self, secrets: Mapping[int, tuple[Secret, ...]]) -> "Log[F]":
        """This log with secrets put back, by the number of their entry."""
        if not any(secrets.values()):
            return self
        records = tuple(
            replace(record, secrets=secrets[number]) if number in secrets else record
            for number, record in enumerate(self.records, start=1)
        )
        return Log(self.ruleset, records, self.outcomes, replace(self.state, secrets=_secrets_in_force(records)))

    def entries_in_force(self) -> list[Json | None]:
        return corrections.entries_in_force([record.entry for record in self.records])


def _known(records: Sequence[Record]) -> list[Secret]:
    """What was once revealed stays known, even if the entry that revealed it is undone."""
    outcomes = (outcome for record in records for outcome in (record.outcome, *record.revised.values()))
    shown = [effect.secret for outcome in outcomes for effect in outcome.effects if isinstance(effect, Revealed)]
    known = {secret.id: secret for secret in (*shown, *(secret for record in records for secret in record.secrets))}
    return sorted(known.values(), key=lambda secret: (secret.entry, secret.id))


def _secrets_in_force(records: Sequence[Record]) -> tuple[Secret, ...]:
    if not (known := _known(records)):
        return ()
    return corrections.secrets_in_force(known, corrections.entries_in_force([record.entry for record in records]))
