"""Times two pieces of work against each other. A ratio from one run holds on a busy machine, where seconds do not."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median, quantiles
from timeit import Timer

Work = Callable[[], object]

ROUNDS = 21
SAMPLE_SECONDS = 0.02


@dataclass(frozen=True)
class Ratio:
    value: float  # The median of the rounds.
    quartiles: tuple[float, float]
    seconds: float  # For one call of the work.
    baseline_seconds: float


@dataclass(frozen=True)
class Benchmark:
    name: str
    about: str
    at_most: float
    measure: Callable[[], Ratio]


def ratio(work: Work, baseline: Work) -> Ratio:
    """The two take turns, so that a change in the machine's load falls on both."""
    time_work, time_baseline = _sampler(work), _sampler(baseline)
    rounds = [(time_work(), time_baseline()) for _ in range(ROUNDS)]
    low, middle, high = quantiles(ours / base for ours, base in rounds)
    return Ratio(middle, (low, high), median(ours for ours, _ in rounds), median(base for _, base in rounds))


def _sampler(work: Work) -> Callable[[], float]:
    """Quick work is repeated until its samples last as long as slow work's, and so are interrupted as often."""
    timer = Timer(work)
    timer.timeit(1)  # Fills any caches.
    calls = max(1, round(SAMPLE_SECONDS / min(timer.repeat(3, 1))))
    return lambda: timer.timeit(calls) / calls
