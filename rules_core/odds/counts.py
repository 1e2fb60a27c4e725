"""Counts, such as a number of hits, that stay open until a rule needs to know them.

A rule that asks "were there any?" splits the search in two, and not once for each number. A count that goes on to be
the size of the next roll is never fixed at all: that roll is worked out for all its sizes together.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import repeat
from operator import add, mul
from typing import NamedTuple, cast

from rules_core.odds.budget import Budget


class Spread:
    """The chance of 0, 1, 2 and so on. It is a key by its identity, which is quick however long it is."""

    def __init__(self, chances: Sequence[float]) -> None:
        self.chances = chances


class Part(NamedTuple):
    """A count from a `spread`, known to be from `low` to `high`, with `plus` added."""

    spread: Spread
    low: int
    high: int
    plus: int

    def chances(self) -> list[float]:
        inside = self.spread.chances[self.low : self.high + 1]
        whole = sum(inside)
        return [0.0] * (self.low + self.plus) + [chance / whole for chance in inside]

    @property
    def size(self) -> int:
        return self.high + self.plus + 1


_ZERO = Spread((1.0,))


class Counts:
    """Makes open counts for one search, and keeps each spread that it has worked out."""

    def __init__(self, pick: Callable[[Sequence[tuple[int, float]]], int], budget: Budget) -> None:
        self.pick, self._budget = pick, budget
        self._spreads: dict[Hashable, Spread] = {}

    def total(self, dice: Part, each: tuple[float, ...]) -> int:
        """What so many dice come to. `each` holds the chance that one comes to 0, 1, 2..."""
        if (dice, each) not in self._spreads:
            self._budget.spend_on_sums(dice.size**2 * len(each) * (len(each) - 1))
            *fewer, most = dice.chances()
            chances = [most]
            for chance in reversed(fewer):  # Horner's rule.
                chances = _summed(each, chances)
                chances[0] += chance
            self._spreads[dice, each] = Spread(chances)
        return self._open(self._spreads[dice, each])

    def added(self, one: Part, other: Part) -> int:
        if (one, other) not in self._spreads:
            self._budget.spend_on_sums(2 * one.size * other.size)
            self._spreads[one, other] = Spread(_summed(one.chances(), other.chances()))
        return self._open(self._spreads[one, other])

    def _open(self, spread: Spread) -> int:
        return cast(int, OpenCount(self, _Known(spread, 0, len(spread.chances) - 1), 0))


@dataclass
class _Known:
    """What one play has learnt of a count."""

    spread: Spread
    low: int
    high: int
    used: bool = False


class OpenCount:
    """Stands in for an `int`. Comparing it narrows it, and `int`, `range` or `str` fixes it.

    In an f-string it is only a word, since nobody reads the lines of an imagined play. Any other use raises an error.
    """

    def __init__(self, counts: Counts, known: _Known, plus: int) -> None:
        self._counts, self._known, self._plus = counts, known, plus

    def use_up(self) -> Part:
        """Whatever is worked out from the part depends on the count, so the play may learn no more of it."""
        if self._known.used:
            raise AssertionError("Two rolls depend on one count. Fix it first, with `int`.")
        self._known.used = True
        return self._part()

    def _part(self) -> Part:
        return Part(self._known.spread, self._known.low, self._known.high, self._plus)

    def _learn(self, ways: Sequence[tuple[int, float]]) -> int:
        possible = [(way, chance) for way, chance in ways if chance]
        if self._known.used and len(possible) > 1:
            raise AssertionError("A rule reads a count after the roll that it sized. Read it before.")
        whole = sum(chance for _, chance in possible)
        return self._counts.pick([(way, chance / whole) for way, chance in possible])

    def __ge__(self, other: int) -> bool:
        known, cut = self._known, other - self._plus
        if known.low < cut <= known.high:
            chances = known.spread.chances
            if self._learn(((False, sum(chances[known.low : cut])), (True, sum(chances[cut : known.high + 1])))):
                known.low = cut
            else:
                known.high = cut - 1
        return known.low >= cut

    def __gt__(self, other: int) -> bool:
        return self >= other + 1

    def __lt__(self, other: int) -> bool:
        return not self >= other

    def __le__(self, other: int) -> bool:
        return not self > other

    def __eq__(self, other: object) -> bool:
        return self >= cast(int, other) and self <= cast(int, other)

    def __bool__(self) -> bool:
        return self > 0

    def __index__(self) -> int:
        known = self._known
        known.low = known.high = self._learn([*enumerate(known.spread.chances[known.low : known.high + 1], known.low)])
        return known.low + self._plus

    def __add__(self, other: int) -> int:
        if isinstance(other, OpenCount):
            return self._counts.added(self.use_up(), other.use_up())
        if other < 0:
            return int(self) + other
        return cast(int, OpenCount(self._counts, self._known, self._plus + other))

    __radd__ = __add__

    def __str__(self) -> str:
        return str(int(self))

    def __format__(self, spec: str) -> str:
        return "some"

    def __repr__(self) -> str:
        return repr(self._part())


def use_up(count: int) -> Part:
    """A count, open or plain, as the size of a roll."""
    return count.use_up() if isinstance(count, OpenCount) else Part(_ZERO, 0, 0, count)


def _summed(few: Sequence[float], many: Sequence[float]) -> list[float]:
    """The chances of the sum of two independent counts."""
    chances = [0.0] * (len(few) + len(many) - 1)
    for count, chance in enumerate(few):
        span = slice(count, count + len(many))
        chances[span] = map(add, chances[span], map(mul, many, repeat(chance)))
    return chances
