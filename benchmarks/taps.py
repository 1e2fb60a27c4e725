"""Counts the taps and scrolls of a round, and the taps of a new force, on a small phone. Exits 1 on a miss."""

import argparse
import json
import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from harness.dependencies import set_up
from harness.targets import at_most

REQUIRED = {
    "attack_mean": at_most(6),
    "dice_round": at_most(200),
    "tracker_round": at_most(75),
    "scrolls": at_most(0),
    "force_taps": at_most(18),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help='print {"name": figure}')
    parser.add_argument("--seed", type=int, default=2018, help="decides the table, the players' choices and the dice")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="keep the screen before each tap there")
    options = parser.parse_args()
    set_up()
    from harness.scratch import call_in, scratch_space  # They need the dependencies.

    folder = options.screenshots and str(options.screenshots.resolve())
    # A site prints its log as it stops.
    with scratch_space() as scratch, scratch.site("sqlite") as site, redirect_stdout(StringIO()), site.serving():
        figures = call_in(site, "rounds.measuring", "measure", site.url, options.seed, folder)
    missed = [name for name, target in REQUIRED.items() if not target.met_by(figures[name])]
    for name, target in REQUIRED.items():
        line = f"{name:<16}{figures[name]:6g}  {target.words}{'  MISSED' * (name in missed)}"
        print(line, file=sys.stderr if options.json else sys.stdout)
    if options.json:
        print(json.dumps(figures, indent=2))
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
