"""Replays a stored log from its effects alone.

Most of a record is its dice and its words, which only a reader of the log needs. They cost more to decode than the
whole replay does, so they stay as text until someone looks.
"""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypedDict

from msgspec import Struct

from rules_core.battle.effects import Effect, Outcome
from rules_core.battle.state import Setup
from rules_core.engine.corrections import targets_of
from rules_core.engine.log import Log, Record
from rules_core.engine.rope import Rope
from rules_core.forces import F
from rules_core.ruleset import Ruleset


class _Kind(TypedDict):
    type: str


class _Impact(Struct, frozen=True, gc=False):
    effects: tuple[Effect, ...] = ()
    warnings: tuple[str, ...] = ()
    unfit: str = ""


class Skim(Struct, frozen=True, gc=False):
    """All that `Log.replay` reads of a stored `Record`, unless it corrects or is corrected."""

    entry: _Kind
    outcome: _Impact
    revised: dict[int, Outcome] = {}
    secrets: ClassVar[tuple[()]] = ()  # They are stored apart.


def replay_skimmed(
    ruleset: Ruleset[F], setup: Setup[F], skims: Sequence[Skim | Record], record_at: Callable[[int], Record]
) -> Log[F]:
    """As `Log.replay` of the whole records, which `record_at` gives by index."""
    whole = {index for index, skim in enumerate(skims) if skim.revised or skim.entry["type"] == "correct"}
    mixed: list[Any] = list(skims)
    for index in tuple(whole):
        record = mixed[index] = record_at(index)
        for target in {*record.revised, *targets_of(record.entry)}:
            if target - 1 not in whole:
                whole.add(target - 1)
                mixed[target - 1] = record_at(target - 1)
    log = Log.replay(ruleset, setup, mixed)

    records = Rope.lazily(len(skims), record_at)
    outcomes = {index: log.outcomes[index] for index in whole}
    standing = {index: log.standing[index] for index in whole}
    return dataclasses.replace(
        log,
        records=records,
        outcomes=Rope.lazily(len(skims), lambda index: outcomes[index] if index in whole else records[index].outcome),
        standing=Rope.lazily(len(skims), lambda index: standing[index] if index in whole else records[index].entry),
    )
