"""The kinds of card in a catalogue. Each refuses figures that cannot go together, naming the field."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from rules_core.titan_legions.figures import (
    Count,
    DamageTable,
    Detachment,
    Faction,
    Mission,
    Name,
    Positive,
    Profile,
    Weapon,
)

Source: TypeAlias = Literal["rulebook", "community", "house"]
Kind: TypeAlias = Literal["company", "support", "special"]
Colour: TypeAlias = Literal["red", "blue", "dark-blue", "purple", "green", "orange", "black"]
MountKind: TypeAlias = Literal["arm", "carapace", "shoulder", "head", "banner", "belly", "tail", "wing"]
Points: TypeAlias = Annotated[int, Meta(ge=0, le=100_000)]
Names: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=20)]
Aliases: TypeAlias = Annotated[Names, Meta(title="Other names")]
MAIN_MOUNTS: tuple[MountKind, ...] = ("arm", "carapace", "shoulder")


class Mount(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: Annotated[
        str, Meta(pattern="^[a-z0-9]+(-[a-z0-9]+)*$", max_length=40, title="Key", description="Such as left.")
    ]
    kind: MountKind = "arm"
    fixed: Annotated[str, Meta(title="Fixed weapon", description="Empty if the player picks one.")] = ""
    dice: Annotated[Count, Meta(description="Its attack dice, where the datacard counts the guns.")] = 0
    optional: Annotated[bool, Meta(description="It is usually left empty.")] = False


class WeaponCard(Weapon, frozen=True, kw_only=True, forbid_unknown_fields=True):
    points: Annotated[Points, Meta(description="Paid only on cards that price their weapons.")] = 0
    fits: Annotated[tuple[Faction, ...], Meta(title="Picked by", description="None, if it is only ever fixed.")] = ()
    mounts: tuple[MountKind, ...] = MAIN_MOUNTS
    fills: Annotated[Positive, Meta(title="Mounts filled")] = 1
    most: Annotated[Positive | None, Meta(title="Most on one model")] = None
    only_for: Annotated[Names, Meta(description="Datacards.")] = ()
    not_for: Annotated[Names, Meta(description="Datacards.")] = ()
    source: Source = "house"  # Of every figure that `sources` does not list.
    sources: dict[str, Source] = {}
    doubts: dict[str, str] = {}  # By figure: why it should be checked against a card.
    retired: bool = False

    def __post_init__(self) -> None:
        if len(self.shots) > 1:
            _each_once("shots", (shot.name for shot in self.shots))
        needed = {"annihilator": 2, "cluster-buster": 2}.get(self.special, 0)
        if len(self.shots) < needed:
            raise ValueError(f"`shots` needs {needed} lines for the rule {self.special}")
        if any(shot.range is not None and shot.min_range > shot.range for shot in self.shots):
            raise ValueError("`min_range` is beyond `range`")


class Datacard(Profile, frozen=True, kw_only=True, forbid_unknown_fields=True):
    use_chart: Annotated[bool, Meta(title="Roll on its location chart", description="If it has no template.")] = False
    mounts: Annotated[tuple[Mount, ...], Meta(max_length=20)] = ()
    tables: Annotated[tuple[DamageTable, ...], Meta(title="Damage tables", max_length=20)] = ()
    fire_table: Annotated[DamageTable | None, Meta(title="Fire Table")] = None
    source: Source = "house"
    sources: dict[str, Source] = {}
    doubts: dict[str, str] = {}
    retired: bool = False

    def __post_init__(self) -> None:
        _each_once("mounts", (mount.id for mount in self.mounts))
        _each_once("locations", (location.name for location in self.locations))
        _each_once("grids", (grid.facing for grid in self.grids))
        _each_once("tables", (table.name.lower() for table in self.tables))
        places = {"", *(location.name for location in self.locations)}
        for grid in self.grids:
            squares = [square for row in grid.squares for square in row]
            _all_known("grids", squares, places, "locations")
            if not any(squares):
                raise ValueError(f"`grids` has no location on its {grid.facing} template")
        tables = {"", *(table.name.lower() for table in self.tables)}
        _all_known("locations", (location.table.lower() for location in self.locations), tables, "tables")
        for table in filter(None, (*self.tables, self.fire_table)):
            field = "fire_table" if table is self.fire_table else "tables"
            _each_once(field, (f"{table.name} roll {row.roll}" for row in table.rows))
            _all_known(field, (row.then for row in table.rows), places, "locations")
        if self.most_shields and self.protection not in ("void-shields", "power-fields"):
            raise ValueError("`shields` needs a `protection` of void-shields or power-fields")
        if self.plasma and self.krew:
            raise ValueError("`plasma` and `krew` cannot both be given")
        if self.krew:
            _each_once("krew", (section.name for section in self.krew.sections))


class OtherStands(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    datacard: Name
    models: Positive


class ArmyCard(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    aliases: Aliases = ()
    kind: Kind
    or_kind: Annotated[Literal["support", "special"] | None, Meta(title="May also be taken as")] = None
    colours: Annotated[tuple[Colour, ...], Meta(description="Two for a split card; none to go with any.")] = ()
    points: Points
    vp: Annotated[int, Meta(ge=0, le=1000, title="Victory points", description="Several Titans share them.")]
    plus_weapons: Annotated[bool, Meta(title="Weapons cost extra", description="And add 1 VP a full 100.")] = False
    datacards: Annotated[Names, Meta(min_length=1, description="One for each Titan, or the one of a formation.")]
    models: Annotated[Positive, Meta(description="Of a formation without detachments.")] = 1
    detachments: Annotated[tuple[Detachment, ...], Meta(max_length=20)] = ()
    other_stands: Annotated[
        tuple[OtherStands, ...], Meta(max_length=10, description="Those of its models that have another datacard.")
    ] = ()
    break_point: Positive = 1
    morale: Annotated[Annotated[int, Meta(ge=1, le=6)] | None, Meta(description="Empty if it never tests.")] = None
    merges: Annotated[bool, Meta(title="Adds its break point and VP to its company")] = False
    draws_mission: Annotated[bool, Meta(title="Draws a mission card")] = False
    own_share: Annotated[Count, Meta(description="Per cent of the army's points that should share its colour.")] = 0
    source: Source = "house"
    sources: dict[str, Source] = {}
    doubts: dict[str, str] = {}
    retired: bool = False

    def __post_init__(self) -> None:
        _each_once("detachments", (detachment.name for detachment in self.detachments))
        _each_once("other_stands", (others.datacard for others in self.other_stands))
        if sum(others.models for others in self.other_stands) >= self.strength:
            raise ValueError(f"`other_stands` must come to fewer than its `models` ({self.strength})")
        if self.break_point > self.strength:
            raise ValueError(f"`break_point` is {self.break_point}, more than its `models` ({self.strength})")

    @property
    def strength(self) -> int:
        return sum(detachment.models for detachment in self.detachments) or self.models

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return (self.kind, self.or_kind) if self.or_kind and self.kind != "company" else (self.kind,)


class MissionCard(Mission, frozen=True, kw_only=True, forbid_unknown_fields=True):
    source: Source = "house"
    retired: bool = False


class AllyList(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """An army of the game, by its colour, and those that it may take as allies."""

    name: Name
    colour: Colour
    allies: Annotated[tuple[Colour, ...] | None, Meta(description="Their colours. Unchecked until entered.")] = None
    source: Source = "house"
    sources: dict[str, Source] = {}
    doubts: dict[str, str] = {}
    retired: bool = False


def _each_once(field: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"`{field}` has “{name}” more than once")


def _all_known(field: str, names: Iterable[str], known: set[str], among: str) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"`{field}` names “{name}”, which is not among its `{among}`")
