"""Plays a piece of rule code once for each way that its dice can fall. It knows no game and no rule.

A play follows a script of picks, then takes the first answer to each new question. The other answers become the
scripts of later plays. The rules shorten the search with `Dice.merge`, `tally` and `lowest_first`. Every play
and every sum is paid for from a `Budget`.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from rules_core.battle.scene import Scene
from rules_core.battle.state import State
from rules_core.boons import AGAIN
from rules_core.dice import MOST_DICE, Answer, Oracle, Question, Scores
from rules_core.forces import F
from rules_core.odds.budget import Budget
from rules_core.odds.chances import Chances, Step, die_by_die
from rules_core.odds.counts import Counts, use_up
from rules_core.odds.pools import Pools

T = TypeVar("T")
Assumed = Callable[[Question], Answer | None]

# In steps of the budget.
_WHOLE_PLAY, _PLAY_ASIDE, _QUESTION = 350, 90, 40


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
    def __init__(self, stage: Callable[[Oracle], Scene[F]], budget: Budget, *, assumed: Assumed, apart: int) -> None:
        super().__init__()
        self._stage, self.scene = stage, stage(self)
        self._start, self._assumed, self._budget = self.scene.state, assumed, budget
        self._falls, self._counts = Pools(apart, budget).falls, Counts(self._pick, budget)
        # Rules look through the battle's units and their boons, so a larger battle makes each play dearer.
        self._crowd = sum(1 + len(unit.card.boons) for unit in self._start.units.values()) // 5
        self._play = _Play((), {})
        self._states: list[State[F]] = []
        self._numbers: dict[Hashable, int] = {}
        self._scores: dict[Hashable, list[tuple[int, float]]] = {}
        self._worths: dict[Hashable, tuple[float, ...]] = {}
        self._steps: dict[Hashable, Chances[Step]] = {}
        self._pools: dict[Hashable, list[tuple[Step, float]]] = {}

    def explore(self, work: Callable[[Scene[F]], T]) -> Chances[T]:
        """The chance of each result of `work`, which gets a new scene each time."""

        def afresh() -> T:
            self._budget.spend(_WHOLE_PLAY + 4 * self._crowd)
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
            self._budget.spend(_PLAY_ASIDE + self._crowd)
            rewind()
            return work()

        chances = self._follow(afresh, (), {})
        rewind()
        self._play = outer
        return chances

    def answer(self, question: Question, usual: Answer | None) -> Answer:
        self._budget.spend(_QUESTION + self._crowd + question.count + len(self.scene.dice.asked))
        return self._assumed(question) or self._pick(self._falls(question, usual))

    def merge(self, key: Hashable) -> None:
        play = self._play
        if len(play.picks) < len(play.script):
            return
        # The questions so far tell one turn of a loop from the next.
        key = (key, self._number(), tuple(name for name in self.scene.dice.asked if not name.endswith(AGAIN)))
        if key in play.merged:
            raise _Merged(play.merged[key])
        play.trail.append((key, ()))

    def tally(self, key: Hashable, count: int, roll: Callable[[int], int]) -> int:
        if isinstance(count, int) and not 0 < count <= MOST_DICE:
            return roll(count)  # Nothing to roll, or a roll that the dice refuse.
        dice, key = use_up(count), (key, self._number())
        if key not in self._worths:
            one = self._aside(partial(roll, 1))
            self._worths[key] = tuple(one.get(worth, 0.0) for worth in range(max(one) + 1))
        return self._counts.total(dice, self._worths[key])

    def lowest_first(self, key: Hashable, count: int, roll: Scores, resolve: Callable[[int], bool]) -> bool:
        start, dice = self._number(), use_up(count)
        if (key, start) not in self._scores:
            self._scores[key, start] = sorted(self._aside(lambda: roll(1)[0]).items())
        if (key, start, dice) not in self._pools:
            self._budget.spend(dice.size)
            scores, step = self._scores[key, start], partial(self._step, key, resolve)
            self._pools[key, start, dice] = die_by_die(start, dice.chances(), scores, step, self._budget)
        number, stopped = self._pick(self._pools[key, start, dice])
        self.scene.state = self._states[number]
        return stopped

    def _follow(self, work: Callable[[], T], script: tuple[int, ...], merged: dict[Hashable, Chances[T]]) -> Chances[T]:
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
        state, were = self.scene.state, self._start.pieces
        units = tuple(
            (name, *unit.tracks.values(), frozenset(unit.marks.items()), unit.loss)
            for name, unit in state.pieces.items()
            if unit is not were[name] and unit != were[name]
        )
        number = self._numbers.setdefault((units, frozenset(state.marks.items())), len(self._states))
        if number == len(self._states):
            self._states.append(state)
        return number
