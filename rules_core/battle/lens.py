"""What a report must be told about a game: which rolls can fail, what deals damage, and how damage is counted."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple

from rules_core.battle.entries import Entry
from rules_core.battle.state import State, Unit
from rules_core.forces import F


class Source(NamedTuple):
    unit: str | None  # None where the log does not say who did it.
    weapon: str


class Enacted(NamedTuple):
    side: str
    name: str
    targets: tuple[str, ...]
    unit: str | None = None  # Whose ability it is.


@dataclass(frozen=True, kw_only=True)
class Lens(Generic[F]):
    trials: Mapping[str, str]  # A heading for each question whose dice succeed or fail, one by one.
    failures: frozenset[str]  # The labels, in lower case, that those questions' `sort` gives to a failed die.
    harms: tuple[str, ...]  # The kinds of damage, as headings.
    harm: Callable[[Unit[F], Unit[F]], Mapping[str, int]]  # Of each kind, from a unit before and after an entry.
    source: Callable[[State[F], Entry], Source | None]  # None for an action that is no blow, such as a repair.
    enacted: Callable[[State[F], Entry], Enacted | None] = lambda *_: None  # The stratagem or ability that it plays.


def blind() -> Lens[F]:
    """For a game that has no lens: it sees no dice and no damage."""
    return Lens(trials={}, failures=frozenset(), harms=(), harm=lambda *_: {}, source=lambda *_: None)
