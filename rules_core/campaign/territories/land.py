"""A generated landmass, cut into regions. The same seed always gives the same land.

The map is a honeycomb of small cells, each land or sea. A region is the cells that are nearest to its spot overland,
so it is always in one piece, and two regions are neighbours exactly if a border is drawn between them.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import dist
from typing import NamedTuple

from rules_core.campaign.territories.honeycomb import (
    CELLS,
    Cell,
    Point,
    beside,
    mean,
    outline,
    pieces,
    point_of,
    softened,
)
from rules_core.campaign.territories.noise import noise

LAND_SHARE = 0.56


class Regions(NamedTuple):
    """Outlines are SVG paths on a square of 1,000. Regions are numbered in the order of their spots."""

    coast: str
    outlines: tuple[str, ...]
    centres: tuple[Point, ...]
    borders: frozenset[tuple[int, int]]


@lru_cache(maxsize=64)
def regions(seed: int, spots: tuple[Point, ...]) -> Regions:
    mainland, islets = _land(seed)
    owners = _claim(seed, mainland, spots)
    corners = softened(seed, dict.fromkeys((*mainland, *islets), -1) | owners)
    cells = [[cell for cell, owner in owners.items() if owner == number] for number in range(len(spots))]
    touching = {(owner, owners.get(other, owner)) for cell, owner in owners.items() for other in beside(cell)}
    return Regions(
        coast=outline({*mainland, *islets}, corners),
        outlines=tuple(outline(set(each), corners) for each in cells),
        centres=tuple(min(mine := [point_of(cell) for cell in each], key=_distance_to(mean(mine))) for each in cells),
        borders=frozenset(pair for pair in touching if pair[0] != pair[1]),
    )


@lru_cache(maxsize=64)
def spread(seed: int, count: int) -> tuple[Point, ...]:
    """Spots that share the land evenly, in reading order. Each is moved to the middle of its share a few times."""
    points, spots = [point_of(cell) for cell in _land(seed)[0][::3]], list[Point]()
    while len(spots) < count:
        spots.append(widest_gap(seed, spots))
    for _ in range(8 if count else 0):
        shares = defaultdict(list)
        for point in points:
            shares[min(spots, key=_distance_to(point))].append(point)
        spots = [mean(shares[spot] or [spot]) for spot in spots]
    return tuple(sorted(spots, key=lambda spot: (spot[1] // 14, spot[0])))


def widest_gap(seed: int, taken: Sequence[Point]) -> Point:
    """The point of land that is furthest from every spot."""
    points = (point_of(cell) for cell in _land(seed)[0][::7])
    return max(points, key=lambda point: min((dist(point, spot) for spot in taken), default=0))


@lru_cache(maxsize=16)
def _land(seed: int) -> tuple[list[Cell], list[Cell]]:
    """The mainland's cells, and those of the islets off its coast."""

    def height(cell: Cell) -> float:
        x, y = point_of(cell)
        across, down = abs(x - 50) / 50, abs(y - 50) / 50
        hills = sum(noise(seed, x / size, y / size + size) * size for size in (22, 12, 6, 3)) / 20
        squares = across * across, down * down
        shore = squares[0] * squares[0] + squares[1] * squares[1]  # A square with round corners, to fill the sheet.
        return hills - 0.25 * sum(squares) - 0.8 * shore - 20 * max(0, across - 0.9, down - 0.9)

    dry = set(sorted(CELLS, key=height, reverse=True)[: int(len(CELLS) * LAND_SHARE)])
    mainland = max(pieces(dry), key=len)
    return sorted(mainland), sorted(dry.difference(mainland))


def _claim(seed: int, land: Sequence[Cell], spots: Sequence[Point]) -> dict[Cell, int]:
    """Regions grow outwards from their spots, more slowly over rough ground, which bends their borders."""
    free = {cell: point_of(cell) for cell in land}
    owners: dict[Cell, int] = {}
    front: list[tuple[float, Cell]] = []
    for number, spot in enumerate(spots):
        start = min((dist(point, spot), cell) for cell, point in free.items())[1]
        del free[start]
        owners[start] = number
        heappush(front, (0, start))
    while front:
        cost, cell = heappop(front)
        for other in beside(cell):
            if point := free.pop(other, None):
                owners[other] = owners[cell]
                heappush(front, (cost + 0.5 + noise(seed + 1, point[0] / 5, point[1] / 5), other))
    return owners


def _distance_to(point: Point) -> Callable[[Point], float]:
    return lambda other: dist(point, other)
