"""The peak memory of `rebuild`, `backup` and `restore` at ten times the data. Exits 1 if it is not flat."""

import argparse
import sys
from functools import partial

from harness.dependencies import set_up
from harness.targets import BOTH


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=BOTH, help="measure on this one alone")
    parser.add_argument("--battles", type=int, default=300, help="in the small site's one campaign")
    options = parser.parse_args()
    if options.battles < 10:
        parser.error("--battles must be at least 10")
    set_up()
    from harness.scratch import on_each
    from sites.memory_run import memory_on  # It needs the dependencies.

    return on_each(options.database, partial(memory_on, battles=options.battles))


if __name__ == "__main__":
    sys.exit(main())
