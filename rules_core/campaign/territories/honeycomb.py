"""The small hexagonal cells of which a generated map is made, and the outline of any set of them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from rules_core.campaign.territories.noise import chance

Point: TypeAlias = tuple[float, float]  # In hundredths of the map.
Cell: TypeAlias = tuple[int, int]  # A hexagon's centre or corner, in half widths across and quarter heights down.

COLUMNS, ROWS = 54, 62
CELLS = [(2 * column + row % 2, 3 * row) for row in range(ROWS) for column in range(COLUMNS)]
_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_BESIDE = ((1, -3), (2, 0), (1, 3), (-1, 3), (-2, 0), (-1, -3))  # Across the edge that starts at each corner.


def beside(cell: Cell) -> Iterable[Cell]:
    return [(cell[0] + x, cell[1] + y) for x, y in _BESIDE]


def point_of(cell: Cell) -> Point:
    return (cell[0] + 0.5) * 50 / COLUMNS, (cell[1] + 1.5) * 100 / (3 * ROWS)


def mean(points: Sequence[Point]) -> Point:
    return round(sum(x for x, _ in points) / len(points), 3), round(sum(y for _, y in points) / len(points), 3)


def pieces(cells: Collection[Cell]) -> Iterator[list[Cell]]:
    left = set(cells)
    while left:
        left.remove(first := min(left))
        piece = [first]
        for cell in piece:
            piece += (found := left.intersection(beside(cell)))
            left -= found
        yield piece


def softened(seed: int, owners: Mapping[Cell, int]) -> dict[Cell, tuple[int, int]]:
    """Where each corner on a border is drawn: smoothed along the border, then shaken, to hide the honeycomb."""
    along: defaultdict[Cell, set[Cell]] = defaultdict(set)
    for cell, owner in owners.items():
        for start, end, other in _edges(cell):
            if owners.get(other) != owner:
                along[start].add(end)
                along[end].add(start)
    drawn = {}
    for corner, others in along.items():
        x, y = mean([point_of(each) for each in (corner, *sorted(others))])
        drawn[corner] = round(10 * x + 6 * chance(seed, *corner) - 3), round(10 * y + 6 * chance(~seed, *corner) - 3)
    return drawn


def outline(cells: Collection[Cell], drawn: Mapping[Cell, tuple[int, int]]) -> str:
    onward = {start: end for cell in cells for start, end, other in _edges(cell) if other not in cells}
    path = []
    while onward:
        x, y = drawn[corner := min(onward)]
        path.append(f"M{x} {y}l")
        while corner in onward:
            to_x, to_y = drawn[corner := onward.pop(corner)]
            path.append(f"{to_x - x} {to_y - y} ")
            x, y = to_x, to_y
        path.append("z")
    return "".join(path).replace(" -", "-")


def _edges(cell: Cell) -> Iterator[tuple[Cell, Cell, Cell]]:
    """Each edge's two ends, clockwise, and the cell beyond it."""
    corners = [(cell[0] + x, cell[1] + y) for x, y in _CORNERS]
    return zip(corners, corners[1:] + corners[:1], beside(cell), strict=True)
