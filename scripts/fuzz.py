"""Feeds damaged files to the readers: `python -m scripts.fuzz [READER...] [--seconds N] [--first-seed N]`.

It needs a Unix, whose limits turn a hang or a flood of memory into an exception.
"""

import argparse
import os
import resource
import signal
import sys
import tempfile
import time
import traceback
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

import django

MEMORY = 2**30
HANG_SECONDS = 5  # Of processor time, for one small file.
VARIETY = 8


class Hang(BaseException):
    """Not an `Exception`, so that no reader can mistake it for a damaged file."""


def _hang(*_: object) -> None:
    raise Hang


def fuzz(name: str, target: Any, seconds: float, first_seed: int, folder: Path) -> int:
    """Keeps the first file that fails at each place in the code, and gives the number of such places."""
    from tests.fuzz.targets import accepts

    places, accepted, stop = set(), 0, time.process_time() + seconds
    for seed in count(first_seed):
        data = target.make(Random(seed))
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        try:
            accepted += accepts(target, data)
        except (Exception, Hang) as error:
            signal.setitimer(signal.ITIMER_PROF, 0)
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (place := (frame.filename, frame.lineno)) not in places:
                places.add(place)
                (file := folder / f"{name}-{seed}").write_bytes(data)
                print(file, *(line[:400] for line in traceback.format_exception(error, limit=-2)[1:]), file=sys.stderr)
        signal.setitimer(signal.ITIMER_PROF, 0)
        if time.process_time() > stop:
            break
    print(f"{name}: {seed - first_seed + 1:,} files, {accepted:,} accepted, {len(places)} faults.", flush=True)
    return len(places)


def main() -> int:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"
    django.setup()
    from tests.fuzz.targets import targets

    known = targets(VARIETY)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", metavar="READER", help=f"any of {', '.join(known)}; by default all")
    parser.add_argument("--seconds", type=float, default=20, help="of processor time for each reader")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, default=Path(tempfile.gettempdir()), help="the folder for failing files")
    asked = parser.parse_args()
    if unknown := set(asked.readers) - known.keys():
        parser.error(f"there is no reader {min(unknown)}")
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    signal.signal(signal.SIGPROF, _hang)
    faults = [fuzz(name, known[name], asked.seconds, asked.first_seed, asked.keep) for name in asked.readers or known]
    return int(any(faults))


if __name__ == "__main__":
    sys.exit(main())
