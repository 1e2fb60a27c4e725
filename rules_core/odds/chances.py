"""Where a pool leads when its dice are resolved one by one, lowest first, found without trying every handful."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, repeat
from operator import add, mul
from typing import TypeAlias, TypeVar

from rules_core.odds.budget import Budget

T = TypeVar("T")
Chances: TypeAlias = dict[T, float]
Step: TypeAlias = tuple[int, bool]  # A state, by its number, and whether the rule stopped there.
Resolve: TypeAlias = Callable[[int, int], Chances[Step]]  # Where one die leads, from a state and its score.
_Going: TypeAlias = dict[int, list[float]]  # For each state, the chance of being there with 0, 1, 2... dice left.


def die_by_die(
    start: int, counts: Sequence[float], scores: Sequence[tuple[int, float]], step: Resolve, budget: Budget
) -> list[tuple[Step, float]]:
    """Where a pool leads. `counts` holds the chance that it has 0, 1, 2... dice."""
    ends: Chances[Step] = defaultdict(float)
    going: _Going = {start: list(counts)}
    for index, (score, chance) in enumerate(scores[:-1]):
        share = chance / sum(higher for _, higher in scores[index:])
        going = _past_score(going, score, share, step, ends, budget)
    for number, chance in _past_highest(going, scores[-1][0], step, ends, budget).items():
        ends[number, False] += chance
    return [(end, chance) for end, chance in ends.items() if chance]


def _past_highest(going: _Going, score: int, step: Resolve, ends: Chances[Step], budget: Budget) -> Chances[int]:
    """Every die that is left shows the highest score. Those with more left start sooner, so all finish together."""
    here: Chances[int] = {}
    for left in reversed(range(_longest(going))):
        after: Chances[int] = defaultdict(float, {number: held[left] for number, held in going.items() if held[left]})
        for number, weight in here.items():
            steps = step(number, score)
            budget.spend(1 + len(steps) // 2)
            for (reached, stopped), chance in steps.items():
                if stopped:
                    ends[reached, True] += weight * chance
                else:
                    after[reached] += weight * chance
        here = after
    return here


def _past_score(here: _Going, score: int, share: float, step: Resolve, ends: Chances[Step], budget: Budget) -> _Going:
    """Resolves the dice that show `score`, which each die that is left does with the chance `share`.

    Each turn of the loop takes one more of them. States at which the rule stops go to `ends`.
    """
    onward: _Going = {}
    # By the number of dice left: the chance that none of those shows the score, and that as many as were taken do.
    exactly = [(1 - share) ** left for left in range(_longest(here))]
    while here:
        budget.spend_on_sums(len(exactly) * (3 + len(here)) + 40 * len(here))
        for number, weights in here.items():
            _add_to(onward, number, map(mul, weights, exactly))
        one_more = [share * chance for chance in exactly[:-1]]
        exactly = list(accumulate(one_more, lambda fewer, chance: chance + (1 - share) * fewer))
        after: _Going = {}
        for number, weights in here.items():
            if not any(rest := weights[1:]):
                continue
            for (reached, stopped), chance in step(number, score).items():
                budget.spend_on_sums(len(rest))
                if stopped:
                    ends[reached, True] += chance * sum(map(mul, rest, accumulate(one_more)))  # At least that many.
                else:
                    _add_to(after, reached, rest if chance == 1 else map(mul, rest, repeat(chance)))
        here = after
    size = _longest(onward)
    return {number: weights + [0.0] * (size - len(weights)) for number, weights in onward.items()}


def _longest(going: _Going) -> int:
    return max(map(len, going.values()), default=0)


def _add_to(going: _Going, number: int, weights: Iterable[float]) -> None:
    """The `weights` are never more than those already held."""
    if (held := going.get(number)) is None:
        going[number] = list(weights)
    else:
        summed = list(map(add, held, weights))
        held[: len(summed)] = summed
