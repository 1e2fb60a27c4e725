"""What a player declares of an attack. Every step of the attack reads it."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from rules_core.battle.entries import Entry
from rules_core.titan_legions.battle.damage.buildings import Building
from rules_core.titan_legions.figures import Facing, Positive

Cover: TypeAlias = Literal["none", "woods", "rubble", "crater", "building"]
# How many models of each unit. Given only the units, the rules ask how many.
Models: TypeAlias = (
    Annotated[dict[str, Positive], Meta(max_length=50)] | Annotated[tuple[str, ...], Meta(max_length=50)]
)
Reach: TypeAlias = Annotated[float, Meta(ge=0, le=1000)] | Literal["close", "short", "long", "beyond"]


class Attack(Entry, frozen=True, kw_only=True, tag="attack"):
    unit: str
    weapon: str
    target: str | None = None
    shot: str = ""  # The ammunition or range band.
    range: Reach | None = None  # In centimetres. Of the words, only `beyond` matters.
    arc: Facing = "front"
    cover: Cover = "none"
    aim: str = ""
    hidden: tuple[str, ...] = ()
    dice: Positive | None = None  # Those fired at this target, where the weapon splits its fire.
    models: Positive | None = None  # Of a formation, those that fire.
    each: Positive | None = None  # The dice at each model of the target.
    templates: Positive = 1
    covered: Positive = 1  # The target's models under each template.
    also: Models = {}  # Other units' models under it.
    building: Building | None = None
    occupants: Models = {}
    options: tuple[Literal["indirect", "snap", "spread", "observed", "not-nearest", "unseen"], ...] = ()
