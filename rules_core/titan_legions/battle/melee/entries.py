"""The entries of close combat."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from rules_core.battle.entries import Entry

Earlier: TypeAlias = Annotated[int, Meta(ge=0, le=20)]
Caf: TypeAlias = Annotated[int, Meta(ge=-10, le=50)]
Section: TypeAlias = Literal["left-bastion", "right-bastion", "fortress"]


class Engage(Entry, frozen=True, kw_only=True, tag="engage"):
    """`unit` moves into contact."""

    unit: str
    target: str


class Disengage(Entry, frozen=True, kw_only=True, tag="disengage"):
    unit: str


class Fight(Entry, frozen=True, kw_only=True, tag="fight"):
    """One model against one model."""

    unit: str
    target: str
    earlier: Earlier | None = None  # Friends that have fought the target model this turn. None counts them if it can.
    without: tuple[str, ...] = ()  # Weapons of the unit that are kept for shooting,
    target_without: tuple[str, ...] = ()  # and of the target.
    trample: bool = False


class Swing(Entry, frozen=True, kw_only=True, tag="swing"):
    """A close combat weapon used outside a fight: a wrecker's or whip's free attack, or a blow at a building."""

    unit: str
    weapon: str
    target: str | None = None
    models: Annotated[int, Meta(ge=1, le=30)] = 1  # Of the target, within a whip's reach.
    arc: Literal["front", "side", "rear"] = "front"
    aim: str = ""
    building: Literal["ork", "imperial", "reinforced"] | None = None


class Boarding(Entry, frozen=True, kw_only=True, tag="boarding"):
    """One stand of `unit` against one defender of `target`: a passenger, or the krew in a `box`."""

    unit: str
    target: str
    defender: str | None = None
    box: str | None = None
    caf: Caf | None = None  # The krew stand's, from its card.
    section: Section | None = None
    airborne: bool = False  # It has jump packs, or leaves a flyer or skimmer.
    earlier: Earlier = 0  # Boarders that have fought this defender,
    earlier_defenders: Earlier = 0  # and defenders that have fought this boarder.


class Occupy(Entry, frozen=True, kw_only=True, tag="occupy"):
    unit: str
    target: str
    location: str
    leave: bool = False


class KrewHit(Entry, frozen=True, kw_only=True, tag="krew-hit"):
    """A hit on the stand in a Mega-Gargant's box. Without a `box`, any Gargant's Kaptin is killed outright."""

    unit: str
    box: str | None = None
