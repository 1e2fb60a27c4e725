"""How the sides are told apart. Each has a colour and an emblem, by its place in the settings' list."""

from collections.abc import Sequence

from msgspec import Struct

EMBLEMS = "◆▲●■★✚▼✖"  # As many as there can be sides. campaign/sides.css has their colours.


class Banner(Struct, frozen=True):
    side: str
    colour: int  # The CSS class is `side-0`, `side-1`...
    emblem: str


def banners_of(sides: Sequence[str]) -> dict[str, Banner]:
    return {side: Banner(side, place, EMBLEMS[place]) for place, side in enumerate(sides)}
