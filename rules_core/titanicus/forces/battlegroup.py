"""A force with its names looked up. Each part keeps its own faults, and has the key of its panel in the builder."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules_core.crews.records import Crew
from rules_core.forces import Fault
from rules_core.titanicus.catalogue.entries import Allegiance, Chassis, Legio, ManipleType, Mount, Wargear, WeaponCard
from rules_core.titanicus.forces.sheet import ForceSheet, ManipleSheet, UnitSheet

REINFORCEMENTS = "Reinforcements"


@dataclass(kw_only=True, eq=False)
class Part:
    key: str
    faults: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)

    @property
    def unit_id(self) -> str | None:
        return None

    def fault(self, code: str, message: str) -> None:
        self.faults.append(Fault(code, self.unit_id, message))

    def warn(self, code: str, message: str) -> None:
        self.warnings.append(Fault(code, self.unit_id, message))


@dataclass(frozen=True)
class Purchase:
    """A piece of wargear on a Titan, or on the weapon in one of its mounts."""

    wargear: Wargear
    points: int
    mount: Mount | None = None

    @property
    def name(self) -> str:
        return f"{self.wargear.name} ({self.mount.id})" if self.mount else self.wargear.name


@dataclass(kw_only=True, eq=False)
class Titan(Part):
    sheet: UnitSheet
    chassis: Chassis | None = None
    legio: Legio | None = None
    maniple: "Maniple | None" = None
    weapons: dict[str, WeaponCard] = field(default_factory=dict)  # By mount.
    unmounted: list[WeaponCard] = field(default_factory=list)  # Paid for, but listed under no mount that it has.
    purchases: list[Purchase] = field(default_factory=list)
    crew: Crew = field(default_factory=Crew)

    @property
    def unit_id(self) -> str:
        return self.sheet.id

    @property
    def name(self) -> str:
        return (self.sheet.name or "").strip() or self.sheet.id

    @property
    def kind(self) -> str:
        return self.chassis.name if self.chassis else self.sheet.kind

    @property
    def points(self) -> int:
        weapons = sum(weapon.points for weapon in (*self.weapons.values(), *self.unmounted))
        return (self.chassis.points if self.chassis else 0) + weapons + sum(item.points for item in self.purchases)

    @property
    def bare(self) -> bool:
        """Nothing has been chosen for it yet."""
        return not (any(self.sheet.weapons.values()) or any(self.sheet.upgrades.values()) or self.sheet.wargear)

    def price_of(self, wargear: Wargear, mount: Mount | None = None) -> int:
        weapon = self.weapons.get(mount.id) if mount else None
        by_dice = wargear.points_per_die * weapon.dice if weapon else 0
        return wargear.points_by_class.get(self.kind, wargear.points) + by_dice


@dataclass(kw_only=True, eq=False)
class Maniple(Part):
    sheet: ManipleSheet
    title: str  # Distinct within its force.
    type: ManipleType | None = None
    legio: Legio | None = None
    titans: list[Titan] = field(default_factory=list)

    @property
    def seniores_allowed(self) -> int:
        return self.legio.seniores if self.legio else 1

    @property
    def points(self) -> int:
        return sum(titan.points for titan in self.titans)


@dataclass(kw_only=True, eq=False)
class Battlegroup(Part):
    sheet: ForceSheet
    allegiance: Allegiance | None = None
    maniples: list[Maniple] = field(default_factory=list)
    reinforcements: list[Titan] = field(default_factory=list)

    @property
    def titans(self) -> list[Titan]:
        return [titan for maniple in self.maniples for titan in maniple.titans] + self.reinforcements

    @property
    def points(self) -> int:
        return sum(titan.points for titan in self.titans)

    def parts(self) -> Iterator[Part]:
        """The force and all that is in it, in reading order."""
        yield self
        for maniple in self.maniples:
            yield maniple
            yield from maniple.titans
        yield from self.reinforcements
