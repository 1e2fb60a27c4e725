"""A force with its names looked up. Each part keeps its own faults, and has the key of its panel in the builder."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from rules_core.crews.bought_honours import honour_price
from rules_core.crews.records import Berth, Crew
from rules_core.force_rules.faults import Faultable
from rules_core.forces import StratagemBudget
from rules_core.spelling import suggestion
from rules_core.titanicus.catalogue import cards
from rules_core.titanicus.catalogue.index import E, Index
from rules_core.titanicus.catalogue.knight_cards import (
    BannerType,
    House,
    HouseholdAllegiance,
    KnightlyQuality,
    KnightWeapon,
    Pattern,
)
from rules_core.titanicus.forces import force_file

REINFORCEMENTS = "Reinforcements"
LARGEST_SCOUT, SMALLEST_EMPEROR = 6, 12  # By Scale. A house rule, for honours that are limited to such Titans.


@dataclass(kw_only=True, eq=False)
class Part(Faultable):
    key: str

    def find(self, index: Index[E], what: str, written: str, owner: str) -> E | None:
        """The card of this name. If there is none, the part gets a fault whose code begins `unknown_`."""
        card = index.named(written)
        if card is None:
            cure = suggestion(written, (card.name for card in index))
            self.fault(f"unknown_{what.lower()}", f"{owner}: the catalogue has no {what} “{written}”. {cure}")
        return card


@dataclass(frozen=True)
class Purchase:
    """A piece of wargear on a Titan, or on the weapon in one of its mounts."""

    wargear: cards.Wargear
    points: int
    mount: cards.Mount | None = None

    @property
    def name(self) -> str:
        return f"{self.wargear.name} ({self.mount.id})" if self.mount else self.wargear.name


@dataclass(kw_only=True, eq=False)
class Titan(Part):
    listing: force_file.TitanListing
    chassis: cards.Chassis | None = None  # With its legend's figures, if it has one.
    legend: cards.Legend | None = None
    trait: cards.PersonalTrait | None = None
    legio: cards.Legio | None = None
    maniple: "Maniple | None" = None
    weapons: dict[str, cards.WeaponCard] = field(default_factory=dict)  # By mount.
    unmounted: list[cards.WeaponCard] = field(default_factory=list)  # Paid for, but listed under no mount that it has.
    purchases: list[Purchase] = field(default_factory=list)
    crew: Crew = field(default_factory=Crew)

    @property
    def unit_id(self) -> str:
        return self.listing.id

    @property
    def name(self) -> str:
        return (self.listing.name or "").strip() or (self.legend.name if self.legend else self.listing.id)

    @property
    def kind(self) -> str:
        return self.chassis.name if self.chassis else self.listing.kind

    @property
    def points(self) -> int:
        weapons = sum(map(self.weapon_price, (*self.weapons.values(), *self.unmounted)))
        extras = sum(item.points for item in self.purchases) + sum(item.points for item in self.listing.custom)
        honours = len(self.listing.bought_honours) * honour_price(self.berth)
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
        """Whether nothing has been chosen for it yet."""
        listing = self.listing
        mounted = (*listing.weapons.values(), *listing.upgrades.values())
        return not any((*mounted, listing.wargear, listing.legend, listing.custom))

    @property
    def corrupted(self) -> bool:
        return bool(self.bought("base-mutation"))

    @property
    def mutations_allowed(self) -> int:
        return (self.chassis.mutations if self.chassis else 0) + (self.legio.extra_mutations if self.legio else 0)

    def always_has(self, wargear: cards.Wargear | None) -> bool:
        return bool(wargear and self.legend and wargear.name in self.legend.wargear)

    def bought(self, group: cards.WargearGroup) -> list[str]:
        return list(dict.fromkeys(item.name for item in self.purchases if item.wargear.group == group))

    def weapon_price(self, weapon: cards.WeaponCard) -> int:
        return self.chassis.weapon_points.get(weapon.name, weapon.points) if self.chassis else weapon.points

    def price_of(self, wargear: cards.Wargear, mount: cards.Mount | None = None) -> int:
        weapon = self.weapons.get(mount.id) if mount else None
        price = wargear.points_by_class.get(self.kind, wargear.points)
        if weapon:
            price += wargear.points_per_die * weapon.dice + wargear.points_per_strength * ((weapon.strength + 1) // 2)
            price += 0 if wargear.repeat_points is None else self.weapon_price(weapon)
        return price


@dataclass(kw_only=True, eq=False)
class Scion:
    """One Knight of a banner."""

    listing: force_file.KnightListing
    title: str  # Distinct within its banner.
    pattern: Pattern | None = None  # None if its arms make up no pattern.
    arms: list[KnightWeapon] = field(default_factory=list)
    upgrades: list[KnightWeapon] = field(default_factory=list)

    @property
    def equipment(self) -> list[KnightWeapon]:
        return self.arms + self.upgrades

    @property
    def equipment_points(self) -> int:
        return (self.pattern.points if self.pattern else 0) + sum(item.points for item in self.equipment)


@dataclass(kw_only=True, eq=False)
class Banner(Part):
    listing: force_file.BannerListing
    type: BannerType | None = None
    home: "Lance | Maniple | None" = None  # None for a reinforcement.
    knights: list[Scion] = field(default_factory=list)
    quality: KnightlyQuality | None = None  # None also for a name that no card has.

    @property
    def unit_id(self) -> str:
        return self.listing.id

    @property
    def name(self) -> str:
        return (self.listing.name or "").strip() or self.listing.id

    @property
    def kind(self) -> str:
        return self.type.name if self.type else self.listing.kind

    @property
    def family(self) -> str:
        return self.type.family if self.type else ""

    @property
    def rank(self) -> str:
        return "Seneschal" if self.listing.seneschal else "High Scion" if self.listing.high_scion else ""

    @property
    def bare(self) -> bool:
        return not any(knight.equipment for knight in self.knights)

    @property
    def uniform(self) -> bool:
        """Whether its Knights must be armed alike."""
        return isinstance(self.home, Lance) and not self.listing.seneschal

    @property
    def points(self) -> int:
        extras = sum(knight.equipment_points for knight in self.knights) + sum(x.points for x in self.listing.custom)
        return extras + (self.type.price(len(self.knights)) if self.type else 0)


@dataclass(kw_only=True, eq=False)
class Lance(Part):
    listing: force_file.LanceListing
    title: str
    household: "Household | None" = None  # If it is not the force's.
    banners: list[Banner] = field(default_factory=list)

    @property
    def points(self) -> int:
        return sum(banner.points for banner in self.banners)


@dataclass(frozen=True)
class Household:
    allegiance: HouseholdAllegiance | None
    house: House | None

    @property
    def qualities(self) -> tuple[str, ...]:
        """The Knightly qualities that its Seneschal may take."""
        return tuple(dict.fromkeys(name for of in (self.house, self.allegiance) if of for name in of.qualities))


@dataclass(kw_only=True, eq=False)
class Maniple(Part):
    listing: force_file.ManipleListing
    title: str  # Distinct within its force.
    type: cards.ManipleType | None = None
    legio: cards.Legio | None = None
    common_swaps: tuple[cards.Swap, ...] = ()
    titans: list[Titan] = field(default_factory=list)
    banners: list[Banner] = field(default_factory=list)

    @property
    def swaps(self) -> tuple[cards.Swap, ...]:
        return self.common_swaps + (self.legio.swaps if self.legio else ())

    @property
    def seniores_allowed(self) -> int:
        return self.legio.seniores if self.legio else 1

    @property
    def points(self) -> int:
        return sum(titan.points for titan in self.titans) + sum(banner.points for banner in self.banners)


@dataclass(kw_only=True, eq=False)
class FoundedLegio(Part):
    """A custom Legio."""

    listing: force_file.LegioListing
    legio: cards.CustomLegio


@dataclass(kw_only=True, eq=False)
class Battlegroup(Part):
    listing: force_file.ForceFile
    allegiance: cards.Allegiance | None = None
    maniples: list[Maniple] = field(default_factory=list)
    reinforcements: list[Titan] = field(default_factory=list)
    founded_legios: list[FoundedLegio] = field(default_factory=list)
    household: Household | None = None
    lances: list[Lance] = field(default_factory=list)
    banners: list[Banner] = field(default_factory=list)  # Those that are reinforcements.
    budget: StratagemBudget | None = None  # Kept by `own_budget`, once it has been worked out.

    @property
    def titans(self) -> list[Titan]:
        return [titan for maniple in self.maniples for titan in maniple.titans] + self.reinforcements

    @property
    def all_banners(self) -> list[Banner]:
        homes: list[Maniple | Lance | Battlegroup] = [*self.maniples, *self.lances, self]
        return [banner for home in homes for banner in home.banners]

    @cached_property
    def legios(self) -> list[cards.Legio]:
        """The Legios of its Titans, once each."""
        return list({titan.legio.name: titan.legio for titan in self.titans if titan.legio}.values())

    @property
    def points(self) -> int:
        units = sum(titan.points for titan in self.titans) + sum(banner.points for banner in self.all_banners)
        return units + sum(item.points for item in self.listing.custom)

    def parts(self) -> Iterator[Part]:
        """The force and all that is in it, in reading order."""
        yield self
        yield from self.founded_legios
        for maniple in self.maniples:
            yield from (maniple, *maniple.titans, *maniple.banners)
        for lance in self.lances:
            yield from (lance, *lance.banners)
        yield from (*self.reinforcements, *self.banners)
