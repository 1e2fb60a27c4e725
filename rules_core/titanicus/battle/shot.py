"""One weapon's attack once it has been declared, as each later step reads it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import msgspec

from rules_core.forms import Option
from rules_core.titanicus.figures import Weapon

UNSEEN = 100  # As cover.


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
    aims_freely: bool = False  # A Targeted Attack has no penalty.
    voids_to_full: bool = False
    wild: bool = False
    too_close: bool = False  # For a Carapace Blast: see `fallen_short`.
    ballistic_skill: int | None = None  # In place of the attacker's own, as when its machine spirit fires.
    weapon_skill: int | None = None
    close_dice: int = 0  # Those of a banner's dice that come from Knights within 2", when the rest do not.
    coordinated: bool = False
    merged_with: tuple[str, ...] = ()  # Squadron mates whose shields the target may use.
    declared: tuple[str, ...] = ()  # Further facts for boons, such as `charge`.
    bonuses: tuple[tuple[str, int, str], ...] | None = None  # (On, amount, reason), once the shot is `with_boons`.

    def bonuses_to(self, on: str) -> tuple[tuple[int, str], ...]:
        return tuple((amount, reason) for figure, amount, reason in self.bonuses or () if figure == on)

    @property
    def close(self) -> bool:
        return self.range == "close"

    @property
    def at_short_range(self) -> bool:
        return self.range in ("close", "short") or self.too_close

    @property
    def targeted(self) -> bool:
        return self.aim is not None and "melee" not in self.traits

    @property
    def facts(self) -> tuple[str, ...]:
        """What a boon may depend on."""
        return (f"weapon {self.mount}", self.range, *self.traits, *self.declared, *("targeted",) * self.targeted)


CLOSE_INCHES = 2


RANGES = (Option("close", 'Within 2"'), Option("short", "Short"), Option("long", "Long"))


COVERS = (Option("0", "Clear"), Option("25", "A quarter hidden", "-1"), Option("50", "Half hidden", "-2"))


def fallen_short(shot: Shot) -> Shot:
    """A Carapace Blast that is too close scatters from its least range, as one out of range does from its most."""
    return replace(shot, range="beyond", too_close=True)


def with_dice(shot: Shot, count: int) -> Shot:
    return replace(shot, weapon=msgspec.structs.replace(shot.weapon, dice=count))
