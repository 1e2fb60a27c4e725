"""The kinds of entry in a catalogue. Entries refer to each other by exact name."""

from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from rules_core.titanicus.figures import Ability, Heat, Location, Trait, Weapon

Source: TypeAlias = Literal["rulebook", "community", "house"]
Allegiance: TypeAlias = Literal["loyalist", "traitor", "blackshield"]
WargearGroup: TypeAlias = Literal["wargear", "ancillary", "base-mutation", "mutation"]
CRUSADE = "Crusade"  # As the `legio` of a card: open to a custom Legio that has picked it.
ALLEGIANCES: tuple[Allegiance, ...] = get_args(Allegiance)


class Entry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    aliases: tuple[str, ...] = ()
    roster_ids: tuple[str, ...] = ()  # Its ids in the community's BattleScribe data.
    source: Source  # Of every figure that `sources` does not list.
    sources: dict[str, Source] = {}
    doubts: dict[str, str] = {}  # By figure: why it should be checked against a card.
    retired: bool = False  # Offered no more, though a force that holds it still prices.


class Mount(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    label: str
    rack: str  # It takes the weapons that list this rack.
    fixed: str = ""  # The weapon that it always carries, which a force need not list.
    aliases: tuple[str, ...] = ()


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
    auxiliary: bool = False  # As a reinforcement, it counts against the limit of one for each maniple.
    mutations: int = 0  # The most additional ones; with 0 it cannot be corrupted.
    ancillary: bool = False  # It takes one ancillary system.
    allegiance: Allegiance | None = None  # The only side that may field it.
    independent: bool = False  # It has no Legio and joins no maniple.
    weapon_points: dict[str, int] = {}  # By weapon, where this class pays another price.


class Legend(Entry, frozen=True, kw_only=True):
    """A named Titan on a standard chassis. It counts as that class, and pays for its weapons as usual."""

    chassis: str
    points: int
    legio: str
    allegiance: Allegiance
    weapons: dict[str, str] = {}  # Those that are fixed, by mount.
    command: int | None = None  # These three replace the chassis's.
    ballistic_skill: int | None = None
    weapon_skill: int | None = None
    summary: str = ""


class Omission(Entry, frozen=True, kw_only=True):
    """A class that is known, but cannot be fielded."""

    reason: str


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


class BannerSlots(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The Knight banners in a maniple."""

    fewest: int
    most: int
    families: tuple[str, ...]  # A banner's name must hold one of these words.
    pattern: str = ""  # Every Knight must be of it.


class ManipleType(Entry, frozen=True, kw_only=True):
    title: str
    mandatory: tuple[str, ...]  # A class for each slot.
    optional: tuple[str, ...]
    trait: str
    legio: str = ""  # The only one that may form it.
    summary: str = ""  # Of its trait.
    banners: BannerSlots | None = None


class Swap(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Lets Titans of other classes fill a maniple's slots. An empty list means any."""

    bring: tuple[str, ...]
    replacing: tuple[str, ...] = ()
    slots: tuple[Literal["mandatory", "optional"], ...] = ("mandatory",)
    maniples: tuple[str, ...] = ()
    limit: int | None = None  # In each maniple.
    group: str = ""  # A maniple may use only one of the swaps of a group.


class CommonSwap(Entry, frozen=True, kw_only=True):
    """A swap that is open to every maniple, whatever its Legio."""

    swap: Swap


class Legio(Entry, frozen=True, kw_only=True):
    allegiance: Allegiance  # Its usual side.
    swaps: tuple[Swap, ...] = ()
    seniores: int = 1  # In each maniple.
    max_scale: int | None = None
    summary: str = ""  # How it changes list building.
    abilities: tuple[Ability, ...] = ()  # Its rules in battle.
    extra_mutations: int = 0


class CustomLegio(Legio, frozen=True, kw_only=True):
    """One that a force defines for itself."""

    picks: tuple[str, ...] = ()


class WeaponNeed(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A weapon with one of these traits, or one of these words in its name. With neither, any weapon."""

    traits: tuple[str, ...] = ()
    named: tuple[str, ...] = ()
    value: int = 0  # That the trait must have, such as a Blast's inches.


class Wargear(Entry, frozen=True, kw_only=True):
    """Bought for a Titan or, if it has `upgrades`, for one weapon. A condition left out does not apply."""

    points: int = 0
    points_per_die: int = 0  # Of the weapon that it upgrades.
    points_by_class: dict[str, int] = {}  # In place of `points`.
    points_per_strength: int = 0  # For each two points of that weapon's Strength, rounding up.
    repeat_points: int | None = None  # If set, it costs its weapon's price too, and this much more for each repeat.
    group: WargearGroup = "wargear"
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
    corrupted: bool = False  # Only for a Titan with a base mutation.
    bases: tuple[str, ...] = ()  # It needs one of these base mutations...
    native_to: str = ""  # ...unless the Titan is of this Legio.
    exclusive: bool = False  # Its weapon may have no other upgrade.
    adds_traits: tuple[Trait, ...] = ()  # To the weapon that it upgrades or needs.
    drops_traits: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()  # Wargear that the same Titan may not have.
    per_maniple: int | None = None  # The most Titans that carry it, for each maniple in the force.


class PersonalTrait(Entry, frozen=True, kw_only=True):
    """A Princeps Seniores's. It is free."""

    summary: str = ""
    legio: str = ""
    allegiance: Allegiance | None = None
    corrupted: bool = False


class LegioTrait(Entry, frozen=True, kw_only=True):
    """One that a custom Legio may pick."""

    summary: str = ""
    allegiance: Allegiance | None = None
    swaps: tuple[Swap, ...] = ()


class Stratagem(Entry, frozen=True, kw_only=True):
    cost: int  # In stratagem points; the least, where it varies.
    legio: str = ""
    allegiance: Allegiance | None = None
    repeatable: bool = False
    household: bool = False  # Only for a force with Knights.


class BattleLevel(Entry, frozen=True, kw_only=True):
    from_points: int | None = None  # The lowest Battle Rating; None if only agreement chooses it.
    hand: int | None = None  # The most stratagems.
    stratagem_points: int | None = None  # Before those that the opponent's force gives.
