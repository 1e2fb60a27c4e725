"""Runs the benchmarks, and exits 1 if any fails or misses its target. docs/performance.md explains them."""

import argparse
import json
import sys

from harness.dependencies import set_up
from harness.targets import BOTH, NO_DATABASE, POSTGRESQL, REPORT_ONLY, Benchmark, at_least, at_most

# Each is the function of that name in the module of benchmarks/ratios/ that follows it.
BENCHMARKS = (
    Benchmark("replay_vs_peer", "store", at_least(3)),
    Benchmark("append_vs_peer", "store", at_least(0.7)),
    Benchmark("late_append", "store", at_most(1.2)),
    Benchmark("recompute_vs_rebuild", "campaigns", at_least(20)),
    Benchmark("cold_recompute", "campaigns", REPORT_ONLY),
    Benchmark("rebuild_growth", "campaigns", at_most(11)),
    Benchmark("dashboard_growth", "campaigns", at_most(2)),
    Benchmark("two_workers", "campaigns", REPORT_ONLY, POSTGRESQL),
    Benchmark("append_broker_down", "broker_down", at_most(1.2)),
    Benchmark("edit_growth", "builder", at_most(2)),
    Benchmark("edit_bytes_growth", "builder", at_most(2)),
    Benchmark("validate_growth", "validation", at_most(12), NO_DATABASE),
    Benchmark("odds_vs_simulation", "odds", at_most(0.05), NO_DATABASE),
)


def main() -> int:
    known = {benchmark.name: benchmark for benchmark in BENCHMARKS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"run only these, of: {', '.join(known)}")
    parser.add_argument("--json", action="store_true", help='print {"name": ratio}, the worse database counting')
    parser.add_argument("--database", choices=BOTH, help="measure on this one alone")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from {', '.join(known)}")
    set_up()
    from harness.measuring import measure_all  # It needs the dependencies.

    chosen = [known[name] for name in options.names or known]
    worst, passed = measure_all(chosen, only=options.database, lines=sys.stderr if options.json else sys.stdout)
    if options.json:
        print(json.dumps(worst, indent=2))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
