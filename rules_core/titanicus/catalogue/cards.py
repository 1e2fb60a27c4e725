"""The kinds of card in a catalogue. Cards refer to each other by exact name."""

from typing import Annotated, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

from rules_core.catalogue.cards import figures_from
from rules_core.titanicus.bounds import Accuracy, Count, Inches, Paces, Points, Positive, Score
from rules_core.titanicus.catalogue.plays import Play
from rules_core.titanicus.figures import Ability, Boons, Heat, Location, Trait, Weapon

Source: TypeAlias = Literal["rulebook", "community", "house"]
Allegiance: TypeAlias = Literal["loyalist", "traitor", "blackshield"]
WargearGroup: TypeAlias = Literal["wargear", "ancillary", "base-mutation", "mutation"]
Classes: TypeAlias = Annotated[tuple[str, ...], Meta(max_length=20)]
Detonation: TypeAlias = tuple[Annotated[Positive, Meta(title="Armour total")], Annotated[Count, Meta(title="Strength")]]
CRUSADE = "Crusade"  # As the `legio` of a card: open to a custom Legio that has picked it.
ALLEGIANCES: tuple[Allegiance, ...] = get_args(Allegiance)
_OF_TITANS_ALONE = frozenset(("titan", "shielded", "compromised"))  # Facts that hold of no banner.


class CatalogueCard(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    aliases: Annotated[tuple[str, ...], Meta(title="Other names")] = ()
    roster_ids: Annotated[tuple[str, ...], Meta(title="BattleScribe ids")] = ()  # In the community's data.
    source: Source  # Of every figure that `sources` does not list.
    sources: dict[str, Source] = {}
    doubts: dict[str, str] = {}  # By figure: why it should be checked against a card.
    retired: bool = False  # Offered no more, though a force that holds it still prices.


class Mount(Struct, frozen=True, forbid_unknown_fields=True):
    id: Annotated[str, Meta(min_length=1, title="Key", description="As forces name it, such as left.")]
    label: str
    rack: Annotated[str, Meta(description="It takes the weapons that list this rack.")]
    fixed: Annotated[str, Meta(title="Fixed weapon", description="One that it always carries.")] = ""
    aliases: Annotated[tuple[str, ...], Meta(title="Other names")] = ()


class Chassis(CatalogueCard, frozen=True, kw_only=True):
    points: Annotated[Points, Meta(description="Without weapons.")]
    scale: Positive
    command: Score
    ballistic_skill: Annotated[Score, Meta(title="Ballistic Skill")]
    weapon_skill: Annotated[Score, Meta(title="Weapon Skill")]
    speed: Paces
    manoeuvre: Paces
    clades: Annotated[Count, Meta(title="Servitor Clades")]
    shields: Annotated[
        tuple[Score, ...], Meta(title="Void shields", description="The save at each level, from full down.")
    ]
    reactor: Annotated[tuple[Heat, ...], Meta(min_length=1, title="Plasma reactor", description="Each hole’s colour.")]
    head: Location
    body: Location
    legs: Location
    mounts: Annotated[tuple[Mount, ...], Meta(min_length=1)]
    abilities: tuple[Ability, ...] = ()
    auxiliary: Annotated[bool, Meta(description="As a reinforcement, it is one for each maniple.")] = False
    mutations: Annotated[Count, Meta(description="The most additional ones; with 0 it cannot be corrupted.")] = 0
    ancillary: Annotated[bool, Meta(description="It takes one ancillary system.")] = False
    allegiance: Annotated[Allegiance | None, Meta(description="The only side that may field it.")] = None
    independent: Annotated[bool, Meta(description="It has no Legio and joins no maniple.")] = False
    weapon_points: Annotated[
        dict[str, Points], Meta(description="By weapon, where this class pays another price.")
    ] = {}


class Legend(CatalogueCard, frozen=True, kw_only=True):
    """A named Titan on a standard chassis. It counts as that class, and pays for its weapons and wargear as usual."""

    chassis: str
    points: Points
    legio: str
    allegiance: Allegiance
    weapons: Annotated[dict[str, str], Meta(description="Those that are fixed, by mount.")] = {}
    wargear: Annotated[tuple[str, ...], Meta(description="What it always has, listed or not.")] = ()
    command: Annotated[Score | None, Meta(description="Empty for the chassis’s own.")] = None
    ballistic_skill: Annotated[
        Score | None, Meta(title="Ballistic Skill", description="Empty for the chassis’s own.")
    ] = None
    weapon_skill: Annotated[Score | None, Meta(title="Weapon Skill", description="Empty for the chassis’s own.")] = None
    summary: str = ""
    boons: Boons = ()


class Omission(CatalogueCard, frozen=True, kw_only=True):
    """A class that is known, but cannot be fielded."""

    reason: str


class WeaponCard(CatalogueCard, frozen=True, kw_only=True):
    """Cards for different racks may share a name."""

    racks: Annotated[
        tuple[str, ...], Meta(min_length=1, description="The kinds of mount that take it, such as reaver-arm.")
    ]
    points: Points
    legio: Annotated[str, Meta(description="The only one that may take it.")] = ""
    arc: Literal["front", "corridor", "360"] = "front"
    short: Annotated[Inches | None, Meta(title="Short range", description="In inches; empty for a template.")] = None
    long: Annotated[Inches | None, Meta(title="Long range", description="In inches; empty if it has none.")] = None
    accuracy: Accuracy
    dice: Count
    strength: Annotated[Count, Meta(description="0 if the card gives none.")]
    long_strength: Annotated[Count | None, Meta(title="Strength at Long range", description="If it differs.")] = None
    traits: tuple[Trait, ...] = ()
    disabled_on: Annotated[Positive, Meta(description="The lowest armour total that disables it.")]
    detonation: Annotated[tuple[Detonation, ...], Meta(description="Hits on it once disabled, in rising order.")]
    repair: Annotated[Score, Meta(title="Repair roll")]

    @property
    def figures(self) -> Weapon:
        return figures_from(self, Weapon)


class BannerSlots(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The Knight banners in a maniple."""

    fewest: Count
    most: Count
    families: Annotated[tuple[str, ...], Meta(description="A banner's name must hold one of these words.")]
    pattern: Annotated[str, Meta(description="Every Knight must be of it.")] = ""


class ManipleType(CatalogueCard, frozen=True, kw_only=True):
    title: str
    mandatory: Annotated[Classes, Meta(description="A class for each slot.")]
    optional: Annotated[Classes, Meta(description="A class for each slot.")]
    trait: str
    legio: Annotated[str, Meta(description="The only one that may form it.")] = ""
    summary: str = ""  # Of its trait.
    boons: Boons = ()
    banners: BannerSlots | None = None


class Swap(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Lets Titans of other classes fill a maniple's slots. An empty list means any."""

    bring: Annotated[tuple[str, ...], Meta(title="Classes brought in")]
    replacing: Annotated[tuple[str, ...], Meta(description="Empty for any class.")] = ()
    slots: tuple[Literal["mandatory", "optional"], ...] = ("mandatory",)
    maniples: Annotated[tuple[str, ...], Meta(description="Empty for any maniple.")] = ()
    limit: Annotated[Count | None, Meta(description="In each maniple.")] = None
    group: Annotated[str, Meta(description="A maniple may use only one of the swaps of a group.")] = ""


class CommonSwap(CatalogueCard, frozen=True, kw_only=True):
    """A swap that is open to every maniple, whatever its Legio."""

    swap: Swap


class Legio(CatalogueCard, frozen=True, kw_only=True):
    allegiance: Annotated[Allegiance, Meta(description="Its usual side.")]
    swaps: tuple[Swap, ...] = ()
    seniores: Annotated[Positive, Meta(title="Princeps Seniores", description="In each maniple.")] = 1
    max_scale: Annotated[Positive | None, Meta(title="Largest Scale")] = None
    summary: str = ""  # How it changes list building.
    abilities: tuple[Ability, ...] = ()  # Its rules in battle.
    extra_mutations: Count = 0


class CustomLegio(Legio, frozen=True, kw_only=True):
    """One that a force defines for itself."""

    picks: tuple[str, ...] = ()
    stratagems: tuple[str, ...] = ()  # Among those picks.


class WeaponNeed(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A weapon with one of these traits, or one of these words in its name. With neither, any weapon."""

    traits: tuple[str, ...] = ()
    named: tuple[str, ...] = ()
    value: int = 0  # That the trait must have, such as a Blast's inches.


class Wargear(CatalogueCard, frozen=True, kw_only=True):
    """Bought for a Titan or, if it has `upgrades`, for one weapon. A condition left out does not apply."""

    points: Points = 0
    points_per_die: Annotated[Points, Meta(description="Of the weapon that it upgrades.")] = 0
    points_by_class: Annotated[dict[str, Points], Meta(description="In place of its points.")] = {}
    points_per_strength: Annotated[Points, Meta(description="For each 2 of its weapon’s Strength, rounding up.")] = 0
    repeat_points: Annotated[
        Points | None, Meta(description="If set, it costs its weapon’s price too, and this for each repeat.")
    ] = None
    group: WargearGroup = "wargear"
    summary: str = ""
    boons: Boons = ()
    upgrades: Annotated[WeaponNeed | None, Meta(title="Weapon that it upgrades")] = None
    needs: Annotated[WeaponNeed | None, Meta(title="Weapon that it needs")] = None
    allegiance: Allegiance | None = None
    legio: str = ""
    classes: tuple[str, ...] = ()
    min_scale: Annotated[Positive | None, Meta(title="Smallest Scale")] = None
    max_scale: Annotated[Positive | None, Meta(title="Largest Scale")] = None
    seniores: Annotated[bool, Meta(title="Only for a Princeps Seniores")] = False
    per_force: Annotated[
        tuple[Count, Count] | None, Meta(description="The fewest and most that carry it, if any does.")
    ] = None
    corrupted: Annotated[bool, Meta(description="Only for a Titan with a base mutation.")] = False
    bases: Annotated[tuple[str, ...], Meta(title="Base mutations", description="It needs one of these.")] = ()
    native_to: Annotated[str, Meta(description="A Legio that needs no such base mutation.")] = ""
    exclusive: Annotated[bool, Meta(description="Its weapon may have no other upgrade.")] = False
    adds_traits: tuple[Trait, ...] = ()  # To the weapon that it upgrades or needs.
    drops_traits: tuple[str, ...] = ()
    excludes: Annotated[tuple[str, ...], Meta(description="Wargear that the same Titan may not have.")] = ()
    per_maniple: Annotated[Count | None, Meta(description="The most that carry it, for each maniple.")] = None


class PersonalTrait(CatalogueCard, frozen=True, kw_only=True):
    """A Princeps Seniores's. It is free."""

    summary: str = ""
    boons: Boons = ()
    legio: str = ""
    allegiance: Allegiance | None = None
    corrupted: bool = False
    stratagem_points: Annotated[Count, Meta(description="Added once, however many Princeps have it.")] = 0
    further_copies: Annotated[
        dict[str, Count], Meta(description="By stratagem, the cost of each copy after the first.")
    ] = {}
    play: Annotated[Play | None, Meta(title="What it does when it is used")] = None


class LegioTrait(CatalogueCard, frozen=True, kw_only=True):
    """One that a custom Legio may pick."""

    summary: str = ""
    boons: Boons = ()
    allegiance: Allegiance | None = None
    swaps: tuple[Swap, ...] = ()


class Stratagem(CatalogueCard, frozen=True, kw_only=True):
    cost: Annotated[Count, Meta(description="In stratagem points; the least, where it varies.")]
    scale_a_point: Annotated[
        Positive | None,
        Meta(title="Scale for each point", description="If set, it costs its unit’s Scale over this, rounding up."),
    ] = None
    summary: str = ""
    legio: str = ""
    allegiance: Allegiance | None = None
    repeatable: bool = False
    household: Annotated[bool, Meta(description="Only for a force with Knights.")] = False
    titans: Annotated[bool, Meta(description="Of use only with Titans, though its parts do not say so.")] = False
    play: Annotated[Play | None, Meta(title="What it does in battle")] = None

    @property
    def needs_titans(self) -> bool:
        """Whether a force with no Titans could do nothing with it."""
        if self.titans or self.play is None:
            return self.titans
        if target := self.play.target:
            return target.whose == "own" and not _OF_TITANS_ALONE.isdisjoint(target.when)
        parts = [part for part in self.play.parts if part.who != "table"]
        return bool(parts) and all(part.who == "own" and not _OF_TITANS_ALONE.isdisjoint(part.when) for part in parts)


class BattleLevel(CatalogueCard, frozen=True, kw_only=True):
    from_points: Annotated[Points | None, Meta(description="Empty if only agreement chooses it.")] = None
    hand: Annotated[Count | None, Meta(description="The most stratagems.")] = None
    stratagem_points: Annotated[Count | None, Meta(description="Before any that the opponent’s force gives.")] = None
    # The defaults serve a club's edition from before these figures were on the card.
    for_enemy_legio: Annotated[Count, Meta(title="Points for each Legio that the opponent uses")] = 2
    for_seneschal: Annotated[Count, Meta(title="Points for a Seneschal")] = 2
    for_high_scion: Annotated[Count, Meta(title="Points for each High Scion")] = 1
    gap_a_point: Annotated[
        Points | None,
        Meta(title="Gap for each point", description="The smaller force gains 1 for each full gap. Empty for none."),
    ] = None
