"""Lays out the chart of ranks by round. Each line has its own dashes and ends at its name, so none needs colour."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.dashboard.figures import TableRow

MOST_LINES = 8  # And the viewer's own.
MOST_ROUNDS = 10
LEFT, RIGHT, LABELS, WIDTH = 30, 204, 232, 340
TOP, LINE_HEIGHT, FOOT = 12, 24, 44


@dataclass(frozen=True)
class RankLine:
    row: TableRow
    points: list[tuple[int, int]]
    label_y: int
    style: int
    own: bool


@dataclass(frozen=True)
class RankChart:
    lines: list[RankLine]
    rounds: list[tuple[int, int]]  # Each with its x.
    ranks: list[tuple[int, int]]  # Each with its y.
    height: int
    left: int = LEFT
    right: int = RIGHT
    labels: int = LABELS
    width: int = WIDTH
    shown: str = f"-{MOST_ROUNDS}:"  # The slice of a row's ranks that is drawn.


def chart_of(table: Sequence[TableRow], own: int | None) -> RankChart | None:
    """Of the leaders and the member `own`. There is none until two rounds can be compared."""
    rows = [row for position, row in enumerate(table) if position < MOST_LINES or row.member == own]
    rounds = range(1, max((len(row.ranks) for row in rows), default=0) + 1)[-MOST_ROUNDS:]
    if len(rounds) < 2 or len(rows) < 2:
        return None
    ranks = [{number: rank for number in rounds if (rank := row.ranks[number - 1])} for row in rows]
    lowest = max(len(rows), *(rank for each in ranks for rank in each.values()))
    span = LINE_HEIGHT * (len(rows) - 1)

    def x(number: int) -> int:
        return LEFT + (RIGHT - LEFT) * rounds.index(number) // (len(rounds) - 1)

    def y(rank: int) -> int:
        return TOP + span * (rank - 1) // (lowest - 1)

    lines = [
        RankLine(
            row=row,
            points=[(x(number), y(rank)) for number, rank in ranks[index].items()],
            label_y=TOP + LINE_HEIGHT * index,
            style=index % MOST_LINES,
            own=row.member == own,
        )
        for index, row in enumerate(rows)
    ]
    ticks = range(1, lowest + 1, -(-lowest // len(rows)))
    return RankChart(
        lines, [(each, x(each)) for each in rounds], [(each, y(each)) for each in ticks], TOP + span + FOOT
    )
