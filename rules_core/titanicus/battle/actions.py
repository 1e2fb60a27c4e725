"""The entries that this game adds to the shared ones."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, field

from rules_core.battle.entries import Entry

Arc: TypeAlias = Literal["front", "side", "rear"]
Range: TypeAlias = Literal["close", "short", "long", "beyond", "wasted"]
Cover: TypeAlias = Literal[0, 25, 50, 100]  # Per cent of the target that is hidden.
Inches: TypeAlias = Annotated[float, Meta(ge=0, le=999)]


class FirstPlayer(Entry, frozen=True, kw_only=True, tag="first-player"):
    side: str | None = None  # None rolls off for it.


class Activate(Entry, frozen=True, kw_only=True, tag="activate"):
    unit: str


class Pass(Entry, frozen=True, kw_only=True, tag="pass"):
    side: str


class Command(Entry, frozen=True, kw_only=True, tag="command"):
    unit: str
    modifier: Annotated[int, Meta(ge=-20, le=20)] = 0


class Restart(Entry, frozen=True, kw_only=True, tag="restart"):
    unit: str


class Push(Entry, frozen=True, kw_only=True, tag="push"):
    unit: str


class Move(Entry, frozen=True, kw_only=True, tag="move"):
    unit: str
    ahead: Inches = 0
    aside: Inches = 0  # Outside the front arc.
    turns: Annotated[int, Meta(ge=0, le=99)] = 0
    options: tuple[Literal["power-to-locomotors", "power-to-stabilisers"], ...] = ()


class Collision(Entry, frozen=True, kw_only=True, tag="collision"):
    unit: str
    other: str | None = field(default=None, name="with")  # None is Blocking terrain.


class Repair(Entry, frozen=True, kw_only=True, tag="repair"):
    unit: str
    spend: tuple[str, ...] | None = None  # None asks, once the dice are known.


class Attack(Entry, frozen=True, kw_only=True, tag="attack"):
    unit: str
    weapon: str
    target: str
    range: Range | None = None  # Melee and Firestorm weapons need none.
    arc: Arc = "front"
    cover: Cover = 0
    other_cover: Cover | None = None  # From a Paired weapon's second gun, if it differs.
    too_close: bool = False  # The target is within the attacker's Scale in inches.
    aim: str | None = None
    options: tuple[str, ...] = ()


class Hit(Entry, frozen=True, kw_only=True, tag="hits"):
    """Hits from something that has no weapon card."""

    unit: str
    strength: Annotated[int, Meta(ge=1, le=30)]
    count: Annotated[int, Meta(ge=1, le=50)] = 1
    location: str | None = None
    arc: Arc = "front"
    bypass: bool = False
    by: str | None = None


class Catastrophe(Entry, frozen=True, kw_only=True, tag="catastrophe"):
    unit: str
    by: str | None = None
