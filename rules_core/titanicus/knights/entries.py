"""The catalogue's entries for Knights, and reading those that ship in `data/`."""

import tomllib
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules_core.documents import Json
from rules_core.titanicus.catalogue.entries import Allegiance, Entry
from rules_core.titanicus.figures import Ability, Trait, Weapon
from rules_core.titanicus.knights.figures import IonRow


class KnightWeapon(Entry, frozen=True, kw_only=True):
    """A weapon or, with no Dice, an upgrade that its summary describes."""

    points: int = 0
    short: int | None = None
    long: int | None = None
    accuracy: tuple[int, int] = (0, 0)
    dice: int = 0
    strength: int = 0
    traits: tuple[Trait, ...] = ()
    summary: str = ""
    court_only: bool = False  # For one Knight of the Seneschal's banner, whatever its type.

    @property
    def figures(self) -> Weapon:
        return Weapon(
            name=self.name,
            arc="360",
            short=self.short,
            long=self.long,
            accuracy=self.accuracy,
            dice=self.dice,
            strength=self.strength,
            traits=self.traits,
            disabled_on=0,
            detonation=(),
            repair=0,
        )


class Pattern(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One way to arm a Knight."""

    name: str
    aliases: tuple[str, ...] = ()
    weapons: tuple[str, ...]
    points: int = 0  # On top of its weapons' own.
    ion_bonus: int = 0  # To the whole banner's saves.


class BannerType(Entry, frozen=True, kw_only=True):
    family: Literal["Questoris", "Cerastus", "Acastus", "Retainer", "Stalker"]
    leader: str = "Lord Scion"
    follower: str = "Scion Martial"
    leader_points: int
    points: int  # For each other Knight.
    banner_points: int = 0  # Paid once.
    size: tuple[Annotated[int, Meta(ge=1)], Annotated[int, Meta(ge=1, le=50)]]  # The fewest and the most Knights.
    scale: int
    command: int
    led_command: int | None = None
    ballistic_skill: int
    weapon_skill: int
    speed: int
    direct: int
    devastating: int
    critical: int
    structure: int
    ion_shields: tuple[IonRow, ...] = ()
    patterns: Annotated[tuple[Pattern, ...], Meta(min_length=1)]
    upgrades: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()

    def price(self, knights: int) -> int:
        """Of so many Knights, unarmed."""
        return self.banner_points + self.leader_points + self.points * (knights - 1) if knights else 0


class HouseholdAllegiance(Entry, frozen=True, kw_only=True):
    sides: tuple[Allegiance, ...]  # Those that it may fight for, which settles the Titans that may join it.
    qualities: tuple[str, ...] = ()
    ability: Ability


class House(Entry, frozen=True, kw_only=True):
    qualities: tuple[str, ...] = ()  # Open to its Seneschal.


def shipped_knights() -> Json:
    """The catalogue document's `banners`, `knight_weapons`, `households` and `houses`."""
    document: Json = {}
    for name in ("banners", "weapons", "households"):
        document |= tomllib.loads(files(__package__).joinpath("data", f"{name}.toml").read_text(encoding="utf-8"))
    return document


def broken_references(banners: Sequence[BannerType], weapons: Sequence[KnightWeapon]) -> Iterator[str]:
    known = {weapon.name for weapon in weapons}
    for banner in banners:
        for name in (*banner.upgrades, *(name for pattern in banner.patterns for name in pattern.weapons)):
            if name not in known:
                yield f"{banner.name} names the unknown Knight weapon “{name}”"
