"""Exact odds against rolling the same attack 100,000 times."""

from functools import partial
from random import Random
from time import process_time

from harness.timing import Ratio, Work, ratio_of
from samples.firings import banner_volley, firings
from samples.forces import avenger_banner

from rules_core.odds.exact import odds_of
from tests.rules_core.odds.simulation import simulate

ATTACKS = 100_000
ROUNDS, ROLLED_A_ROUND = 5, 4000
HEAVY_DICE = 12


def odds_vs_simulation() -> Ratio:
    """The heaviest attack is the big volley, a Titan's or a full banner's, whose odds take longest.

    Each rolled attack costs the same, so a round rolls a share of them and scales its time up.
    """
    volleys = (*firings(least_dice=HEAVY_DICE), banner_volley(avenger_banner()))
    heaviest = max(volleys, key=lambda firing: _seconds(partial(odds_of, firing.log, firing.entry)))
    exact = partial(odds_of, heaviest.log, heaviest.entry)
    rolled = partial(simulate, heaviest.log, heaviest.entry, partial(Random(1).randint, 1), ROLLED_A_ROUND)
    return ratio_of([(_seconds(exact), _seconds(rolled) * ATTACKS / ROLLED_A_ROUND) for _ in range(ROUNDS)])


def _seconds(work: Work) -> float:
    start = process_time()
    work()
    return process_time() - start
