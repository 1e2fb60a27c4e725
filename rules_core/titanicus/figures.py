"""The figures on a command terminal and its weapon cards. A battle stores its own copy, so new fields need defaults."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from rules_core.boons import Boon
from rules_core.documents import Json
from rules_core.titanicus.bounds import Count, Modifier, Positive

CORRUPTED = "Corrupted Titan"  # The ability of one with a mutation.
Boons: TypeAlias = Annotated[tuple[Boon, ...], Meta(title="Effects in battle")]
Band: TypeAlias = Literal["short", "long"]
Heat: TypeAlias = Literal["green", "yellow", "orange", "red"]
CriticalEffect: TypeAlias = Literal[
    "miu-feedback",
    "moderati-wounded",
    "princeps-wounded",
    "reactor-leak-1",
    "reactor-leak-2",
    "vsg-burnout",
    "stabilisers-damaged",
    "locomotors-seized",
    "immobilised",
]


class Trait(Struct, frozen=True, omit_defaults=True):
    name: Annotated[str, Meta(description="Such as maximal-fire.")]
    value: Annotated[Count, Meta(description="The X of Limited (X); a Blast's inches.")] = 0
    draining: Annotated[bool, Meta(description="It applies only if the reactor is pushed for it.")] = False
    band: Annotated[Band | None, Meta(description="It applies only at this range.")] = None

    def __str__(self) -> str:
        value = f'{self.value}"' if self.name == "blast" and self.value else self.value
        notes = (value, self.band, "Draining" if self.draining else "")
        return self.name.replace("-", " ").title() + "".join(f" ({note})" for note in notes if note)


class Weapon(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    arc: Literal["front", "corridor", "360"] = "front"
    short: int | None  # Inches; None for a template.
    long: int | None  # None where it has no Long range.
    accuracy: tuple[int, int]  # Short, long.
    dice: int
    strength: int  # 0 where the card has none.
    long_strength: int | None = None
    traits: tuple[Trait, ...] = ()
    disabled_on: int
    detonation: tuple[tuple[int, int], ...]  # Once disabled: (lowest armour total, Strength), rising.
    repair: int

    @property
    def profile(self) -> str:
        """The card in a line."""
        reach = "/".join(f'{inches}"' for inches in (self.short, self.long) if inches) or "Template"
        accuracy = "/".join(f"{bonus:+}" for bonus in self.accuracy[: 2 if self.long else 1])
        strength = "/".join(str(value) for value in (self.strength, self.long_strength) if value) or "X"
        parts = (reach, f"Acc {accuracy}", f"Dice {self.dice}", f"Str {strength}", ", ".join(map(str, self.traits)))
        return " · ".join(part for part in parts if part)


class Location(Struct, frozen=True, kw_only=True):
    direct: Annotated[Positive, Meta(title="Direct Hit", description="Its lowest armour total.")]
    devastating: Annotated[Positive, Meta(title="Devastating Hit", description="Its lowest armour total.")]
    critical: Annotated[Positive, Meta(title="Critical Hit", description="Its lowest armour total.")]
    modifiers: Annotated[
        tuple[Modifier, ...],
        Meta(min_length=2, title="Structure track", description="The armour modifier at 0, 1, 2… points lost."),
    ]
    criticals: Annotated[
        tuple[tuple[CriticalEffect, ...], ...],
        Meta(min_length=1, title="Critical damage", description="All that is in force at each level."),
    ]

    @property
    def structure(self) -> int:
        return len(self.modifiers) - 1


class Ability(Struct, frozen=True, omit_defaults=True):
    """Wargear or a trait that the Titan has, summed up in our own words."""

    name: str
    summary: str = ""
    boons: Boons = ()


class ActiveAbility(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One that its player chooses to use."""

    name: str
    summary: str = ""
    play: Json  # As its card has it.
    shared: bool = False  # One use by any of the side's units spends it for all.


class TitanFigures(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="titan"):
    chassis: str
    scale: int
    command: int
    ballistic_skill: int
    weapon_skill: int
    speed: tuple[int, int]  # Normal, boosted.
    manoeuvre: tuple[int, int]
    clades: int
    shields: tuple[int, ...]  # The save at each level, from full down; collapse is not listed.
    reactor: tuple[Heat, ...]
    head: Location
    body: Location
    legs: Location
    weapons: dict[str, Weapon]  # By mount.
    seniores: bool = False
    legio: str = ""
    legio_stratagems: tuple[str, ...] = ()  # Those that its Legio picked, if that is a Crusade Legio.
    maniple: str = ""
    group: str = ""  # The same for every unit of one maniple or Lance.
    abilities: tuple[Ability, ...] = ()
    actives: tuple[ActiveAbility, ...] = ()


ION_STRENGTHS = (6, 7, 8, 9, 10)  # The ion table's columns. The first and last also stand for all beyond them.
ION_COLUMNS = "1-{} / {} / {} / {} / {}+".format(*ION_STRENGTHS)


class IonRow(Struct, frozen=True, forbid_unknown_fields=True):
    knights: int  # The fewest Knights for which the row applies.
    saves: tuple[int, int, int, int, int]  # Against Strength 1-6, 7, 8, 9 and 10+; 0 is no save.

    def __str__(self) -> str:
        return f"With {self.knights} or more: {saves_in_words(self.saves)}"


def saves_in_words(scores: Iterable[int | None]) -> str:
    return " / ".join(f"{score}+" if score else "-" for score in scores)


class Knight(Struct, frozen=True):
    name: str  # As "Lord Scion".
    weapons: tuple[str, ...]  # Keys of the banner's `weapons`, once for each gun carried.


class BannerFigures(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="banner"):
    chassis: str
    scale: int
    command: int
    led_command: int | None = None  # While its first Knight lives.
    command_bonus: int = 0  # For a High Scion or Seneschal, who is its first Knight.
    ballistic_skill: int
    weapon_skill: int
    speed: int
    direct: int  # The lowest armour total of each grade.
    devastating: int
    critical: int
    structure: int  # The points that it can lose before a Knight dies, which resets the track.
    ion_shields: tuple[IonRow, ...]  # By rising number of Knights.
    ion_bonus: int = 0  # Added to its ion saves while it has a Lancer.
    knights: tuple[Knight, ...]
    weapons: dict[str, Weapon]  # Each kind once, with the Dice of one gun. None can be disabled.
    rank: str = ""
    house: str = ""
    formation: str = ""  # Its Lance or maniple.
    group: str = ""  # The same for every unit of that formation.
    abilities: tuple[Ability, ...] = ()
    actives: tuple[ActiveAbility, ...] = ()

    @property
    def carried(self) -> Counter[str]:
        """How many of each weapon the whole banner has."""
        return Counter(weapon for knight in self.knights for weapon in knight.weapons)

    def ion_save(self, knights: int, strength: int) -> int | None:
        """The table's score for so many Knights, before `ion_bonus`. Advanced Rules, Ion Shields."""
        rows = [row for row in self.ion_shields if row.knights <= knights]
        column = ION_STRENGTHS.index(min(max(strength, ION_STRENGTHS[0]), ION_STRENGTHS[-1]))
        return (rows[-1].saves[column] or None) if rows else None


AssetKind: TypeAlias = Literal["emplacement", "markers", "infantry"]


class AssetFigures(BannerFigures, frozen=True, kw_only=True, omit_defaults=True, tag="asset"):
    """What a stratagem puts on the table. It shoots as a banner does, and infantry are hurt as one is."""

    kind: AssetKind
    summary: str = ""
    fires_in: str = ""  # A phase.
    destroyed_on: tuple[int, int]  # An emplacement's D6 after a Direct Hit, and after a worse one.
    round: int  # In which it was placed.
