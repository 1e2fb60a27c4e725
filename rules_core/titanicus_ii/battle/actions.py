"""The entries that this game adds to the shared ones."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from rules_core.battle.entries import Entry
from rules_core.titanicus_ii.figures import Facing

Aim: TypeAlias = Literal["high", "low"]
Centimetres: TypeAlias = Annotated[float, Meta(ge=0, le=9999)]
Sight: TypeAlias = Literal["clear", "cover", "legs-hidden", "legs-only", "none"]


class FirstPlayer(Entry, frozen=True, kw_only=True, tag="first-player"):
    side: str


class Move(Entry, frozen=True, kw_only=True, tag="move"):
    unit: str
    distance: Centimetres
    turns: Annotated[int, Meta(ge=0, le=99)] = 0  # Of 45 degrees.
    overcharge: bool = False


class Contact(Entry, frozen=True, kw_only=True, tag="contact"):
    """Enemies that touch are in close combat; friends may pool their shields."""

    unit: str
    target: str
    apart: bool = False


class Aimed(Entry, frozen=True, kw_only=True):
    unit: str
    weapon: str
    in_arc: bool = True
    sight: Sight = "clear"


class Declare(Aimed, frozen=True, kw_only=True, tag="declare"):
    target: str
    aim: Aim


class Attack(Aimed, frozen=True, kw_only=True, tag="attack"):
    target: str | None = None  # These two are as declared, if left out.
    aim: Aim | None = None
    range: Centimetres | Literal["within", "close", "short", "long", "beyond"] = "within"
    arc: Facing = "front"
    cover: Annotated[int, Meta(ge=0, le=100)] = 0  # Per cent of the target that is hidden.
    moved: Centimetres | None = None  # These two are as the turn's moves were logged, if left out.
    target_moved: Centimetres | None = None


class Support(Entry, frozen=True, kw_only=True, tag="support"):
    """Fire from a detachment that is no Titan."""

    target: str
    shots: Annotated[int, Meta(ge=1, le=30)]
    strength: Annotated[int, Meta(ge=0, le=30)]
    aim: Aim = "high"
    arc: Facing = "front"
    sight: Sight = "clear"
    target_moved: Centimetres | None = None


class Fight(Entry, frozen=True, kw_only=True, tag="fight"):
    unit: str
    target: str
    charged: bool = False  # It is `unit` that charged.
    arc: Facing = "front"  # The side of `target` that is struck,
    own_arc: Facing = "front"  # and that of `unit`.


class Repair(Entry, frozen=True, kw_only=True, tag="repair"):
    unit: str
