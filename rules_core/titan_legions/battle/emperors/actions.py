"""The entries that only an Emperor Titan or a Mega-Gargant makes."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from rules_core.battle.entries import Entry

Level: TypeAlias = Literal["off", "green", "red"]
Few: TypeAlias = Annotated[int, Meta(ge=0, le=100)]


class GeneratePlasma(Entry, frozen=True, kw_only=True, tag="plasma"):
    unit: str


class Allocate(Entry, frozen=True, kw_only=True, tag="allocate"):
    """A power location that is left out keeps what it has this turn."""

    unit: str
    engines: Level | None = None
    fire_control: Level | None = None
    shields: Level | None = None
    hellstorm: Level | None = None
    green_chambers: Few | None = None
    red_chambers: Few | None = None


class RevealDatacard(Entry, frozen=True, kw_only=True, tag="reveal-datacard"):
    """Puts a unit's secret plasma or speed orders in force."""

    unit: str


class DrawKrew(Entry, frozen=True, kw_only=True, tag="krew"):
    unit: str


class PostKrew(Entry, frozen=True, kw_only=True, tag="krew-box"):
    """Puts a stand in a box, or empties it. A stand that comes from another box changes places."""

    unit: str
    box: str
    stand: Literal["kaptin", "nobz", "boyz", "riggers", "empty"] = "empty"
    swap: str | None = None


class Speed(Entry, frozen=True, kw_only=True, tag="speed"):
    unit: str
    speed: Literal["stop", "battle-speed", "full-speed", "backward"]
    course: Literal["ahead", "port", "starboard"] = "ahead"


class Shout(Entry, frozen=True, kw_only=True, tag="shout"):
    unit: str
    counter: Literal["waaagh", "let-em-ave-it", "full-speed"]


class DamageControl(Entry, frozen=True, kw_only=True, tag="riggers"):
    """How many squads do each job."""

    unit: str
    repairing: Few = 0
    riggers_on_fires: Few = 0
    boyz_on_fires: Few = 0
