"""Gives release 1.0.0 and today's code the same work, and says how many times better today's is. Exits 1 on a miss."""

import argparse
import json
import sys

from harness.dependencies import set_up
from harness.targets import at_least, at_most

REQUIRED = {
    "tap_cost": at_least(3),
    "tap_bytes": at_least(4),
    "news_delay": at_least(8),
    "battles_held": at_least(4),
    "odds_time": at_least(50),
    "round_time": at_least(2),
    "stream_megabytes": at_most(50),
    "stream_threads": at_most(0),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"measure only these, of: {', '.join(REQUIRED)}")
    parser.add_argument("--json", action="store_true", help='print {"name": figure}')
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in REQUIRED]:
        parser.error(f"there is no figure {unknown[0]}; choose from {', '.join(REQUIRED)}")
    set_up()
    from hall.measuring import measure  # It needs the dependencies.

    figures, lines = {}, sys.stderr if options.json else sys.stdout
    for name, figure, working in measure(options.names or list(REQUIRED)):
        figures[name], target = round(figure, 2), REQUIRED[name]
        verdict = f"{'met' if target.met_by(figure) else 'MISSED'}: {target.words}"
        print(f"{name:<18}{figure:7.1f}  {verdict:<22}{working}", file=lines, flush=True)
    if options.json:
        print(json.dumps(figures, indent=2))
    return 0 if all(REQUIRED[name].met_by(figure) for name, figure in figures.items()) else 1


if __name__ == "__main__":
    sys.exit(main())
