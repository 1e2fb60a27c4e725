"""Exact odds against rolling the same attack 100,000 times."""

from functools import partial
from random import Random
from statistics import quantiles
from time import process_time

from firings import firings
from harness import Ratio, Work

from rules_core.odds.simulation import simulate
from rules_core.odds.working import odds_of

ROUNDS, ATTACKS = 10, 100_000
HEAVY_DICE = 12


def odds_vs_simulation() -> Ratio:
    """The heaviest attack is the big volley whose odds take longest. Each round rolls a tenth of the attacks."""
    heaviest = max(
        firings(least_dice=HEAVY_DICE), key=lambda firing: _seconds(partial(odds_of, firing.log, firing.entry))
    )
    exact = partial(odds_of, heaviest.log, heaviest.entry)
    rolled = partial(simulate, heaviest.log, heaviest.entry, partial(Random(1).randint, 1), ATTACKS // ROUNDS)
    rounds = [(_seconds(exact), _seconds(rolled)) for _ in range(ROUNDS)]
    low, middle, high = quantiles(ours / (part * ROUNDS) for ours, part in rounds)
    return Ratio(middle, (low, high), sum(ours for ours, _ in rounds) / ROUNDS, sum(part for _, part in rounds))


def _seconds(work: Work) -> float:
    start = process_time()
    work()
    return process_time() - start
