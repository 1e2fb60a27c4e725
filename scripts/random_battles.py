"""Plays seeded random battles under the Advanced Rules: `python -m scripts.random_battles [COUNT] [FIRST_SEED]`.

Those with odd seeds have Princeps traits and Households.
With `--missions`, they are played on the shipped missions, in each game by turns.
"""

import argparse
import sys
import traceback
from random import Random

from rules_core.registry import rulesets
from tests.rules_core.missions.random_play import a_mission_battle
from tests.rules_core.titanicus.battle.random_play import a_battle


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=2000)
    parser.add_argument("first_seed", type=int, nargs="?", default=0)
    parser.add_argument("--missions", action="store_true")
    asked, games = parser.parse_args(), list(rulesets())
    entries = failures = 0
    for seed in range(asked.first_seed, asked.first_seed + asked.count):
        try:
            if asked.missions:
                entries += len(a_mission_battle(games[seed % len(games)], Random(seed)).records)
            else:
                entries += len(a_battle(Random(seed), leaders=seed % 2 == 1).play({"type": "end"}).records)
        except Exception:
            failures += 1
            print(f"Seed {seed} fails:\n{traceback.format_exc(limit=-3)}", file=sys.stderr)
    print(f"{asked.count:,} battles, {entries:,} entries, {failures:,} failures.")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main())
