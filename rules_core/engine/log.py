"""A battle's whole log, and the state that it gives. The site and the command line both work with this.

A late entry costs about what an early one does. A new entry builds on the last state. A correction, or a look at an
earlier moment, keeps the start of the log that it leaves untouched, and applies only the entries after that.
"""

import dataclasses
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import attrgetter, itemgetter
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules_core.battle import secrecy
from rules_core.battle.effects import MissionSet, Outcome, Revealed, apply_all
from rules_core.battle.entries import Correct, Entry, FaceDown, Reveal, Start, as_given, read_entry
from rules_core.battle.hands import Secret, parted
from rules_core.battle.state import Setup, State, opening_state
from rules_core.documents import Json
from rules_core.engine import corrections, late_taps
from rules_core.engine.decide import decide
from rules_core.engine.setup import set_up
from rules_core.forces import F
from rules_core.missions.card import Mission
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset

T = TypeVar("T")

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
    records: tuple[Record, ...]
    revised: dict[int, Outcome]  # By number, the outcomes that corrections have changed,
    corrected: dict[int, Json | None]  # and the entries. None is one that was struck out.
    milestones: tuple[State[F], ...]  # The states that `outcomes` give at every STRIDE entries, from 0.
    warnings: tuple[tuple[int, str], ...] = ()  # Those of `outcomes`, each with its entry's number.
    flagged: tuple[int, ...] = ()  # The numbers of the entries that no longer fit.
    secretive: tuple[int, ...] = ()  # The numbers of the entries that hold a secret, or ever revealed one.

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
        opening = replace(opening_state(setup), asset_figures=ruleset.battles.asset_figures)
        if setup.mission is None and "mission" in setup.options:  # Release 1.0.0 kept only its name.
            library = ruleset.battles.missions()
            opening = opening.under(library.named(setup.options["mission"])) if library.usual else opening
        return cls(ruleset, opening, (), {}, {}, (opening,))._followed_by(records)

    def outcome(self, number: int) -> Outcome:
        """What an entry does, after all corrections."""
        return self.revised.get(number, self.records[number - 1].outcome)

    def entry(self, number: int) -> Json | None:
        """An entry as it stands after all corrections, or None if it is struck out."""
        return self.corrected.get(number, self.records[number - 1].entry)

    @cached_property
    def outcomes(self) -> tuple[Outcome, ...]:
        return _overlaid(map(attrgetter("outcome"), self.records), self.revised)

    @cached_property
    def standing(self) -> tuple[Json | None, ...]:
        return _overlaid(map(attrgetter("entry"), self.records), self.corrected)

    def decide(self, entry: Any) -> Record:
        """What this entry would do if it came next. Raises `Refusal`."""
        if len(self.records) >= MAX_ENTRIES:
            raise Refusal("log_full", f"A battle holds at most {MAX_ENTRIES:,} entries.")
        rules = self.ruleset.battles
        typed = read_entry(entry, rules.actions)
        if not isinstance(typed, Correct):
            return next_record(self.ruleset, self.state, entry, typed)
        self.check_correction(entry)
        record = Record(entry=as_given(entry), outcome=corrections.describe(entry), version=rules.version)
        return replace(record, revised=self._revised_by(record))

    def check_correction(self, entry: Json) -> None:
        """Refuses a correction that names no entry of this log, or would make it what it cannot be."""
        corrections.check_target(
            self.ruleset.battles, lambda number: self.records[number - 1].entry, entry, before=len(self.records) + 1
        )

    def extended(self, *records: Record) -> "Log[F]":
        kept = self._untouched_start(len(self.records), also_by=records)
        return self._first(kept)._followed_by((*self.records[kept:], *records))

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
        kept = self._untouched_start(number)
        return self._first(kept)._followed_by(self.records[kept:number])

    def knowing(self, secrets: Mapping[int, tuple[Secret, ...]]) -> "Log[F]":
        """This log with secrets put back, by the number of their entry."""
        held = {number: own for number, own in secrets.items() if own and 0 < number <= len(self.records)}
        if not held:
            return self
        records = list(self.records)
        for number, own in held.items():
            records[number - 1] = replace(records[number - 1], secrets=own)
        secretive = tuple(sorted({*self.secretive, *held}))
        return dataclasses.replace(self, records=tuple(records), secretive=secretive)._with_secrets_in_force()

    def _untouched_start(self, most: int, *, also_by: Sequence[Record] = ()) -> int:
        """The length of the log's start that no later correction touches, up to `most`.

        `also_by` are records that are about to be added.
        """
        length = min([most, *(_first_touched(record, most + 1) - 1 for record in also_by)])
        number = len(self.records)
        while number > length:  # Each entry that falls outside the start may itself correct one within it.
            length = _first_touched(self.records[number - 1], length + 1) - 1
            number -= 1
        return length

    def _first(self, count: int) -> "Log[F]":
        """The first `count` entries, which must be an untouched start. Its secrets wait for `_followed_by`."""
        if count == len(self.records):
            return self
        milestones = self.milestones[: count // STRIDE + 1]
        return Log(
            self.ruleset,
            apply_all(milestones[-1], [self.outcome(each + 1) for each in range(milestones[-1].entries, count)]),
            self.records[:count],
            {number: outcome for number, outcome in self.revised.items() if number <= count},
            {number: entry for number, entry in self.corrected.items() if number <= count},
            milestones,
            self.warnings[: bisect_right(self.warnings, count, key=itemgetter(0))],
            self.flagged[: bisect_right(self.flagged, count)],
            self.secretive[: bisect_right(self.secretive, count)],
        )

    def _followed_by(self, records: Sequence[Record]) -> "Log[F]":
        """This log with more records. They may correct each other, but none of its own."""
        before = len(self.records)
        revised = {number: outcome for record in records for number, outcome in record.revised.items()}
        outcomes = [revised.get(number, record.outcome) for number, record in enumerate(records, before + 1)]
        state, milestones = _applied(self.state, outcomes)
        standing = corrections.entries_in_force([record.entry for record in records], after=before)
        corrected = {before + 1 + at: entry for at, entry in enumerate(standing) if entry is not records[at].entry}
        marked = [(number, each) for number, each in enumerate(outcomes, before + 1) if each.warnings or each.unfit]
        any_secret = state.revealed != self.state.revealed or any(each.revised or each.secrets for each in records)
        return Log(
            self.ruleset,
            state,
            self.records + tuple(records),
            self.revised | revised,
            self.corrected | corrected,
            self.milestones + milestones,
            self.warnings + tuple((number, warning) for number, each in marked for warning in each.warnings),
            self.flagged + tuple(number for number, each in marked if each.unfit),
            self.secretive + (_secretive(records, before) if any_secret else ()),
        )._with_secrets_in_force()

    def _revised_by(self, correction: Record) -> dict[int, Outcome]:
        kept = self._untouched_start(len(self.records), also_by=[correction])
        entries = [record.entry for record in (*self.records[kept:], correction)]
        standing = dict(enumerate(corrections.entries_in_force(entries, after=kept)[:-1], kept + 1))
        was = replace(self._first(kept).state, secrets=self.state.secrets)
        now = replace(was, secrets=self._secrets_in_force(lambda number: standing.get(number, self.entry(number))))
        later = ((self.outcome(number), self.entry(number), entry) for number, entry in standing.items())
        return corrections.revise(self.ruleset.battles, was, now, later)

    def sides_seen(self) -> set[str]:
        """The sides whose secrets this copy was given. `state.secrets` cannot say: it also has all that were shown."""
        return {secret.side for number in self.secretive for secret in self.records[number - 1].secrets}

    def _secrets_in_force(self, entry: Callable[[int], Json | None]) -> tuple[Secret, ...]:
        known = [secret for secret in self._known_secrets() if 0 < secret.entry <= len(self.records)]
        return corrections.secrets_in_force(known, entry)

    def _known_secrets(self) -> list[Secret]:
        """Every secret that this copy holds. One that was revealed stays known, even if that entry is undone."""
        records = [self.records[number - 1] for number in self.secretive]
        outcomes = (outcome for record in records for outcome in (record.outcome, *record.revised.values()))
        shown = [effect.secret for outcome in outcomes for effect in outcome.effects if isinstance(effect, Revealed)]
        known = {secret.id: secret for secret in (*shown, *(secret for record in records for secret in record.secrets))}
        return sorted(known.values(), key=lambda secret: (secret.entry, secret.id))

    def _with_secrets_in_force(self) -> "Log[F]":
        secrets = self._secrets_in_force(self.entry) if self.secretive else ()
        if secrets == self.state.secrets:
            return self
        return dataclasses.replace(self, state=replace(self.state, secrets=secrets))


def next_record(ruleset: Ruleset[F], state: State[F], entry: Json, typed: Entry) -> Record:
    """What an entry does after `state`. It may be any but a correction, which needs the whole log."""
    rules = ruleset.battles
    late_taps.check_in_time(rules.phases, state, entry)
    outcome = decide(rules, state, typed)
    late_taps.check_needed(entry, outcome)
    logged = typed.as_secret() if isinstance(typed, FaceDown) else as_given(entry)
    if isinstance(typed, Reveal):
        logged = logged | {"secret": secrecy.public_id(state, typed)}
    public, secrets = parted(logged, state.entries + 1)
    return Record(entry=public, outcome=outcome, version=rules.version, secrets=secrets)


def missions_set(records: Iterable[Record]) -> Iterator[Mission]:
    """Each mission that these records put in force, themselves or by revising an earlier entry."""
    outcomes = (outcome for record in records for outcome in (record.outcome, *record.revised.values()))
    return (effect.mission for outcome in outcomes for effect in outcome.effects if isinstance(effect, MissionSet))


def _overlaid(logged: Iterable[T], changed: Mapping[int, T]) -> tuple[T, ...]:
    """What was logged, with `changed` put in its place by entry number."""
    whole = list(logged)
    for number, item in changed.items():
        whole[number - 1] = item
    return tuple(whole)


def _first_touched(record: Record, otherwise: int) -> int:
    """The number of the earliest entry that this record corrects or revises, if that is below `otherwise`."""
    return min((otherwise, *record.revised, *corrections.targets_of(record.entry)))


def _applied(state: State[F], outcomes: Sequence[Outcome]) -> tuple[State[F], tuple[State[F], ...]]:
    """The state after these outcomes, and the milestones passed on the way."""
    before, milestones = state.entries, []
    while (done := state.entries - before) < len(outcomes):
        to_milestone = STRIDE - state.entries % STRIDE
        state = apply_all(state, outcomes[done : done + to_milestone])
        if state.entries % STRIDE == 0:
            milestones.append(state)
    return state, tuple(milestones)


def _secretive(records: Sequence[Record], before: int) -> tuple[int, ...]:
    numbers = []
    for number, record in enumerate(records, before + 1):
        effects = record.outcome.effects
        if record.revised:
            effects += tuple(effect for outcome in record.revised.values() for effect in outcome.effects)
        if record.secrets or Revealed in map(type, effects):
            numbers.append(number)
    return tuple(numbers)
