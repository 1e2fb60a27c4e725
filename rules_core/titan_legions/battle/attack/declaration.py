"""The entries about shooting, and the names of the answers that they may ask for."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from rules_core.battle.entries import Entry
from rules_core.titan_legions.figures import Facing, Modifier, Positive

Building: TypeAlias = Literal["ork", "imperial", "reinforced"]
Cover: TypeAlias = Literal["none", "woods", "rubble", "crater", "building"]
# By unit, or only the units, whose models are then asked for.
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


class Hit(Entry, frozen=True, kw_only=True, tag="hit"):
    """Hits from anything that no card holds."""

    unit: str
    by: str | None = None
    hits: Positive = 1
    modifier: Modifier = 0
    damage: Modifier = 0
    arc: Facing = "front"
    aim: str = ""
    kind: Literal["shot", "template", "psychic", "special"] = "shot"


class Damage(Entry, frozen=True, kw_only=True, tag="damage"):
    unit: str
    location: Annotated[str, Meta(min_length=1, max_length=40)]
    by: str | None = None
    bonus: Modifier = 0


class Psychic(Entry, frozen=True, kw_only=True, tag="psychic"):
    """A power that makes no roll to hit."""

    target: str
    unit: str | None = None


class KustomField(Entry, frozen=True, kw_only=True, tag="kustom-field"):
    unit: str
    off: bool = False


class Harpoon(Entry, frozen=True, kw_only=True, tag="harpoon"):
    unit: str


class Vortex(Entry, frozen=True, kw_only=True, tag="vortex"):
    unit: str  # Whose missile made it.


class FireTable(Entry, frozen=True, kw_only=True, tag="fire-table"):
    unit: str


ACTIONS: tuple[type[Entry], ...] = (Attack, Hit, Damage, Psychic, KustomField, Harpoon, Vortex, FireTable)
QUESTIONS = frozenset(
    (
        *("artillery", "sustained", "barrage", "templates", "scatter", "distance", "covered"),
        *("hit", "hard-shot", "pulses", "dodge", "holo", "flicker", "psychic-save", "penetrate"),
        *("square", "aim-vertical", "aim-horizontal", "location", "armour", "save", "fixed-save", "building-save"),
        *("damage", "result", "shutdown", "fire-table", "fire-result", "overheat", "harpoon", "vortex"),
        *("vortex-hits", "tug", "resist", "gaze", "warp-hole", "beneath", "debris"),
    )
)
