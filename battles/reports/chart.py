"""Lays out the score by round, in the units of the chart's `viewBox`."""

from dataclasses import dataclass
from itertools import count
from math import ceil

from rules_core.report.report import BattleReport

WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 340, 190, 42, 322, 12, 164
MOST_LEVELS, MOST_ROUNDS = 5, 8


@dataclass(frozen=True, kw_only=True)
class ScoreChart:
    levels: list[tuple[int, int]]  # Each score on the axis, and its height.
    rounds: list[tuple[str, int]]  # Each round on the axis, and how far along it is.
    lines: list[list[tuple[int, int]]]  # A side's points.
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT


def chart_of(report: BattleReport) -> ScoreChart:
    marks = report.marks()
    scores = [points for mark in marks for points in mark.score.values()]
    least, most = min(0, *scores), max(1, *scores)
    step = next(
        step for power in count() for first in (1, 2, 5) if (step := first * 10**power) * MOST_LEVELS >= most - least
    )
    low, high, last = least // step * step, ceil(most / step) * step, len(marks) - 1

    def x(place: int) -> int:
        return LEFT + (RIGHT - LEFT) * place // last

    def y(points: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * (points - low) // (high - low)

    return ScoreChart(
        levels=[(points, y(points)) for points in range(low, high + 1, step)],
        rounds=[(marks[place].label, x(place)) for place in range(last, -1, -ceil(last / MOST_ROUNDS))],
        lines=[[(x(place), y(mark.score[side.id])) for place, mark in enumerate(marks)] for side in report.sides],
    )
