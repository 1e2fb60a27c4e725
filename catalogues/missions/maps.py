"""A deployment as the shapes, measurements and words of a small map."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from rules_core.missions.deployment import LAYOUTS, Deployment, Point, Zone

LONG_SIDE = 240  # Of the table, in the drawing's units. Its lettering is sized to suit.
_SHORTEST_SIDE = 60
_LETTER = 8  # The width of one, at most.
_DIGIT = 6


@dataclass(frozen=True)
class DrawnZone:
    points: str
    seat: str  # Red, blue or nobody.
    label: str
    at: Point
    upright: bool  # Its label is turned, to run along a narrow zone.


@dataclass(frozen=True)
class DrawnMarker:
    at: Point
    number: int


@dataclass(frozen=True)
class Span:
    """One stretch of the ruler along an edge."""

    start: int
    end: int
    label: str

    @property
    def middle(self) -> int:
        return (self.start + self.end) // 2


@dataclass(frozen=True)
class DrawnMap:
    width: int
    depth: int
    size: str
    zones: list[DrawnZone]
    markers: list[DrawnMarker]
    across: list[Span]
    down: list[Span]
    key: list[str]  # The names that the drawing has no room for.
    description: str


def draw_map(table: Deployment, names: Mapping[str, str]) -> DrawnMap:
    """`names` are those of the sides, by what the card calls them."""
    longest = max(table.width, table.depth)
    width, depth = (max(_SHORTEST_SIDE, LONG_SIDE * side // longest) for side in (table.width, table.depth))
    unit = "″" if table.unit == "in" else "cm"
    zones, markers = table.all_zones(), table.all_markers()
    places = [*(corner for zone in zones for corner in zone.corners), *(marker.at for marker in markers)]

    def scaled(point: Point) -> Point:
        return round(point[0] * width / table.width), round(point[1] * depth / table.depth)

    size = f"{table.width}{unit} by {table.depth}{unit}"
    drawn = [_drawn_zone(zone, [scaled(corner) for corner in zone.corners], names) for zone in zones]
    shortened = (_title(zone, names) for zone, each in zip(zones, drawn, strict=True) if each.label.endswith("…"))
    named = (f"{n}: {marker.label}" for n, marker in enumerate(markers, start=1) if marker.label not in ("", str(n)))
    return DrawnMap(
        width=width,
        depth=depth,
        size=size,
        zones=drawn,
        markers=[DrawnMarker(scaled(marker.at), number) for number, marker in enumerate(markers, start=1)],
        across=_ruler((x for x, _ in places), table.width, width, unit),
        down=_ruler((y for _, y in places), table.depth, depth, unit),
        key=[*dict.fromkeys(shortened), *named],
        description=" ".join(_sentences(table, names, size, unit)),
    )


def _title(zone: Zone, names: Mapping[str, str]) -> str:
    side = zone.side and (names.get(zone.side) or zone.side.capitalize())
    return ": ".join(filter(None, (side, zone.label)))


def _drawn_zone(zone: Zone, corners: list[Point], names: Mapping[str, str]) -> DrawnZone:
    xs, ys = zip(*corners, strict=True)
    wide, deep = max(xs) - min(xs), max(ys) - min(ys)
    upright = deep > 2 * wide
    room = max(4, (deep if upright else wide) // _LETTER * (3 if len(corners) == 4 else 2) // 3)
    title = _title(zone, names)
    return DrawnZone(
        points=" ".join(f"{x},{y}" for x, y in corners),
        seat=zone.side if zone.side in ("red", "blue") else "nobody",
        label=title if len(title) <= room else f"{title[: room - 1]}…",
        at=(sum(xs) // len(xs), sum(ys) // len(ys)),
        upright=upright,
    )


def _ruler(stops: Iterable[int], length: int, drawn: int, unit: str) -> list[Span]:
    """It is cut wherever a corner or a marker lies, so that each can be measured from an edge."""
    spans = []
    for near, far in pairwise(sorted({0, *stops, length})):
        start, end = round(near * drawn / length), round(far * drawn / length)
        label = f"{far - near}{unit if unit == '″' else ''}"
        spans.append(Span(start, end, label if end - start >= _DIGIT * len(label) else ""))
    return spans


def _sentences(table: Deployment, names: Mapping[str, str], size: str, unit: str) -> Iterator[str]:
    def place(point: Point) -> str:
        return f"{point[0]}{unit} across and {point[1]}{unit} down"

    yield f"Map of a table {size}, measured from its top left corner."
    if table.layout:
        yield f"{LAYOUTS[table.layout].label}."
    for zone in table.all_zones():
        xs, ys = (sorted(set(each)) for each in zip(*zone.corners, strict=True))
        if len(zone.corners) == 4 and len(xs) == len(ys) == 2:
            where = f"from {xs[0]} to {xs[1]}{unit} across, and from {ys[0]} to {ys[1]}{unit} down"
        else:
            where = f"corners at {'; '.join(map(place, zone.corners))}"
        yield f"{_title(zone, names) or 'A'} zone: {where}."
    for number, marker in enumerate(table.all_markers(), start=1):
        yield f"Marker {marker.label or number}: {place(marker.at)}."
