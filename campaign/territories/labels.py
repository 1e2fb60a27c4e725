"""Fits names to a map of any width. Text keeps its size, so a name that would cover another becomes a number."""

import textwrap
from collections.abc import Mapping
from typing import NamedTuple

from rules_core.campaign.territories.honeycomb import Point

# The widths of map, in pixels, at which map.css shows more names, each with the size of its text there.
STEPS = {290: 11, 440: 12, 580: 12, 700: 13, 900: 13}
_LETTER, _LINE, _DISC = 0.58, 1.1, 1.7  # In ems.


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def covers(self, other: "_Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


class _Pin(NamedTuple):
    disc: _Box
    text: _Box


def lines_of(name: str) -> list[str]:
    width = max(8, len(name) // 2)
    while len(lines := textwrap.wrap(name, width, break_long_words=len(name) > 14 and " " not in name)) > 2:
        width += 1
    return lines or [name]


def anchor_of(spot: Point) -> str:
    """A name near an edge reads inwards from its spot."""
    return "start" if spot[0] < 7 else "end" if spot[0] > 93 else "middle"


def widths_for(spots: Mapping[str, Point], height: int) -> dict[str, int]:
    """The narrowest map on which each name shows. One that is left out is always a number."""
    shown: dict[str, int] = {}
    for width, size in STEPS.items():
        ems = width / size / 100, width / size * height / 10_000
        boxes = {name: _pin(spot, lines_of(name) if name in shown else ["00"], ems) for name, spot in spots.items()}
        fitting = {}
        for name, spot in spots.items():
            own = _pin(spot, lines_of(name), ems)
            if not any(own.text.covers(box) for each, other in boxes.items() if each != name for box in other):
                boxes[name], fitting[name] = own, width
        if 3 * len(fitting) >= 2 * len(spots) or width == max(STEPS):  # A few names among numbers would be clutter.
            shown = fitting | shown
    return shown


def _pin(spot: Point, lines: list[str], ems: tuple[float, float]) -> _Pin:
    x, y, width = spot[0] * ems[0], spot[1] * ems[1], _LETTER * max(map(len, lines))
    left = x - width * {"start": 0, "middle": 0.5, "end": 1}[anchor_of(spot)]
    return _Pin(_Box(x - _DISC / 2, y - _DISC, x + _DISC / 2, y), _Box(left, y, left + width, y + _LINE * len(lines)))
