"""The entries of the turn, of morale and of scoring. Shooting, close combat and the largest machines add their own."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from rules_core.battle.entries import Entry, Name, Targets

Models: TypeAlias = Annotated[int, Meta(ge=0, le=100)]


class Terrain(Entry, frozen=True, kw_only=True, tag="terrain"):
    squares: Annotated[int, Meta(ge=1, le=40)] = 6  # Of 2ft a side.


class TableEdge(Entry, frozen=True, kw_only=True, tag="table-edge"):
    pass


class PowerFields(Entry, frozen=True, kw_only=True, tag="power-fields"):
    unit: str


class Order(Entry, frozen=True, kw_only=True, tag="order"):
    unit: str
    order: str


class RevealOrders(Entry, frozen=True, kw_only=True, tag="reveal-orders"):
    side: str


class Initiative(Entry, frozen=True, kw_only=True, tag="initiative"):
    side: str | None = None  # The winner, where the dice are not logged.
    moves: Literal["first", "second"] | None = None


class Move(Entry, frozen=True, kw_only=True, tag="move"):
    unit: str
    distance: Annotated[int, Meta(ge=0, le=1000)] | None = None
    difficult: bool = False
    marsh: Models = 0  # Those that enter or move in one.
    crashed: Models = 0  # Flyers short of their minimum move.


class Embark(Entry, frozen=True, kw_only=True, tag="embark"):
    unit: str
    carrier: str


class Disembark(Entry, frozen=True, kw_only=True, tag="disembark"):
    unit: str


class TroopsHit(Entry, frozen=True, kw_only=True, tag="troops-hit"):
    """The location that these passengers ride in has failed its save."""

    unit: str
    models: Annotated[int, Meta(ge=1, le=100)] = 1
    modifier: Annotated[int, Meta(ge=-12, le=12)] = 0
    by: str | None = None


class Casualties(Entry, frozen=True, kw_only=True, tag="casualties"):
    unit: str
    models: Annotated[int, Meta(ge=1, le=100)] = 1
    by: str | None = None


class Broken(Entry, frozen=True, kw_only=True, tag="broken"):
    """For a log that does not count casualties."""

    unit: str
    by: str | None = None


class Morale(Entry, frozen=True, kw_only=True, tag="morale"):
    unit: str
    detachment: str | None = None  # Left out, each tests in turn.
    idol: bool = False  # Within 25cm of a Gork or Mork head.
    by: str | None = None  # Credited with a rout.


class Rally(Entry, frozen=True, kw_only=True, tag="rally"):
    unit: str
    detachment: str | None = None
    idol: bool = False


class Repair(Entry, frozen=True, kw_only=True, tag="repair"):
    unit: str


class Capture(Entry, frozen=True, kw_only=True, tag="capture"):
    name: Name
    side: str | None = None  # The nearest within 15cm. Left out, it is that of `titans`, or else neither is nearer.
    titans: Targets = ()  # That side's, within 15cm.


class Mission(Entry, frozen=True, kw_only=True, tag="mission"):
    name: Name
    side: str | None = None
    unit: str | None = None  # Left out, nobody gains the experience.
    vp: Annotated[int, Meta(ge=0, le=100)] | None = None  # Left out, the mission card's.
    lost: bool = False


class VictoryCheck(Entry, frozen=True, kw_only=True, tag="victory-check"):
    pass


class AgreedResult(Entry, frozen=True, kw_only=True, tag="agreed-result"):
    winner: str | None = None  # Left out, a draw.
