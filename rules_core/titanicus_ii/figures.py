"""The game's cards, and the figures that one Titan takes into battle."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from rules_core.names import name_key

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=200)]
Words: TypeAlias = Annotated[str, Meta(max_length=500)]
Size: TypeAlias = Literal["scout", "battle", "emperor"]
Facing: TypeAlias = Literal["front", "side", "rear"]
Location: TypeAlias = Literal["generators", "weapon", "legs", "head", "reactor"]
Result: TypeAlias = Literal["none", "damaged", "wrecked", "fell", "meltdown", "blown-up", "crew-killed"]
Source: TypeAlias = Literal["house", "rulebook", "community"]
Arc: TypeAlias = Literal[
    "all round", "ahead", "forward", "left ahead", "right ahead", "left full", "right full", "rear", "rear full"
]
_CM = {"printed": "{}cm"}


class _Card(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class _Listed(_Card, frozen=True, kw_only=True):
    name: Name
    source: Source  # Of every figure that `sources` does not list.
    sources: dict[str, Source] = {}
    retired: bool = False


class Weapon(_Listed, frozen=True, kw_only=True):
    points: Annotated[int, Meta(ge=0, le=9999, description="Added to its Titan’s.")] = 0
    range: Annotated[int, Meta(ge=0, le=999, description="In cm; 0 for a close combat weapon.", extra=_CM)]
    shots: Annotated[int, Meta(ge=1, le=30, title="Rate of Fire", description="Or attacks, in close combat.")]
    strength: Annotated[int, Meta(ge=0, le=30)]
    accuracy: Annotated[int, Meta(ge=-6, le=6)] = 0
    swiftness: Annotated[int, Meta(ge=0, le=20, description="In close combat, the highest strikes first.")] = 0
    sizes: Annotated[tuple[Size, ...], Meta(title="Carried by", description="Empty for every Titan.")] = ()

    @property
    def profile(self) -> str:
        """The card in a line."""
        return " · ".join(f"{label} {value}" for label, value in weapon_figures(self))

    def fits(self, size: Size) -> bool:
        return not self.sizes or size in self.sizes


class Mount(_Card, frozen=True, kw_only=True):
    name: Annotated[str, Meta(pattern=r"^[a-z][a-z0-9 -]{0,39}$", description="In lower case, such as left.")]
    arc: Arc = "forward"
    weapon: Annotated[Words, Meta(description="What it carries unless a force says otherwise.")] = ""


class LocationRow(_Card, frozen=True, kw_only=True):
    roll: Annotated[int, Meta(ge=0, le=7, description="A roll with no row uses the nearest.")]
    location: Location
    armour: Annotated[int, Meta(ge=0, le=30)]
    mount: Annotated[Words, Meta(description="Which weapon; empty to ask.")] = ""


class ChartRow(_Card, frozen=True, kw_only=True):
    location: Location
    score: Annotated[int, Meta(ge=1, le=40, description="The lowest damage score that gives this result.")]
    result: Annotated[Result, Meta(description="Damaged can be repaired; wrecked cannot; the rest end the Titan.")]
    text: Annotated[Words, Meta(description="Anything else that the players must apply.")] = ""


class Chart(_Listed, frozen=True, kw_only=True):
    rows: tuple[ChartRow, ...] = ()

    def __post_init__(self) -> None:
        refuse_repeats("rows", (f"{row.location} {row.score}" for row in self.rows))


class Profile(_Listed, frozen=True, kw_only=True):
    points: Annotated[int, Meta(ge=0, le=99999)]
    size: Annotated[Size, Meta(title="Class")]
    speed: Annotated[int, Meta(ge=0, le=200, description="In cm.", extra=_CM)]
    man: Annotated[int, Meta(ge=0, le=8, title="Manoeuvre")]
    gunnery: Annotated[int, Meta(ge=2, le=6)]
    ccs: Annotated[int, Meta(ge=2, le=6, title="Close Combat Skill")]
    shields: Annotated[int, Meta(ge=0, le=24, title="Void shields")]
    repair_dice: Annotated[int, Meta(ge=0, le=24)]
    strength: Annotated[int, Meta(ge=0, le=30, title="Strength of improvised attacks")]
    vp: Annotated[int, Meta(ge=0, le=999, title="Victory points", description="For its loss: a house rule.")] = 0
    experience: Annotated[int, Meta(ge=0, le=999, description="For its killer, if it has no victory points.")] = 0
    mounts: Annotated[tuple[Mount, ...], Meta(max_length=12)] = ()
    front: Annotated[tuple[LocationRow, ...], Meta(title="Front locations")] = ()
    side: Annotated[tuple[LocationRow, ...], Meta(title="Side locations")] = ()
    rear: Annotated[tuple[LocationRow, ...], Meta(title="Rear locations")] = ()
    chart: Annotated[Words, Meta(title="Damage chart", description="Its name; empty to ask for each result.")] = ""

    def __post_init__(self) -> None:
        mounts = [mount.name for mount in self.mounts]
        refuse_repeats("mounts", mounts)
        for facing, rows in self.tables.items():
            refuse_repeats(facing, (f"roll {row.roll}" for row in rows))
            if stray := next((row.mount for row in rows if row.mount and row.mount not in mounts), None):
                raise ValueError(f"`{facing}` names the mount “{stray}”, which is not among its `mounts`")

    @property
    def tables(self) -> dict[Facing, tuple[LocationRow, ...]]:
        return {"front": self.front, "side": self.side, "rear": self.rear}


class Figures(Struct, frozen=True, kw_only=True):
    profile: Profile
    weapons: dict[str, Weapon]  # By mount.
    chart: tuple[ChartRow, ...] = ()


def refuse_repeats(field: str, names: Iterable[str]) -> None:
    written = list(names)
    times = Counter(map(name_key, written))
    if repeated := next((name for name in written if times[name_key(name)] > 1), None):
        raise ValueError(f"`{field}` has “{repeated}” more than once")


def weapon_figures(weapon: Weapon) -> tuple[tuple[str, str], ...]:
    if weapon.range:
        reach = (("Range", f"{weapon.range}cm"), ("RoF", str(weapon.shots)))
    else:
        reach = (("Swiftness", str(weapon.swiftness)), ("Attacks", str(weapon.shots)))
    return (*reach, ("Strength", str(weapon.strength)), ("Accuracy", f"{weapon.accuracy:+}"))
