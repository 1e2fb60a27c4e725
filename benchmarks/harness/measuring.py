"""Calls each benchmark in a process and on a database of its own, so that none warms a cache for another."""

import subprocess
from collections.abc import Iterable
from typing import TextIO

from harness.scratch import Scratch, call_in, scratch_space
from harness.targets import REPORT_ONLY, Benchmark
from harness.timing import Ratio
from tests.support.services import Unavailable


def measure_all(benchmarks: Iterable[Benchmark], *, only: str | None, lines: TextIO) -> tuple[dict[str, float], bool]:
    """Gives each benchmark's worst ratio, and whether all ran and met their targets."""
    worst, passed = {}, True
    with scratch_space() as scratch:
        for benchmark in benchmarks:
            ratios = []
            for database in benchmark.databases:
                if only and database not in ("", only):
                    continue
                try:
                    found = _measure(benchmark, database, scratch)
                except Unavailable as reason:
                    words, passed = f"NOT MEASURED: {reason}", passed and only is not None
                except subprocess.CalledProcessError:
                    words, passed = "FAILED: the cause is on standard error", False
                else:
                    words, passed = _described(benchmark, found), passed and benchmark.target.met_by(found.value)
                    ratios.append(found.value)
                print(f"{benchmark.name:<22}{database:<12}{words}", file=lines, flush=True)
            if ratios:
                worst[benchmark.name] = benchmark.target.worst_of(ratios)
    return worst, passed


def _measure(benchmark: Benchmark, database: str, scratch: Scratch) -> Ratio:
    with scratch.site(database) as site:
        return Ratio(**call_in(site, f"ratios.{benchmark.module}", benchmark.name))


def _described(benchmark: Benchmark, found: Ratio) -> str:
    target, (low, high) = benchmark.target, found.quartiles
    verdict = "" if target is REPORT_ONLY else "met: " if target.met_by(found.value) else "MISSED: "
    if not found.seconds:  # A ratio of sizes.
        return f"{found.value:8.3f}  {verdict + target.words}"
    return (
        f"{found.value:8.3f}  {verdict + target.words:<22}quartiles {low:.3f} to {high:.3f}; "
        f"{found.seconds * 1000:,.2f} ms against {found.baseline_seconds * 1000:,.2f} ms"
    )
