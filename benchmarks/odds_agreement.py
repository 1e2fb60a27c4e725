"""Checks the exact odds of every weapon in the catalogue against seeded simulation. Exits 1 if any disagree."""

import argparse
import sys
from functools import partial
from random import Random
from statistics import median
from time import process_time

from harness.dependencies import set_up


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=2000, help="how often each attack is rolled")
    times, roll = parser.parse_args().times, partial(Random(2018).randint, 1)
    if times < 1:
        parser.error("--times must be at least 1")
    set_up()
    from samples.firings import firings  # These need the dependencies.

    from rules_core.odds.exact import odds_of
    from tests.rules_core.odds.simulation import disagreements, simulate

    seconds, faults = {}, 0
    for number, firing in enumerate(firings()):
        start = process_time()
        exact = odds_of(firing.log, firing.entry)
        seconds[number, firing.name] = process_time() - start
        for fault in disagreements(exact, simulate(firing.log, firing.entry, roll, times), times):
            print(f"{firing.name}: {fault}")
            faults += 1
    slowest = max(seconds, key=seconds.__getitem__)
    print(f"{len(seconds)} attacks, each rolled {times:,} times: {faults} disagreements.")
    print(f"Odds took {median(seconds.values()) * 1000:.0f} ms at the median.")
    print(f"The slowest took {seconds[slowest] * 1000:.0f} ms: {slowest[1]}.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
