"""The kinds of entry in a catalogue. Entries refer to each other by exact name."""

from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from rules_core.titanicus.figures import Ability, Heat, Location, Trait, Weapon

Source: TypeAlias = Literal["rulebook", "community", "house"]
Allegiance: TypeAlias = Literal["loyalist", "traitor", "blackshield"]
ALLEGIANCES: tuple[Allegiance, ...] = get_args(Allegiance)


class Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    aliases: tuple[str, ...] = ()
    roster_ids: tuple[str, ...] = ()  # Its ids in the community's BattleScribe data.
    source: Source  # Of every figure that `sources` does not list.
    sources: dict[str, Source] = {}
    doubts: dict[str, str] = {}  # By figure: why it should be checked against a card.


class Mount(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    label: str
    rack: str  # It takes the weapons that list this rack.


class Chassis(Entry, frozen=True, kw_only=True):
    points: int
    scale: int
    command: int
    ballistic_skill: int
    weapon_skill: int
    speed: tuple[int, int]
    manoeuvre: tuple[int, int]
    clades: int
    shields: tuple[int, ...]
    reactor: tuple[Heat, ...]
    head: Location
    body: Location
    legs: Location
    mounts: tuple[Mount, ...]
    abilities: tuple[Ability, ...] = ()


class WeaponCard(Entry, frozen=True, kw_only=True):
    """Cards for different racks may share a name."""

    racks: tuple[str, ...]
    points: int
    legio: str = ""  # The only one that may take it.
    arc: Literal["front", "corridor", "360"] = "front"
    short: int | None = None
    long: int | None = None
    accuracy: tuple[int, int]
    dice: int
    strength: int
    long_strength: int | None = None
    traits: tuple[Trait, ...] = ()
    disabled_on: int
    detonation: tuple[tuple[int, int], ...]
    repair: int

    @property
    def figures(self) -> Weapon:
        return Weapon(**{name: getattr(self, name) for name in Weapon.__struct_fields__})


class ManipleType(Entry, frozen=True, kw_only=True):
    title: str
    mandatory: tuple[str, ...]  # A class for each slot.
    optional: tuple[str, ...]
    trait: str
    legio: str = ""  # The only one that may form it.


class Swap(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Lets Titans of other classes fill a maniple's slots. An empty list means any."""

    bring: tuple[str, ...]
    replacing: tuple[str, ...] = ()
    slots: tuple[Literal["mandatory", "optional"], ...] = ("mandatory",)
    maniples: tuple[str, ...] = ()
    limit: int | None = None  # In each maniple.


class Legio(Entry, frozen=True, kw_only=True):
    allegiance: Allegiance  # Its usual side.
    swaps: tuple[Swap, ...] = ()
    seniores: int = 1  # In each maniple.
    max_scale: int | None = None
    summary: str = ""  # How it changes list building.


class WeaponNeed(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A weapon with one of these traits, or one of these words in its name. With neither, any weapon."""

    traits: tuple[str, ...] = ()
    named: tuple[str, ...] = ()


class Wargear(Entry, frozen=True, kw_only=True):
    """Bought for a Titan or, if it has `upgrades`, for one weapon. A condition left out does not apply."""

    points: int = 0
    points_per_die: int = 0  # Of the weapon that it upgrades.
    points_by_class: dict[str, int] = {}  # In place of `points`.
    summary: str = ""
    upgrades: WeaponNeed | None = None
    needs: WeaponNeed | None = None
    allegiance: Allegiance | None = None
    legio: str = ""
    classes: tuple[str, ...] = ()
    min_scale: int | None = None
    max_scale: int | None = None
    seniores: bool = False
    per_force: tuple[int, int] | None = None  # The fewest and the most Titans that carry it, if any does.
