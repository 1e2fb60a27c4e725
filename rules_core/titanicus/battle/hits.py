"""A pool of hits on its way to a unit's shields and armour."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules_core.titanicus.battle.units.titan import Titan

LIGHT_STRENGTH = 5


@dataclass(frozen=True, kw_only=True)
class Hits:
    """A pool of hits on one unit, from whatever source."""

    count: int = 1
    strength: int | None  # None rolls 2D6 for each hit instead.
    cause: str
    by: str | None = None  # Who earns the kill, where that is beyond doubt.
    fired_by: str | None = None  # Whose weapon scored them.
    traits: Mapping[str, int] = field(default_factory=dict)
    bypass: bool | None = False  # None depends on being within 2", which is asked.
    voids_only: bool = False  # Its `bypass` passes void shields, but not ion shields.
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
        light = bool(self.strength and self.strength <= LIGHT_STRENGTH)
        return (*self.traits, *self.declared, *("light",) * light)


@dataclass(frozen=True, kw_only=True)
class Struck:
    """A Titan whose armour has just taken a pool of hits."""

    unit: str
    hits: Hits
    harmed: bool  # They moved one of its markers.
    destroyed: bool  # By these hits, or before them.


def internal_hit(strength: int, cause: str, question: str, by: str | None = None) -> Hits:
    """A hit from inside the Titan: on the Body, past the shields and from no arc."""
    return Hits(strength=strength, cause=cause, by=by, bypass=True, arc="front", location="body", question=question)


def collision_with(titan: Titan) -> Hits:
    return Hits(strength=titan.figures.scale, cause=f"Collision with {titan.name}", bypass=True)
