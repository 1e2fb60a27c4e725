"""What the steps of an attack hand to each other."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.figures import Weapon

UNSEEN = 100  # As cover.
LIGHT_STRENGTH = 5
TEMPLATES = ("blast", "firestorm", "vortex")


@dataclass(frozen=True, kw_only=True)
class Shot:
    """One weapon's attack, as declared."""

    attacker: str
    target: str
    mount: str
    weapon: Weapon
    traits: Mapping[str, int]  # Those in force, each with its value.
    range: str
    covers: tuple[int, ...]  # From each gun: two for a Paired weapon whose guns see differently.
    arc: str | None = None  # None is asked if it comes to matter.
    aim: str | None = None
    voids_to_full: bool = False
    wild: bool = False
    ballistic_skill: int | None = None  # In place of the attacker's own, as when its machine spirit fires.
    weapon_skill: int | None = None
    close_dice: int = 0  # Those of a banner's dice that come from Knights within 2", when the rest do not.
    coordinated: bool = False
    merged_with: tuple[str, ...] = ()  # Squadron mates whose shields the target may use.
    declared: tuple[str, ...] = ()  # Further facts for boons, such as `charge`.
    bonuses: tuple[tuple[str, int, str], ...] | None = None  # (On, amount, reason), once `special.prepared`.

    def bonuses_to(self, on: str) -> tuple[tuple[int, str], ...]:
        return tuple((amount, reason) for figure, amount, reason in self.bonuses or () if figure == on)

    @property
    def close(self) -> bool:
        return self.range == "close"

    @property
    def at_short_range(self) -> bool:
        return self.range in ("close", "short")

    @property
    def targeted(self) -> bool:
        return self.aim is not None and "melee" not in self.traits

    @property
    def facts(self) -> tuple[str, ...]:
        """What a boon may depend on."""
        return (f"weapon {self.mount}", self.range, *self.traits, *self.declared, *("targeted",) * self.targeted)


@dataclass(frozen=True, kw_only=True)
class Hits:
    """A pool of hits on one unit, from whatever source."""

    count: int
    strength: int | None  # None rolls 2D6 for each hit instead.
    cause: str
    by: str | None = None  # Who earns the kill, where that is beyond doubt.
    traits: Mapping[str, int] = field(default_factory=dict)
    bypass: bool | None = False  # None depends on being within 2", which is asked.
    voids_only: bool = False  # What it bypasses: ion shields still work.
    arc: str | None = None
    location: str | None = None
    voids_to_full: bool = False
    armour_die: int = 6
    question: str = "armour"
    targeted: bool = False
    coordinated: bool = False
    merged_with: tuple[str, ...] = ()
    declared: tuple[str, ...] = ()  # The facts of the shot that scored them.
    bonuses: tuple[tuple[int, str], ...] = ()  # To the armour roll, from the attacker's boons.

    @property
    def facts(self) -> tuple[str, ...]:
        """What a boon may depend on."""
        return (
            *self.traits,
            *self.declared,
            *(("light",) if self.strength and self.strength <= LIGHT_STRENGTH else ()),
        )


@dataclass(frozen=True)
class Doom:
    """A Titan suffers Catastrophic Damage or, if it is Silenced, falls."""

    unit: str
    by: str | None
    dice: Rolls
    result: str | None = None  # Of the Catastrophic Damage table, where it is not rolled.


Dooms: TypeAlias = Iterator[Doom]


def internal_hit(strength: int, cause: str, question: str, by: str | None = None) -> Hits:
    """A hit from inside the Titan: on the Body, past the shields and from no arc."""
    return Hits(
        count=1, strength=strength, cause=cause, by=by, bypass=True, arc="front", location="body", question=question
    )
