"""Phones poll a real `serve --demo` while others log entries. Exits 1 on an error, or if the server passes 200 MB."""

import argparse
import sys
from functools import partial

from harness.dependencies import set_up
from harness.targets import BOTH


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=BOTH, help="measure on this one alone")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--phones", type=int, default=200, help="how many poll")
    parser.add_argument("--battles", type=int, default=100, help="how many battles they are spread over")
    parser.add_argument("--writers", type=int, default=8, help="how many tap, each at a battle of its own")
    parser.add_argument("--pause", type=float, default=1, help="a writer's seconds between taps")
    options = vars(parser.parse_args())
    if min(options["seconds"], options["phones"], options["writers"]) <= 0 or options["pause"] < 0:
        parser.error("the counts and --seconds must be above 0, and --pause cannot be negative")
    if options["writers"] > options["battles"]:
        parser.error("--battles must be at least --writers")
    set_up()
    from harness.scratch import on_each
    from sites.load_run import Plan, load_on  # It needs the dependencies.

    only = options.pop("database")
    return on_each(only, partial(load_on, plan=Plan(**options)))


if __name__ == "__main__":
    sys.exit(main())
