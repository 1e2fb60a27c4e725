"""What a benchmark must reach, and on which databases."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

SQLITE, POSTGRESQL = ("sqlite",), ("postgresql",)
BOTH = SQLITE + POSTGRESQL
NO_DATABASE = ("",)


@dataclass(frozen=True)
class Target:
    words: str
    least: float = 0
    most: float = math.inf

    def met_by(self, ratio: float) -> bool:
        return self.least <= ratio <= self.most

    def worst_of(self, ratios: Iterable[float]) -> float:
        """A ratio with no upper bound is a speed."""
        return min(ratios) if self.most == math.inf else max(ratios)


REPORT_ONLY = Target("no target")


def at_least(bound: float) -> Target:
    return Target(f"at least {bound:g}", least=bound)


def at_most(bound: float) -> Target:
    return Target(f"at most {bound:g}", most=bound)


@dataclass(frozen=True)
class Benchmark:
    name: str
    module: str
    target: Target
    databases: tuple[str, ...] = BOTH
