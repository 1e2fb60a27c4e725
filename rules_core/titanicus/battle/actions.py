"""The entries that this game adds to the shared ones."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, field

from rules_core.battle.entries import Entry

Arc: TypeAlias = Literal["front", "side", "rear"]
Range: TypeAlias = Literal["close", "short", "long", "beyond", "wasted"]
Cover: TypeAlias = Literal[0, 25, 50, 100]  # Per cent of the target that is hidden.
Inches: TypeAlias = Annotated[float, Meta(ge=0, le=999)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=99)]


class FirstPlayer(Entry, frozen=True, kw_only=True, tag="first-player"):
    side: str | None = None  # None rolls off for it.


class Activate(Entry, frozen=True, kw_only=True, tag="activate"):
    unit: str


class Pass(Entry, frozen=True, kw_only=True, tag="pass"):
    side: str


class Command(Entry, frozen=True, kw_only=True, tag="command"):
    unit: str
    modifier: Annotated[int, Meta(ge=-20, le=20)] = 0


class Order(Entry, frozen=True, kw_only=True, tag="order"):
    unit: str
    order: str
    others: tuple[str, ...] = field(default=(), name="with")  # Squadron mates who share the check.
    spend: tuple[str, ...] | None = None  # Of Emergency Repairs.
    issued: bool = False  # The check was passed at the table, and its die is not logged.


class Squadron(Entry, frozen=True, kw_only=True, tag="squadron"):
    units: tuple[str, ...]


class Terrain(Entry, frozen=True, kw_only=True, tag="terrain"):
    unit: str
    kind: Literal["dangerous", "deadly", "blocking"] = "dangerous"
    inches: Inches = 0  # Of Dangerous terrain crossed.


class Restart(Entry, frozen=True, kw_only=True, tag="restart"):
    unit: str


class Rally(Entry, frozen=True, kw_only=True, tag="rally"):
    unit: str


class Push(Entry, frozen=True, kw_only=True, tag="push"):
    unit: str


class Move(Entry, frozen=True, kw_only=True, tag="move"):
    unit: str
    ahead: Inches = 0
    aside: Inches = 0  # Outside the front arc.
    difficult: Inches = 0  # How many of those inches were in Difficult terrain,
    dangerous: Inches = 0  # and in Dangerous terrain.
    turns: Count = 0
    out_of_formation: bool = False  # A Knight ends over 3" from all its fellows.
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
    charge: Inches = 0  # Moved under Charge orders.
    knights: Count | None = None  # That can use this weapon on the target; None is all that carry it.
    knights_close: Count | None = None  # Those of them within 2"; None goes by `range`.
    merged_with: str | tuple[str, ...] = ()  # The target's squadron mates in base contact with it.
    coordinated: bool = False  # Part of a squadron's Coordinated Strike.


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
