"""Walks a log as it stands after all corrections."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic

from msgspec.structs import replace

from rules_core.battle.effects import Effect, Waiting, apply
from rules_core.battle.entries import Entry, Reply, read_entry
from rules_core.battle.state import State
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.forces import F


@dataclass(frozen=True)
class Step(Generic[F]):
    before: State[F]
    after: State[F]
    effects: tuple[Effect, ...]  # Leaving out those that open and close a question.
    action: Entry | None  # What this entry finished, with all its answers. None if it is void, or must wait.


def steps_of(log: Log[F]) -> Iterator[Step[F]]:
    before = replace(log.milestones[0], secrets=log.state.secrets)
    for entry, outcome in zip(log.standing, log.outcomes, strict=True):
        after = apply(before, outcome.effects)
        effects = tuple(effect for effect in outcome.effects if not isinstance(effect, Waiting))
        waits = any(isinstance(effect, Waiting) and effect.pending for effect in outcome.effects)
        yield Step(before, after, effects, None if entry is None or waits else _finished(log, before, entry))
        before = after


def _finished(log: Log[F], state: State[F], document: Json) -> Entry | None:
    entry = read_entry(document, log.ruleset.battles.actions)
    if not isinstance(entry, Reply):
        return entry
    if state.pending is None or state.pending.entry != entry.entry:  # Its question was corrected away.
        return None
    action = read_entry(state.pending.action, log.ruleset.battles.actions)
    return replace(action, answers=action.answers | entry.answers, modifiers=action.modifiers | entry.modifiers)
