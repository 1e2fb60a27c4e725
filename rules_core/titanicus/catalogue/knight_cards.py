"""The catalogue's cards for Knights and their Households."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules_core.catalogue.cards import figures_from
from rules_core.titanicus.bounds import Accuracy, Count, Inches, Modifier, Points, Positive, Score
from rules_core.titanicus.catalogue.cards import Allegiance, CatalogueCard
from rules_core.titanicus.catalogue.plays import Play
from rules_core.titanicus.figures import ION_COLUMNS, Ability, Boons, IonRow, Trait, Weapon


class KnightWeapon(CatalogueCard, frozen=True, kw_only=True):
    """A weapon or, with no Dice, an upgrade that its summary describes."""

    points: Points = 0
    short: Annotated[Inches | None, Meta(title="Short range", description="In inches; empty for a template.")] = None
    long: Annotated[Inches | None, Meta(title="Long range", description="In inches; empty if it has none.")] = None
    accuracy: Accuracy = (0, 0)
    dice: Count = 0
    strength: Annotated[Count, Meta(description="0 if the card gives none.")] = 0
    traits: tuple[Trait, ...] = ()
    summary: str = ""
    boons: Boons = ()  # Of an upgrade.
    court_only: Annotated[bool, Meta(title="Only for the Seneschal’s banner")] = False  # For one of its Knights.

    @property
    def figures(self) -> Weapon:
        return figures_from(self, Weapon, arc="360", disabled_on=0, detonation=(), repair=0)


class Pattern(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One way to arm a Knight."""

    name: str
    aliases: tuple[str, ...] = ()
    weapons: tuple[str, ...]
    points: Annotated[Points, Meta(description="On top of its weapons' own.")] = 0
    ion_bonus: Annotated[Modifier, Meta(description="To the whole banner's saves.")] = 0


class BannerType(CatalogueCard, frozen=True, kw_only=True):
    family: Literal["Questoris", "Cerastus", "Acastus", "Retainer", "Stalker"]
    leader: str = "Lord Scion"
    follower: str = "Scion Martial"
    leader_points: Points
    points: Annotated[Points, Meta(description="For each other Knight.")]
    banner_points: Annotated[Points, Meta(description="Paid once.")] = 0
    size: tuple[Annotated[int, Meta(ge=1)], Annotated[int, Meta(ge=1, le=50)]]  # The fewest and the most Knights.
    scale: Positive
    command: Score
    led_command: Annotated[Score | None, Meta(title="Command while its leader lives")] = None
    ballistic_skill: Annotated[Score, Meta(title="Ballistic Skill")]
    weapon_skill: Annotated[Score, Meta(title="Weapon Skill")]
    speed: Count
    direct: Annotated[Positive, Meta(title="Direct Hit", description="Its lowest armour total.")]
    devastating: Annotated[Positive, Meta(title="Devastating Hit", description="Its lowest armour total.")]
    critical: Annotated[Positive, Meta(title="Critical Hit", description="Its lowest armour total.")]
    structure: Positive
    ion_shields: Annotated[tuple[IonRow, ...], Meta(title=f"Ion saves against Strength {ION_COLUMNS}")] = ()
    patterns: Annotated[tuple[Pattern, ...], Meta(min_length=1)]
    upgrades: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()

    def price(self, knights: int) -> int:
        """The price of a banner of so many Knights, without weapons."""
        return self.banner_points + self.leader_points + self.points * (knights - 1) if knights else 0


class HouseholdAllegiance(CatalogueCard, frozen=True, kw_only=True):
    sides: tuple[Allegiance, ...]  # Those that it may fight for, which settles the Titans that may join it.
    qualities: tuple[str, ...] = ()
    ability: Ability  # Of every banner in a Lance.
    play: Annotated[Play | None, Meta(title="What its ability does when it is used")] = None


class LanceRules(Struct, frozen=True, forbid_unknown_fields=True):
    boons: Boons = ()


class KnightlyQuality(CatalogueCard, frozen=True, kw_only=True):
    """A Seneschal's. It is free, and a House or an allegiance offers it by listing its name."""

    house: Annotated[str, Meta(description="Only where that House has its own version of the name.")] = ""
    summary: str = ""
    boons: Boons = ()  # Of the Seneschal's banner.
    lance: Annotated[LanceRules, Meta(title="For each banner of the Seneschal’s Lance")] = LanceRules()
    forgoes_points: Annotated[bool, Meta(title="The Seneschal gives no stratagem points")] = False
    play: Annotated[Play | None, Meta(title="What it does when it is used")] = None


class House(CatalogueCard, frozen=True, kw_only=True):
    qualities: tuple[str, ...] = ()  # Open to its Seneschal.


def broken_references(banners: Sequence[BannerType], weapons: Sequence[KnightWeapon]) -> Iterator[str]:
    known = {weapon.name for weapon in weapons}
    for banner in banners:
        for name in (*banner.upgrades, *(name for pattern in banner.patterns for name in pattern.weapons)):
            if name not in known:
                yield f"{banner.name} names the unknown Knight weapon “{name}”"


def weapon_key(name: str) -> str:
    """What a battle's entries call the weapon: `thermal-cannon`."""
    return re.sub(r"\W+", "-", name.lower()).strip("-")
