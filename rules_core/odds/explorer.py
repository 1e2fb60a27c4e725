"""Plays a piece of rule code once for each way that its dice can fall. It knows no game and no rule.

A play follows a script of picks, then takes the first answer to each new question. The other answers become the
scripts of later plays. The rules shorten the search with `Dice.merge`, `tally` and `lowest_first`.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from rules_core.battle.scene import Scene
from rules_core.battle.state import State
from rules_core.boons import AGAIN
from rules_core.dice import Answer, Oracle, Question, Scores
from rules_core.forces import F
from rules_core.odds.chances import Chances, Step, die_by_die
from rules_core.odds.pools import binomial, falls
from rules_core.refusal import Refusal

T = TypeVar("T")
Assumed = Callable[[Question], Answer | None]

MOST_PLAYS = 60_000  # A club's own card may have any number of dice, and a page must still answer.


class Stopped(Exception):
    """The play has reached the question at which it was to stop."""


class _Merged(Exception):
    def __init__(self, chances: Chances[Any]) -> None:
        self.chances = chances


@dataclass
class _Play:
    script: tuple[int, ...]
    merged: dict[Hashable, Chances[Any]]  # What follows each merge point that has been worked out.
    picks: list[int] = field(default_factory=list)
    trail: list[tuple[Hashable, Sequence[float]]] = field(default_factory=list)  # New merge points and forks.


class Explorer(Oracle, Generic[F]):
    def __init__(self, stage: Callable[[Oracle], Scene[F]], *, assumed: Assumed, apart: int) -> None:
        super().__init__()
        self._stage, self.scene = stage, stage(self)
        self._start, self._assumed, self._apart = self.scene.state, assumed, apart
        self.plays = 0
        self._play = _Play((), {})
        self._states: list[State[F]] = []
        self._numbers: dict[Hashable, int] = {}
        self._scores: dict[Hashable, list[tuple[int, float]]] = {}
        self._steps: dict[Hashable, Chances[Step]] = {}
        self._pools: dict[Hashable, list[tuple[Step, float]]] = {}

    def explore(self, work: Callable[[Scene[F]], T]) -> Chances[T]:
        """The chance of each result of `work`, which gets a new scene each time."""

        def afresh() -> T:
            self.scene = self._stage(self)
            return work(self.scene)

        return self._follow(afresh, (), {})

    def _aside(self, work: Callable[[], T]) -> Chances[T]:
        """As `explore`, for one step within the present play. That play is left as it was."""
        outer, state, asked = self._play, self.scene.state, self.scene.dice.asked
        before = dict(asked)

        def rewind() -> None:
            self.scene.state = state
            asked.clear()
            asked.update(before)

        def afresh() -> T:
            rewind()
            return work()

        chances = self._follow(afresh, (), {})
        rewind()
        self._play = outer
        return chances

    def answer(self, question: Question, usual: Answer | None) -> Answer:
        return self._assumed(question) or self._pick(falls(question, usual, apart=self._apart))

    def merge(self, key: Hashable) -> None:
        play = self._play
        if len(play.picks) < len(play.script):
            return
        # The questions so far tell one turn of a loop from the next.
        key = (key, self._number(), tuple(name for name in self.scene.dice.asked if not name.endswith(AGAIN)))
        if key in play.merged:
            raise _Merged(play.merged[key])
        play.trail.append((key, ()))

    def tally(self, count: int, roll: Callable[[int], int]) -> int:
        spread = binomial(count, self._aside(partial(roll, 1)).get(1, 0))
        return self._pick([(counted, chance) for counted, chance in enumerate(spread) if chance])

    def lowest_first(self, key: Hashable, count: int, roll: Scores, resolve: Callable[[int], bool]) -> bool:
        start = self._number()
        if (key, start) not in self._scores:
            self._scores[key, start] = sorted(self._aside(lambda: roll(1)[0]).items())
        if (key, start, count) not in self._pools:
            step = partial(self._step, key, resolve)
            self._pools[key, start, count] = die_by_die(start, count, self._scores[key, start], step)
        number, stopped = self._pick(self._pools[key, start, count])
        self.scene.state = self._states[number]
        return stopped

    def _follow(self, work: Callable[[], T], script: tuple[int, ...], merged: dict[Hashable, Chances[T]]) -> Chances[T]:
        self.plays += 1
        if self.plays > MOST_PLAYS:
            raise Refusal("too_many_dice", "These dice can fall in too many ways to count. Ask about fewer dice.")
        play = self._play = _Play(script, merged)
        try:
            chances = {work(): 1.0}
        except _Merged as known:
            chances = known.chances
        for key, weights in reversed(play.trail):
            if not weights:
                merged[key] = chances
                continue
            play.picks.pop()
            total: Chances[T] = defaultdict(float)
            for pick, weight in enumerate(weights):
                for result, chance in (self._follow(work, (*play.picks, pick), merged) if pick else chances).items():
                    total[result] += weight * chance
            chances = total
        return chances

    def _pick(self, ways: Sequence[tuple[T, float]]) -> T:
        play = self._play
        if len(ways) == 1:
            return ways[0][0]
        if len(play.picks) < len(play.script):
            play.picks.append(play.script[len(play.picks)])
        else:
            play.picks.append(0)
            play.trail.append((None, [chance for _, chance in ways]))
        return ways[play.picks[-1]][0]

    def _step(self, key: Hashable, resolve: Callable[[int], bool], number: int, score: int) -> Chances[Step]:
        def work() -> Step:
            stopped = resolve(score)
            return self._number(), stopped

        if (key, number, score) not in self._steps:
            self.scene.state = self._states[number]
            self._steps[key, number, score] = self._aside(work)
        return self._steps[key, number, score]

    def _number(self) -> int:
        """Equal states get one number."""
        state, were = self.scene.state, self._start.units
        units = tuple(
            (name, *unit.tracks.values(), frozenset(unit.marks.items()), unit.loss)
            for name, unit in state.units.items()
            if unit is not were[name] and unit != were[name]
        )
        number = self._numbers.setdefault((units, frozenset(state.marks.items())), len(self._states))
        if number == len(self._states):
            self._states.append(state)
        return number
