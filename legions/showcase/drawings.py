"""Draws a class of Titan in a legion's colours. The figures are in `data/drawings.toml`."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal

from django.urls import reverse
from msgspec import Struct
from msgspec.structs import astuple

from legions.showcase.colours import Colours
from rules_core.data_files import shipped_file
from rules_core.names import name_key

STEEL, DARK, GLOW = "#69727f", "#14181e", "#8fe8ff"
KNIGHTS = "knights"  # The id of the one figure that is no Titan.
SHADE = 0.8  # The right half is this bright, as if lit from the left.


class Placing(Struct, frozen=True):
    part: str
    at: tuple[int, int] = (0, 0)
    size: float = 1
    side: Literal["left", "right"] | None = None


class TitanFigure(Struct, frozen=True):
    id: str
    names: tuple[str, ...]
    parts: tuple[Placing, ...]


class Sketchbook(Struct, frozen=True):
    parts: dict[str, str]
    figures: tuple[TitanFigure, ...]


@cache
def sketchbook() -> Sketchbook:
    return shipped_file("legions.showcase", "drawings.toml", Sketchbook)


@lru_cache(maxsize=500)
def figure_for(kind: str) -> TitanFigure:
    """A club's “Lucius-pattern Warhound” is drawn as a Warhound, and a class like no other as a plain engine."""

    def likeness(figure: TitanFigure) -> int:
        return max((len(name) for name in figure.names if name_key(name) in name_key(kind)), default=0)

    return max(sketchbook().figures, key=likeness)


def drawing_address(kind: str, colours: Colours) -> str:
    """It holds all that the drawing depends on, so it says nothing private and a browser may keep it."""
    paints = "-".join(colour.removeprefix("#") for colour in astuple(colours))
    return reverse("legions:drawing", args=[figure_for(kind).id, paints])


def draw(figure: TitanFigure, colours: Colours) -> str:
    body = "".join(group for placing in figure.parts for group in _placed(placing, colours))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-100 0 200 200" stroke-width="1.5" stroke-linejoin="round">'
        f'<ellipse cy="194" rx="76" ry="5" opacity="0.35"/>{body}</svg>'
    )


def _placed(placing: Placing, colours: Colours) -> Iterator[str]:
    paints = {  # The fill and the outline.
        "armour": (colours.armour, colours.trim),
        "panel": (colours.panels, colours.trim),
        "trim": (colours.trim, colours.trim),
        "steel": (STEEL, DARK),
        "dark": (DARK, "none"),
        "glow": (GLOW, DARK),
    }
    strokes = [line.split(" ", 1) for line in sketchbook().parts[placing.part].splitlines()]
    x, y = placing.at
    for side, facing, light in (("right", -1, SHADE), ("left", 1, 1)):
        if placing.side in (None, side):
            yield f'<g transform="scale({facing} 1) translate({x} {y}) scale({placing.size})">'
            for paint, path in strokes:
                fill, outline = paints[paint]
                yield f'<path fill="{_lit(fill, light)}" stroke="{outline}" d="{path}"/>'
            yield "</g>"


def _lit(colour: str, light: float) -> str:
    return "#" + bytes(round(channel * light) for channel in bytes.fromhex(colour[1:])).hex()
