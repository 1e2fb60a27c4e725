"""Banners, Lances and the Household with their names looked up."""

from dataclasses import dataclass, field

from rules_core.titanicus.forces.battlegroup import Maniple, Part
from rules_core.titanicus.knights.entries import BannerType, House, HouseholdAllegiance, KnightWeapon, Pattern
from rules_core.titanicus.knights.sheet import BannerSheet, KnightSheet, LanceSheet


@dataclass(kw_only=True, eq=False)
class Scion:
    """One Knight of a banner."""

    sheet: KnightSheet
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
    sheet: BannerSheet
    type: BannerType | None = None
    home: "Lance | Maniple | None" = None  # None for a reinforcement.
    knights: list[Scion] = field(default_factory=list)

    @property
    def unit_id(self) -> str:
        return self.sheet.id

    @property
    def name(self) -> str:
        return (self.sheet.name or "").strip() or self.sheet.id

    @property
    def kind(self) -> str:
        return self.type.name if self.type else self.sheet.kind

    @property
    def family(self) -> str:
        return self.type.family if self.type else ""

    @property
    def rank(self) -> str:
        return "Seneschal" if self.sheet.seneschal else "High Scion" if self.sheet.high_scion else ""

    @property
    def uniform(self) -> bool:
        """Its Knights must be armed alike."""
        return isinstance(self.home, Lance) and not self.sheet.seneschal

    @property
    def points(self) -> int:
        extras = sum(knight.equipment_points for knight in self.knights) + sum(x.points for x in self.sheet.custom)
        return extras + (self.type.price(len(self.knights)) if self.type else 0)


@dataclass(kw_only=True, eq=False)
class Lance(Part):
    sheet: LanceSheet
    title: str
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
        """Those open to its Seneschal."""
        return tuple(dict.fromkeys(name for of in (self.house, self.allegiance) if of for name in of.qualities))
