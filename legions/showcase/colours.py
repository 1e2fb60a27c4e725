"""A legion's colours."""

from typing import Annotated

from msgspec import Meta, Struct

COLOUR = "#[0-9a-fA-F]{6}"
Colour = Annotated[str, Meta(pattern=f"^{COLOUR}$", max_length=7)]


class Colours(Struct, frozen=True, forbid_unknown_fields=True):
    """Each is written as `#rrggbb`."""

    armour: Colour
    panels: Colour
    trim: Colour


SCHEMES = {
    "Cobalt and bone": Colours("#2f5a96", "#ddd6c0", "#dcb562"),
    "Crimson and black": Colours("#9c2222", "#26262b", "#dcb562"),
    "Forest and ivory": Colours("#2c6244", "#e6e0cc", "#c9a04e"),
    "Flame and night": Colours("#d9921e", "#23305c", "#c8ccd2"),
    "Violet and silver": Colours("#58357f", "#b9bec7", "#e3e5e9"),
    "Ash and rust": Colours("#666b72", "#a3481f", "#c79a5b"),
}
DEFAULT_COLOURS = SCHEMES["Cobalt and bone"]
