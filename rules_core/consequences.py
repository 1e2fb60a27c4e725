"""What a correction, a ruling or an undo would change in a campaign, as the pages show it before it is saved."""

from typing import Literal, TypeAlias

from msgspec import Struct

Part: TypeAlias = Literal["results", "standings", "crews", "armoury", "territories"]


class ChangedFigure(Struct, frozen=True):
    part: Part
    what: str
    was: int | str
    now: int | str


class Consequences(Struct, frozen=True):
    """`flags` are the matters that would newly need an organiser's ruling."""

    changes: tuple[ChangedFigure, ...]
    flags: tuple[str, ...]
