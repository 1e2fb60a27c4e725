"""A force with its cards looked up, priced and checked."""

from dataclasses import dataclass, field

from rules_core.crews.records import Berth, Crew
from rules_core.force_rules.faults import Faultable
from rules_core.titan_legions.catalogue.cards import ArmyCard, Datacard, MissionCard, WeaponCard
from rules_core.titan_legions.forces.force_file import CardListing, ForceFile, UnitListing


@dataclass(frozen=True)
class Contingent:
    """Those of a formation's models that share a datacard."""

    datacard: Datacard
    models: int
    weapons: dict[str, WeaponCard]


@dataclass(kw_only=True, eq=False)
class Member(Faultable):
    """One unit of a card: a Titan, or the card's whole formation."""

    listing: UnitListing
    name: str
    kind: str
    datacard: Datacard
    points: int  # Its share of the card's, with its weapons and bought honours.
    vp: int
    weapons: dict[str, WeaponCard] = field(default_factory=dict)
    other_stands: list[Contingent] = field(default_factory=list)
    crew: Crew | None = None

    @property
    def unit_id(self) -> str:
        return self.listing.id

    @property
    def berth(self) -> Berth:
        size, gargant = self.datacard.size, self.datacard.gargant
        classes = {"scout": "mekboy-gargant", "emperor": "mega-gargant"} if gargant else {}
        tags = (classes.get(size, size),) if size in ("scout", "emperor") else ()
        mounts = {mount: weapon.name for mount, weapon in self.weapons.items()}
        return Berth(faction=self.datacard.faction, tags=tags, mounts=mounts)


@dataclass(kw_only=True, eq=False)
class Pick(Faultable):
    """A card in a force."""

    listing: CardListing
    card: ArmyCard | None  # None if the catalogue lacks it.
    members: list[Member] = field(default_factory=list)
    company: "Pick | None" = None
    mission: MissionCard | None = None

    @property
    def unit_id(self) -> str:
        return self.listing.id

    @property
    def name(self) -> str:
        own = self.listing.name if len(self.members) < 2 else ""
        return own or (self.card.name if self.card else self.listing.card)

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if not member.listing.absent]

    @property
    def points(self) -> int:
        return sum(member.points for member in self.present)

    @property
    def is_company(self) -> bool:
        return self.card is not None and self.card.kind == "company"


@dataclass(kw_only=True, eq=False)
class Army(Faultable):
    """A whole force."""

    file: ForceFile
    picks: list[Pick]

    @property
    def points(self) -> int:
        return sum(pick.points for pick in self.picks)

    @property
    def companies(self) -> list[Pick]:
        return [pick for pick in self.picks if pick.is_company]

    def title_of(self, company: Pick) -> str:
        """Its name, numbered if another company has the same."""
        namesakes = [other for other in self.companies if other.name == company.name]
        return f"{company.name} {namesakes.index(company) + 1}" if len(namesakes) > 1 else company.name

    def parts(self) -> list[Faultable]:
        return [self, *(part for pick in self.picks for part in (pick, *pick.present))]
