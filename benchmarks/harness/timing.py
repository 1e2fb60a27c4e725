"""Times two pieces of work against each other. A ratio from one run holds on a busy machine, where seconds do not."""

from collections.abc import Callable, Sequence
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

    def as_speed(self) -> "Ratio":
        """How many times faster the work is than its baseline."""
        low, high = self.quartiles
        return Ratio(1 / self.value, (1 / high, 1 / low), self.seconds, self.baseline_seconds)


def ratio(work: Work, baseline: Work, *, rounds: int = ROUNDS) -> Ratio:
    """The work's time over the baseline's. They take turns, so that a change in the machine's load falls on both."""
    time_work, time_baseline = _sampler(work), _sampler(baseline)
    return ratio_of([(time_work(), time_baseline()) for _ in range(rounds)])


def ratio_of(rounds: Sequence[tuple[float, float]]) -> Ratio:
    """For a benchmark that times its own turns: each round is the work's seconds and the baseline's."""
    ratios = [ours / base for ours, base in rounds]
    low, middle, high = quantiles(ratios, method="inclusive") if len(ratios) > 1 else ratios * 3
    return Ratio(middle, (low, high), median(ours for ours, _ in rounds), median(base for _, base in rounds))


def require(holds: object, complaint: str) -> None:
    """A benchmark checks its own work, so that it cannot be fast by doing nothing."""
    if not holds:
        raise SystemExit(complaint)


def _sampler(work: Work) -> Callable[[], float]:
    """Quick work is repeated until its samples last as long as slow work's, and so are interrupted as often."""
    timer = Timer(work)
    timer.timeit(1)  # Fills any caches.
    calls = max(1, round(SAMPLE_SECONDS / min(timer.repeat(3, 1))))
    return lambda: timer.timeit(calls) / calls
