"""What stands for a Titan wherever it is shown: its picture, or else a drawing of its class."""

from msgspec import Struct

from legions.models import Legion
from legions.showcase.colours import DEFAULT_COLOURS, Colours
from legions.showcase.drawings import drawing_address


class Portrait(Struct, frozen=True):
    """`small` is the same image at a size for lists."""

    url: str
    small: str
    drawn: bool


def photograph(address: str) -> Portrait:
    return Portrait(address, f"{address}{'&' if '?' in address else '?'}small", drawn=False)


def drawing(kind: str, colours: Colours) -> Portrait:
    address = drawing_address(kind, colours)
    return Portrait(address, address, drawn=True)


def colours_of(legion: Legion) -> Colours:
    return legion.livery.colours if hasattr(legion, "livery") else DEFAULT_COLOURS
