"""A force as its file gives it: names as the player wrote them, nothing looked up.

Each call reads its own copy, so edits may change it in place. A *listing* is one part of the file, such as a Titan.
"""

from collections.abc import Collection, Iterator
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct, field

from rules_core.crews.records import WrittenCrew
from rules_core.documents import Json, to_json
from rules_core.force_rules.force_file import MAX_NAME, read_as, without_nulls
from rules_core.force_rules.unsettled import Unsettled

RULESET = "titanicus-2018"
Name: TypeAlias = Annotated[str, Meta(max_length=MAX_NAME)]


class _Listing(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class CustomItem(_Listing, kw_only=True):
    """Something that the catalogue lacks, at the player's own price."""

    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    points: int = 0


class TitanListing(_Listing, kw_only=True):
    id: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    name: Name | None = None
    kind: Name = field(name="class")
    legend: Name | None = None  # The Titan of Legend that it is; `class` may name it instead.
    legio: Name | None = None
    seniores: bool = False
    trait: Name | None = None
    weapons: dict[Name, Name | None] = {}  # By mount.
    upgrades: dict[Name, list[Name]] = {}  # By mount.
    wargear: list[Name] = []  # With its mutations and its ancillary system.
    custom: list[CustomItem] = []
    crew: WrittenCrew | None = None
    bought_honours: list[Name] = []  # For a one-off game, in place of its own crew.
    mutations: list[Name] = []  # These two are read into `wargear`, and never written.
    ancillary: Name | None = None

    def __post_init__(self) -> None:
        self.wargear = [*self.wargear, *self.mutations, *filter(None, [self.ancillary])]
        self.mutations, self.ancillary = [], None


class KnightListing(_Listing, kw_only=True):
    """A pattern, such as Errant or Lancer, stands for its weapons. Upgrades may also be listed among the weapons."""

    pattern: Name | None = None
    weapons: list[Name] = []
    upgrades: list[Name] = []


class BannerItem(_Listing, kw_only=True):
    """A banner's custom item, whose name may be empty."""

    name: Name
    points: int = 0


class BannerListing(_Listing, kw_only=True):
    id: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    name: Name | None = None
    kind: Name = field(name="class")
    knights: Annotated[list[KnightListing], Meta(max_length=50)] = []  # Its leader first.
    high_scion: bool = False
    seneschal: bool = False
    quality: Name | None = None  # The Seneschal's.
    custom: list[BannerItem] = []


class HouseholdListing(_Listing, kw_only=True):
    allegiance: Name | None = None  # Imperialis, Traitoris, Mechanicus or Oblitus.
    house: Name | None = None


class LanceListing(_Listing, kw_only=True):
    id: Name | None = None  # Keeps its panel's key the same while other Lances come and go.
    name: Name | None = None
    household: HouseholdListing | None = None  # In allies' joint force, where it is not the first one's.
    banners: list[BannerListing] = []


class ManipleListing(_Listing, kw_only=True):
    id: Name | None = None  # Keeps its panel's key the same while other maniples come and go.
    type: Name
    name: Name | None = None
    legio: Name | None = None
    units: list[TitanListing] = []
    banners: list[BannerListing] = []


class LegioListing(_Listing, kw_only=True):
    """A Crusade Legio of the player's own. Maniples and reinforcements give its name as their `legio`."""

    id: Name | None = None  # Keeps its panel's key the same once it has been renamed.
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    picks: list[Name] = []  # Its traits, stratagems and wargear.


class ForceFile(_Listing, kw_only=True):
    ruleset: str = RULESET
    name: Name | None = None
    allegiance: Name | None = None
    limit: Annotated[int, Meta(ge=0)] | None = None
    mission: Name | None = None
    notes: str | None = None
    maniples: list[ManipleListing] = []
    reinforcements: list[TitanListing] = []
    household: HouseholdListing | None = None
    lances: list[LanceListing] = []
    banners: list[BannerListing] = []
    stratagems: list[Name] = []
    level: Name | None = None  # Of the battle, which sets the hand of stratagems. By default the points decide.
    custom_legios: list[LegioListing] = []
    custom: list[CustomItem] = []
    unsettled: Unsettled = []

    def units(self) -> Iterator[TitanListing]:
        for maniple in self.maniples:
            yield from maniple.units
        yield from self.reinforcements

    def banner_homes(self) -> "list[ManipleListing | LanceListing | ForceFile]":
        return [*self.maniples, *self.lances, self]

    def all_banners(self) -> list[BannerListing]:
        return [banner for home in self.banner_homes() for banner in home.banners]


def read_force_file(force: Json) -> ForceFile:
    return read_as(force, ForceFile, RULESET, without_nulls, _banners_apart)


def write_force_file(force_file: ForceFile) -> Json:
    """The force's JSON. What could not be read back is refused."""
    force = {"ruleset": RULESET, "name": "", "maniples": [], "reinforcements": [], **to_json(force_file)}
    read_force_file(force)
    return force


def _banners_apart(home: object, among: str = "reinforcements") -> object:
    """A banner that is listed among the Titans, known by its `knights`, joins the `banners` beside them."""
    if not isinstance(home, dict):
        return home
    if isinstance(maniples := home.get("maniples"), list):
        home = home | {"maniples": [_banners_apart(maniple, "units") for maniple in maniples]}
    units, banners = home.get(among), home.get("banners", [])
    if not (isinstance(units, list) and isinstance(banners, list)):
        return home
    strays = [unit for unit in units if isinstance(unit, dict) and "knights" in unit]
    return home | {among: [unit for unit in units if unit not in strays], "banners": [*banners, *strays]}


def keep_only(file: ForceFile, unit_ids: Collection[str]) -> ForceFile:
    """For a line-up. A maniple or Lance that is left empty goes too."""
    for titans in (file.reinforcements, *(maniple.units for maniple in file.maniples)):
        titans[:] = [titan for titan in titans if titan.id in unit_ids]
    for home in file.banner_homes():
        home.banners = [banner for banner in home.banners if banner.id in unit_ids]
    file.maniples = [maniple for maniple in file.maniples if maniple.units or maniple.banners]
    file.lances = [lance for lance in file.lances if lance.banners]
    return file
