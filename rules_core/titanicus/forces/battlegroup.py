"""A force with its names looked up. Each part keeps its own faults, and has the key of its panel in the builder."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from rules_core.crews.bought_honours import honour_price
from rules_core.crews.records import Berth, Crew
from rules_core.force_rules.faults import Faultable
from rules_core.titanicus.catalogue.entries import (
    Allegiance,
    Chassis,
    CustomLegio,
    Legend,
    Legio,
    ManipleType,
    Mount,
    PersonalTrait,
    Swap,
    Wargear,
    WargearGroup,
    WeaponCard,
)
from rules_core.titanicus.forces.sheet import ForceSheet, LegioSheet, ManipleSheet, UnitSheet

if TYPE_CHECKING:
    from rules_core.titanicus.knights.parts import Banner, Household, Lance

REINFORCEMENTS = "Reinforcements"
LARGEST_SCOUT, SMALLEST_EMPEROR = 6, 12  # By Scale. A house reading of the classes that honours go by.


@dataclass(kw_only=True, eq=False)
class Part(Faultable):
    key: str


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
    chassis: Chassis | None = None  # With its legend's figures, if it has one.
    legend: Legend | None = None
    trait: PersonalTrait | None = None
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
        return (self.sheet.name or "").strip() or (self.legend.name if self.legend else self.sheet.id)

    @property
    def kind(self) -> str:
        return self.chassis.name if self.chassis else self.sheet.kind

    @property
    def points(self) -> int:
        weapons = sum(map(self.weapon_price, (*self.weapons.values(), *self.unmounted)))
        extras = sum(item.points for item in self.purchases) + sum(item.points for item in self.sheet.custom)
        honours = len(self.sheet.bought_honours) * honour_price(self.berth)
        return (self.chassis.points if self.chassis else 0) + weapons + extras + honours

    @property
    def berth(self) -> Berth:
        if not self.chassis:
            return Berth()
        scale, mounts = self.chassis.scale, [mount.id for mount in self.chassis.mounts if mount.id in self.weapons]
        tags = ("scout",) if scale <= LARGEST_SCOUT else ("emperor",) if scale >= SMALLEST_EMPEROR else ()
        return Berth(tags=tags, mounts={mount: self.weapons[mount].name for mount in mounts})

    @property
    def bare(self) -> bool:
        """Nothing has been chosen for it yet."""
        sheet = self.sheet
        return not any((*sheet.weapons.values(), *sheet.upgrades.values(), sheet.wargear, sheet.legend, sheet.custom))

    @property
    def corrupted(self) -> bool:
        return bool(self.bought("base-mutation"))

    @property
    def mutations_allowed(self) -> int:
        return (self.chassis.mutations if self.chassis else 0) + (self.legio.extra_mutations if self.legio else 0)

    def bought(self, group: WargearGroup) -> list[str]:
        return list(dict.fromkeys(item.name for item in self.purchases if item.wargear.group == group))

    def weapon_price(self, weapon: WeaponCard) -> int:
        return self.chassis.weapon_points.get(weapon.name, weapon.points) if self.chassis else weapon.points

    def price_of(self, wargear: Wargear, mount: Mount | None = None) -> int:
        weapon = self.weapons.get(mount.id) if mount else None
        price = wargear.points_by_class.get(self.kind, wargear.points)
        if weapon:
            price += wargear.points_per_die * weapon.dice + wargear.points_per_strength * ((weapon.strength + 1) // 2)
            price += 0 if wargear.repeat_points is None else self.weapon_price(weapon)
        return price


@dataclass(kw_only=True, eq=False)
class Maniple(Part):
    sheet: ManipleSheet
    title: str  # Distinct within its force.
    type: ManipleType | None = None
    legio: Legio | None = None
    common_swaps: tuple[Swap, ...] = ()
    titans: list[Titan] = field(default_factory=list)
    banners: list["Banner"] = field(default_factory=list)

    @property
    def swaps(self) -> tuple[Swap, ...]:
        return self.common_swaps + (self.legio.swaps if self.legio else ())

    @property
    def seniores_allowed(self) -> int:
        return self.legio.seniores if self.legio else 1

    @property
    def points(self) -> int:
        return sum(titan.points for titan in self.titans) + sum(banner.points for banner in self.banners)


@dataclass(kw_only=True, eq=False)
class Founding(Part):
    """A custom Legio."""

    sheet: LegioSheet
    legio: CustomLegio


@dataclass(kw_only=True, eq=False)
class Battlegroup(Part):
    sheet: ForceSheet
    allegiance: Allegiance | None = None
    maniples: list[Maniple] = field(default_factory=list)
    reinforcements: list[Titan] = field(default_factory=list)
    foundings: list[Founding] = field(default_factory=list)
    household: "Household | None" = None
    lances: list["Lance"] = field(default_factory=list)
    banners: list["Banner"] = field(default_factory=list)  # Those that are reinforcements.

    @property
    def titans(self) -> list[Titan]:
        return [titan for maniple in self.maniples for titan in maniple.titans] + self.reinforcements

    @property
    def all_banners(self) -> list["Banner"]:
        homes: list[Maniple | Lance | Battlegroup] = [*self.maniples, *self.lances, self]
        return [banner for home in homes for banner in home.banners]

    @cached_property
    def legios(self) -> list[Legio]:
        """Those that it fields, once each."""
        return list({titan.legio.name: titan.legio for titan in self.titans if titan.legio}.values())

    @property
    def points(self) -> int:
        units = sum(titan.points for titan in self.titans) + sum(banner.points for banner in self.all_banners)
        return units + sum(item.points for item in self.sheet.custom)

    def parts(self) -> Iterator[Part]:
        """The force and all that is in it, in reading order."""
        yield self
        yield from self.foundings
        for maniple in self.maniples:
            yield from (maniple, *maniple.titans, *maniple.banners)
        for lance in self.lances:
            yield from (lance, *lance.banners)
        yield from (*self.reinforcements, *self.banners)
