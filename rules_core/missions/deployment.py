"""Where the sides set up and the markers lie, as data from which a page draws a small map.

Places are measured from the table's top left corner: `x` along its width, and `y` down its depth.
"""

from typing import Annotated, Literal, NamedTuple, TypeAlias

from msgspec import Meta, Struct

from rules_core.missions.objectives import SideId

SEATS = ("red", "blue")  # What a card calls the first and the second side of a battle.

Length: TypeAlias = Annotated[int, Meta(ge=1, le=1000)]
Distance: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]
Point: TypeAlias = tuple[Annotated[Distance, Meta(title="Across")], Annotated[Distance, Meta(title="Down")]]
Label: TypeAlias = Annotated[str, Meta(max_length=40)]
LayoutName: TypeAlias = Literal["battle-lines", "halves", "short-edges", "corners", "quarters", "ambush"]
PatternName: TypeAlias = Literal["centre", "spine", "diagonal", "diamond", "cross", "home", "blue-line"]


class Zone(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    corners: Annotated[tuple[Point, ...], Meta(min_length=3, max_length=12, description="In order round its edge.")]
    side: Annotated[SideId | None, Meta(description="Red or blue, if a side deploys in it.")] = None
    label: Label = ""


class Marker(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    at: Point
    label: Label = ""


class Deployment(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A named layout and pattern are fitted to the table. Zones and markers of its own are added to theirs."""

    width: Length = 48
    depth: Length = 48
    unit: Literal["in", "cm"] = "in"
    layout: Annotated[LayoutName | None, Meta(title="Layout of zones")] = None
    pattern: Annotated[PatternName | None, Meta(title="Pattern of markers")] = None
    zones: Annotated[tuple[Zone, ...], Meta(max_length=8, title="Other zones")] = ()
    markers: Annotated[tuple[Marker, ...], Meta(max_length=16, title="Other markers")] = ()
    text: Annotated[str, Meta(max_length=1000, title="How to deploy")] = ""

    def all_zones(self) -> tuple[Zone, ...]:
        outlines = LAYOUTS[self.layout].zones if self.layout else ()
        fitted = (Zone(side=side, corners=tuple(map(self._fitted, outline))) for side, outline in outlines)
        return (*fitted, *self.zones)

    def all_markers(self) -> tuple[Marker, ...]:
        places = PATTERNS[self.pattern].places if self.pattern else ()
        fitted = (Marker(at=self._fitted(place), label=str(number)) for number, place in enumerate(places, start=1))
        return (*fitted, *self.markers)

    def _fitted(self, place: "Twelfths") -> Point:
        return round(self.width * place[0] / 12), round(self.depth * place[1] / 12)


Twelfths: TypeAlias = tuple[int, int]  # Of the table's width and depth.


class Layout(NamedTuple):
    label: str
    zones: tuple[tuple[str, tuple[Twelfths, ...]], ...]


class Pattern(NamedTuple):
    label: str
    places: tuple[Twelfths, ...]


def _box(left: int, top: int, right: int, bottom: int) -> tuple[Twelfths, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _facing(label: str, outline: tuple[Twelfths, ...]) -> Layout:
    """Blue's zone is red's, turned half way round the centre."""
    return Layout(label, (("red", outline), ("blue", tuple((12 - x, 12 - y) for x, y in outline))))


LAYOUTS: dict[LayoutName, Layout] = {
    "battle-lines": _facing("Battle lines", _box(0, 9, 12, 12)),
    "halves": _facing("Table halves", _box(0, 6, 12, 12)),
    "short-edges": _facing("Short edges", _box(0, 0, 2, 12)),
    "corners": _facing("Opposite corners", ((0, 6), (6, 12), (0, 12))),
    "quarters": _facing("Opposite quarters", ((0, 6), (3, 6), (6, 9), (6, 12), (0, 12))),
    "ambush": Layout("Ambush", (("red", _box(0, 0, 2, 12)), ("red", _box(10, 0, 12, 12)), ("blue", _box(5, 2, 7, 10)))),
}
PATTERNS: dict[PatternName, Pattern] = {
    "centre": Pattern("One in the centre", ((6, 6),)),
    "spine": Pattern("Three along the middle", ((2, 6), (6, 6), (10, 6))),
    "diagonal": Pattern("Three on a diagonal", ((3, 3), (6, 6), (9, 9))),
    "diamond": Pattern("Four in a diamond", ((6, 4), (9, 6), (6, 8), (3, 6))),
    "cross": Pattern("Five in a cross", ((3, 4), (9, 4), (6, 6), (3, 8), (9, 8))),
    "home": Pattern("Two before each line", ((3, 3), (9, 3), (3, 9), (9, 9))),
    "blue-line": Pattern("Three before blue’s line", ((2, 4), (6, 4), (10, 4))),
}
