"""Takes each figure of `live.py`. Each is a name, a number, and the measurements behind it."""

import asyncio
import resource
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from hall.big_round import round_milliseconds
from hall.full_house import STREAMS, battles_held, cost_of_streams
from hall.odds import odds_seconds
from hall.one_table import costs
from hall.releases import Hall, first_release, open_hall, today
from hall.screens import news_delays

Figure = tuple[str, float, str]

OLD_BATTLES, NEW_BATTLES = 60, 250  # The most that a search can find.
FEW_BATTLES = 10


def measure(names: list[str]) -> Iterator[Figure]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    crowded = not {"battles_held", "stream_megabytes", "stream_threads"}.isdisjoint(names)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="titanledger-benchmarks-")))
        first = first_release(folder / "1.0.0")
        old = stack.enter_context(open_hall(first, folder / "old", OLD_BATTLES if crowded else FEW_BATTLES))
        new = stack.enter_context(open_hall(today(), folder / "new", NEW_BATTLES if crowded else FEW_BATTLES))
        for take, gives in _MEASURES.items():
            if not gives.isdisjoint(names):
                yield from (figure for figure in take(old, new) if figure[0] in names)


def _better(name: str, old: float, new: float, unit: str) -> Figure:
    return name, old / new, f"{new:,.1f} {unit} against {old:,.1f}"


def _taps(old: Hall, new: Hall) -> Iterator[Figure]:
    before, now = asyncio.run(costs([old, new]))
    yield _better("tap_cost", before.milliseconds, now.milliseconds, "ms")
    yield _better("tap_bytes", before.bytes / 1000, now.bytes / 1000, "kB")


def _delay(old: Hall, new: Hall) -> Iterator[Figure]:
    before, now = news_delays([old, new])
    yield _better("news_delay", before, now, "ms")


def _streams(old: Hall, new: Hall) -> Iterator[Figure]:
    megabytes, threads = asyncio.run(cost_of_streams(new))
    yield "stream_megabytes", megabytes, f"for {STREAMS} streams"
    yield "stream_threads", threads, f"for {STREAMS} streams"


def _battles(old: Hall, new: Hall) -> Iterator[Figure]:
    before = asyncio.run(battles_held(old, start=20))
    now = asyncio.run(battles_held(new, start=min(NEW_BATTLES, 5 * max(before, 1))))
    yield "battles_held", now / max(before, 1), f"{now} battles against {before}"


def _odds(old: Hall, new: Hall) -> Iterator[Figure]:
    before, now = asyncio.run(odds_seconds([old, new]))
    yield _better("odds_time", before, now, "s")


def _round(old: Hall, new: Hall) -> Iterator[Figure]:
    before, plain, with_tables = round_milliseconds(old, new)
    name, figure, working = _better("round_time", before, with_tables, "ms")
    yield name, figure, f"{working}; {plain:,.1f} ms with no tables"


_MEASURES = {
    _taps: {"tap_cost", "tap_bytes"},
    _delay: {"news_delay"},
    _streams: {"stream_megabytes", "stream_threads"},
    _battles: {"battles_held"},
    _odds: {"odds_time"},
    _round: {"round_time"},
}
