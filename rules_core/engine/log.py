"""A battle's whole log, and the state that it gives. This is what the site and the command line hold.

No step costs more as the log grows. A new entry builds on the last state. A correction, or a look at an earlier moment,
goes back to a cut that no later correction reaches across, and applies only the entries since.
"""

import dataclasses
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from operator import itemgetter
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from rules_core.battle.effects import Outcome, Revealed, apply_all
from rules_core.battle.entries import Correct, Start, as_given, read_entry
from rules_core.battle.hands import Secret, parted
from rules_core.battle.state import Setup, State, opening_state
from rules_core.documents import Json
from rules_core.engine import corrections
from rules_core.engine.decide import decide
from rules_core.engine.rope import Rope
from rules_core.engine.setup import set_up
from rules_core.forces import F
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset

MAX_ENTRIES = 20_000
STRIDE = 64  # Entries between milestones.


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """An entry with what it did: all that is stored of it."""

    entry: Json
    outcome: Outcome
    version: int  # Of the rules that decided it.
    revised: dict[int, Outcome] = {}  # A correction's changes to earlier outcomes.
    secrets: tuple[Secret, ...] = ()  # Taken out of the entry. A copy of the log for others leaves them out.


@dataclasses.dataclass(frozen=True)
class Log(Generic[F]):
    ruleset: Ruleset[F]
    state: State[F]
    records: Rope[Record]
    outcomes: Rope[Outcome]  # As they stand after all corrections.
    standing: Rope[Json | None]  # Each entry as it stands after all corrections; None where it is void.
    milestones: Rope[State[F]]  # The states that `outcomes` give at every STRIDE entries, from 0.
    warnings: tuple[tuple[int, str], ...] = ()  # Those of `outcomes`, each with its entry's number.
    # The numbers of the entries that:
    flagged: tuple[int, ...] = ()  # no longer fit,
    secretive: tuple[int, ...] = ()  # hold a secret, or ever revealed one.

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
        opening = opening_state(setup)
        return cls(ruleset, opening, Rope(), Rope(), Rope(), Rope(rest=(opening,)))._then(records)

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
        self.check_correction(entry)
        record = Record(entry=as_given(entry), outcome=corrections.describe(entry), version=rules.version)
        return replace(record, revised=self._revised_by(record))

    def check_correction(self, entry: Json) -> None:
        """Refuses a correction that names no entry of this log, or would make it what it cannot be."""
        corrections.check_target(
            self.ruleset.battles, lambda number: self.records[number - 1].entry, entry, before=len(self.records) + 1
        )

    def extended(self, *records: Record) -> "Log[F]":
        untouched = len(self.records)
        for record in records:
            untouched = _untouched_by(record, untouched)
        cut = self._cut(untouched)
        return self._until(cut)._then((*self.records[cut:], *records))

    def play(self, *entries: Json) -> "Log[F]":
        log = self
        for entry in entries:
            log = log.extended(log.decide(entry))
        return log

    def upto(self, number: int) -> "Log[F]":
        """The log as it was after its first `number` entries."""
        if number < 1:
            raise Refusal("bad_number", f"Entries are numbered from 1, so there is no moment {number}.")
        if number >= len(self.records):
            return self
        cut = self._cut(number)
        return self._until(cut)._then(self.records[cut:number])

    def knowing(self, secrets: Mapping[int, tuple[Secret, ...]]) -> "Log[F]":
        """This log with secrets put back, by the number of their entry."""
        held = {number: own for number, own in secrets.items() if own and 0 < number <= len(self.records)}
        if not held:
            return self
        records = self.records.replacing(
            {number - 1: replace(self.records[number - 1], secrets=own) for number, own in held.items()}
        )
        secretive = tuple(sorted({*self.secretive, *held}))
        return dataclasses.replace(self, records=records, secretive=secretive)._with_secrets_in_force()

    def _cut(self, most: int) -> int:
        """How many entries, `most` at most, no later entry corrects."""
        number = len(self.records)
        while number > most:
            most = _untouched_by(self.records[number - 1], most)
            number -= 1
        return most

    def _until(self, cut: int) -> "Log[F]":
        """The log up to a cut. `_then` works out which of its secrets are in force."""
        if cut == len(self.records):
            return self
        milestones = self.milestones.first(cut // STRIDE + 1)
        state = apply_all(milestones[-1], self.outcomes[cut - cut % STRIDE : cut])
        records, outcomes, standing = self.records.first(cut), self.outcomes.first(cut), self.standing.first(cut)
        warnings = self.warnings[: bisect_right(self.warnings, cut, key=itemgetter(0))]
        numbers = (each[: bisect_right(each, cut)] for each in (self.flagged, self.secretive))
        return Log(self.ruleset, state, records, outcomes, standing, milestones, warnings, *numbers)

    def _then(self, records: Sequence[Record]) -> "Log[F]":
        """This log followed by records that correct none but each other."""
        before = len(self.records)
        outcomes = [record.outcome for record in records]
        unusual = [record for record in records if record.revised or record.secrets]
        for record in unusual:
            for number, outcome in record.revised.items():
                outcomes[number - before - 1] = outcome
        state, milestones = self.state, []
        while due := outcomes[state.entries - before : state.entries - state.entries % STRIDE + STRIDE - before]:
            state = apply_all(state, due)
            if state.entries % STRIDE == 0:
                milestones.append(state)
        marked = [(number, each) for number, each in enumerate(outcomes, before + 1) if each.warnings or each.unfit]
        return Log(
            self.ruleset,
            state,
            self.records.plus(records),
            self.outcomes.plus(outcomes),
            self.standing.plus(corrections.entries_in_force([record.entry for record in records], after=before)),
            self.milestones.plus(milestones),
            self.warnings + tuple((number, warning) for number, each in marked for warning in each.warnings),
            self.flagged + tuple(number for number, each in marked if each.unfit),
            self.secretive + (_secretive(records, before) if unusual or state.revealed != self.state.revealed else ()),
        )._with_secrets_in_force()

    def _revised_by(self, correction: Record) -> dict[int, Outcome]:
        cut = self._cut(_untouched_by(correction, len(self.records)))
        entries = [record.entry for record in (*self.records[cut:], correction)]
        standing = self.standing.first(cut).plus(corrections.entries_in_force(entries, after=cut))
        state, known = self._until(cut).state, self._known()
        was, now = (
            replace(state, secrets=corrections.secrets_in_force(known, each)) for each in (self.standing, standing)
        )
        later = zip(self.outcomes[cut:], self.standing[cut:], standing[cut:-1], strict=True)
        return corrections.revise(self.ruleset.battles, was, now, later)

    def _known(self) -> list[Secret]:
        """What was once revealed stays known, even if the entry that revealed it is undone."""
        records = [self.records[number - 1] for number in self.secretive]
        outcomes = (outcome for record in records for outcome in (record.outcome, *record.revised.values()))
        shown = [effect.secret for outcome in outcomes for effect in outcome.effects if isinstance(effect, Revealed)]
        known = {secret.id: secret for secret in (*shown, *(secret for record in records for secret in record.secrets))}
        return sorted(known.values(), key=lambda secret: (secret.entry, secret.id))

    def _with_secrets_in_force(self) -> "Log[F]":
        secrets = corrections.secrets_in_force(self._known(), self.standing) if self.secretive else ()
        if secrets == self.state.secrets:
            return self
        return dataclasses.replace(self, state=replace(self.state, secrets=secrets))


def _untouched_by(record: Record, most: int) -> int:
    """How many entries from the first, `most` at most, this record leaves as they are."""
    return min((most + 1, *record.revised, *corrections.targets_of(record.entry))) - 1


def _secretive(records: Sequence[Record], before: int) -> tuple[int, ...]:
    numbers = []
    for number, record in enumerate(records, before + 1):
        effects = record.outcome.effects
        if record.revised:
            effects += tuple(effect for outcome in record.revised.values() for effect in outcome.effects)
        if record.secrets or Revealed in map(type, effects):
            numbers.append(number)
    return tuple(numbers)
