"""Runs the benchmarks, and exits 1 if any misses its target. docs/performance.md explains them."""

import argparse
import json
import sys
from dataclasses import asdict

from harness import Benchmark
from odds_speed import odds_vs_simulation
from validation import validate_growth

BENCHMARKS = (
    Benchmark("validate_growth", "validating 5,000 points over 500", 12, validate_growth),
    Benchmark("odds_vs_simulation", "the heaviest attack’s odds over 100,000 rolled", 1 / 20, odds_vs_simulation),
)


def main() -> int:
    known = {benchmark.name: benchmark for benchmark in BENCHMARKS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"run only these, of: {', '.join(known)}")
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    options = parser.parse_args()
    if unknown := [name for name in options.names if name not in known]:
        parser.error(f"there is no benchmark {unknown[0]}; choose from {', '.join(known)}")
    results = {}
    for benchmark in (known[name] for name in options.names or known):
        found = benchmark.measure()
        met = found.value <= benchmark.at_most
        results[benchmark.name] = {**asdict(found), "at_most": benchmark.at_most, "met": met}
        if not options.json:
            print(
                f"{benchmark.name:<20}{found.value:6.3f}  {'met' if met else 'MISSED'}: at most {benchmark.at_most:g}  "
                f"({benchmark.about}: {found.seconds * 1000:.2f} ms over {found.baseline_seconds * 1000:.2f} ms)"
            )
    if options.json:
        print(json.dumps(results, indent=2))
    return 0 if all(result["met"] for result in results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
