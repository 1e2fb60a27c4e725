"""Where a pool leads when its dice are resolved one by one, lowest first, found without trying every handful."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

from rules_core.odds.pools import binomial

T = TypeVar("T")
Chances: TypeAlias = dict[T, float]
Step: TypeAlias = tuple[int, bool]  # A state, by its number, and whether the rule stopped there.


def die_by_die(
    start: int, count: int, scores: Sequence[tuple[int, float]], step: Callable[[int, int], Chances[Step]]
) -> list[tuple[Step, float]]:
    """Where `count` dice lead. Of the dice that are left, how many show the next lowest score is binomial."""
    ends: Chances[Step] = defaultdict(float)
    going: Chances[tuple[int, int]] = {(start, count): 1.0}  # By state and dice left.
    for index, (score, chance) in enumerate(scores):
        share = chance / sum(higher for _, higher in scores[index:])
        onward: Chances[tuple[int, int]] = defaultdict(float)
        for (number, left), weight in going.items():
            here, exactly = {number: weight}, binomial(left, share)
            for taken in range(left + 1):
                if taken:
                    here = _one_more(here, score, step, ends, sum(exactly[taken:]))
                if exactly[taken]:
                    for reached, part in here.items():
                        onward[reached, left - taken] += part * exactly[taken]
        going = onward
    for (number, _), weight in going.items():
        ends[number, False] += weight
    return list(ends.items())


def _one_more(
    here: Chances[int], score: int, step: Callable[[int, int], Chances[Step]], ends: Chances[Step], likely: float
) -> Chances[int]:
    """The states after one more die. Those at which the rule stops go to `ends`, by how `likely` that die is."""
    after: Chances[int] = defaultdict(float)
    for number, weight in here.items():
        for (reached, stopped), chance in step(number, score).items():
            if stopped:
                ends[reached, True] += weight * chance * likely
            else:
                after[reached] += weight * chance
    return after
