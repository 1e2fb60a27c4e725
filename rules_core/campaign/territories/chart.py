"""Where the territories lie, on a generated land or the organiser's picture, and which of them are neighbours."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import dist

from msgspec import Struct
from msgspec.structs import replace

from rules_core.campaign.events import Event
from rules_core.campaign.territories import land
from rules_core.campaign.territories.events import MapDrawn, MapPictured, NeighboursSet, TerritoryPlaced
from rules_core.campaign.territories.honeycomb import Point
from rules_core.campaign.territories.map import rekeyed


class Layout(Struct, frozen=True):
    """A picture has no `coast` and no `outlines`."""

    spots: dict[str, Point]
    neighbours: dict[str, list[str]]
    coast: str = ""
    outlines: dict[str, str] = {}


class Chart(Struct, frozen=True):
    """Only what was chosen. `layout` works out the rest, so folding a log needs no geometry."""

    seed: int = 0
    picture: int | None = None  # The number of the event that carries it.
    height: int = 100
    spread: int = 0  # How many spots the land was shared between.
    slots: dict[str, int] = {}  # Which of those each territory has. Adding or removing one then moves no other.
    placed: dict[str, Point] = {}
    joined: dict[frozenset[str], bool] = {}  # The pairs on a picture about which the organiser has had a say.

    def after(self, number: int, event: Event, names: Sequence[str]) -> "Chart":
        match event:
            case MapDrawn(seed):
                return Chart(seed).renamed(names, {})
            case MapPictured():
                return replace(self, picture=number, height=event.height)
            case TerritoryPlaced(territory, x, y):
                return replace(self, placed=self.placed | {territory: (x, y)})
            case NeighboursSet(territory, neighbours):
                pairs = {frozenset((territory, other)): other in neighbours for other in names}
                return replace(self, joined=self.joined | pairs)
        return self

    def renamed(self, names: Sequence[str], renamed: Mapping[str, str]) -> "Chart":
        """For a new list of names. If most of them have no spot yet, the land is shared out afresh."""
        joined = {frozenset(renamed.get(name, name) for name in pair): said for pair, said in self.joined.items()}
        chart = replace(self, slots=rekeyed(self.slots, renamed), placed=rekeyed(self.placed, renamed), joined=joined)
        if 2 * sum(name in chart.slots or name in chart.placed for name in names) >= len(names):
            return chart
        return replace(chart, spread=len(names), slots={name: slot for slot, name in enumerate(names)})

    def spots(self, names: Sequence[str]) -> dict[str, Point]:
        even = land.spread(self.seed, self.spread)
        known = {name: even[slot] for name, slot in self.slots.items()} | self.placed
        spots = {name: known[name] for name in names if name in known}
        for name in names:
            spots[name] = spots.get(name) or land.widest_gap(self.seed, list(spots.values()))
        return {name: spots[name] for name in names}

    def layout(self, names: Sequence[str]) -> Layout:
        spots = self.spots(names)
        if self.picture:
            joined = dict.fromkeys(self._suggested(spots), True) | self.joined
            return Layout(spots, {a: [b for b in names if a != b and joined.get(frozenset((a, b)))] for a in names})
        cut, numbered = land.regions(self.seed, tuple(spots.values())), list(enumerate(names))
        neighbours = {
            name: [other for at, other in numbered if (number, at) in cut.borders] for number, name in numbered
        }
        centres, outlines = dict(zip(names, cut.centres, strict=True)), dict(zip(names, cut.outlines, strict=True))
        return Layout(centres, neighbours, cut.coast, outlines)

    def _suggested(self, spots: Mapping[str, Point]) -> list[frozenset[str]]:
        """Pairs with no other spot in the circle between them (a Gabriel graph), which leaves none cut off."""
        points = {name: (x, y * self.height / 100) for name, (x, y) in spots.items()}

        def is_clear(first: Point, second: Point) -> bool:
            middle, radius = ((first[0] + second[0]) / 2, (first[1] + second[1]) / 2), dist(first, second) / 2
            return all(dist(middle, other) > radius - 0.01 for other in points.values())

        return [frozenset((a, b)) for a, b in combinations(points, 2) if is_clear(points[a], points[b])]
