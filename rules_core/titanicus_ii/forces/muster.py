"""Looks a force's Titans up, prices them and finds their faults."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from rules_core.catalogue.house_values import HouseValues, house_values
from rules_core.crews.honours import crew_from, unearned_honours
from rules_core.crews.records import Berth, Crew, WrittenCrew
from rules_core.documents import convert, to_json
from rules_core.force_rules.faults import list_report, refuse_unknown
from rules_core.forces import Card, Fault, ForceReport, UnitLine
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus_ii.catalogue.loader import Catalogue, named
from rules_core.titanicus_ii.figures import Figures, Profile, Weapon
from rules_core.titanicus_ii.forces.force_file import ForceFile, TitanListing

# House values for whatever the `values` of a card that the catalogue lacks leave out.
_UNLISTED = Profile(
    name="Titan",
    source="house",
    points=0,
    size="battle",
    speed=15,
    man=1,
    gunnery=4,
    ccs=4,
    shields=4,
    repair_dice=4,
    strength=6,
)
_LABELS = {"man": "Man", "ccs": "CCS", "shots": "RoF"}


@dataclass
class PricedTitan:
    """A Titan as far as it could be looked up."""

    listing: TitanListing
    profile: Profile | None = None
    weapons: dict[str, Weapon] = field(default_factory=dict)
    crew: Crew = field(default_factory=Crew)
    faults: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)

    @property
    def points(self) -> int:
        """A price in `values` is the whole price."""
        extras = 0 if "points" in self.listing.values else sum(weapon.points for weapon in self.weapons.values())
        return self.profile.points + extras if self.profile else 0

    @property
    def kind(self) -> str:
        return self.profile.name if self.profile else self.listing.card

    def fault(self, code: str, cause: str) -> None:
        self.faults.append(Fault(code, self.listing.id, f"{self.listing.title}: {cause}"))


def look_up(listing: TitanListing, catalogue: Catalogue) -> PricedTitan:
    titan = PricedTitan(listing)
    try:
        titan.crew = crew_from(listing.crew or WrittenCrew())
    except Refusal as refusal:
        titan.fault(refusal.code, refusal.message)
    for code, cause in unearned_honours(titan.crew):
        titan.fault(code, cause)
    card = named(catalogue.titans, listing.card)
    if card is None and not listing.values:
        known = listed(each.name for each in catalogue.titans if not each.retired)
        titan.fault("unknown_card", f"there is no such card as “{listing.card}”. Use {known}, or give its “values”.")
        return titan
    if card is None:
        cause = f"{listing.title} is not in the catalogue, so house values fill the gaps."
        titan.warnings.append(Fault("unlisted_card", listing.id, f"{cause} Add its card to change them."))
    written = to_json(card or _UNLISTED) | listing.values | {"name": card.name if card else listing.card}
    titan.profile = convert(written, Profile, f"The “values” of {listing.title}") if listing.values else card
    if titan.profile:
        _arm(titan, titan.profile, catalogue)
        if titan.profile.chart and not named(catalogue.charts, titan.profile.chart):
            titan.fault("unknown_chart", f"there is no damage chart “{titan.profile.chart}”. Add it, or name none.")
    return titan


def _arm(titan: PricedTitan, profile: Profile, catalogue: Catalogue) -> None:
    carried: dict[str, str | None] = {mount.name: mount.weapon for mount in profile.mounts}
    for written, choice in titan.listing.weapons.items():
        if mount := next((each for each in carried if name_key(each) == name_key(written, ("arm",))), None):
            carried[mount] = choice
        else:
            titan.fault("unknown_mount", f"it has no mount “{written}”. Use {listed(carried) or 'no weapons'}.")
    for mount, name in carried.items():
        if not name:
            continue
        if (weapon := named(catalogue.weapons, name)) is None:
            titan.fault("unknown_weapon", f"there is no weapon “{name}”. Pick another, or add its card.")
            continue
        titan.weapons[mount] = weapon
        if why := objection(weapon, profile):
            titan.fault("wrong_weapon", f"{why} Pick another.")


def objection(weapon: Weapon, profile: Profile) -> str:
    """Why such a Titan cannot carry the weapon, or nothing if it can."""
    return "" if weapon.fits(profile.size) else f"{weapon.name} is for {listed(weapon.sizes)} Titans."


def report(file: ForceFile, titans: list[PricedTitan]) -> ForceReport:
    faults = (fault for titan in titans for fault in titan.faults)
    warnings = (warning for titan in titans for warning in titan.warnings)
    found = list_report(file, [_line(titan) for titan in titans], faults, warnings)
    return replace(found, facts=(("Allegiance", file.allegiance.title()),) if file.allegiance else ())


def _line(titan: PricedTitan) -> UnitLine:
    arms = tuple(weapon.name for weapon in titan.weapons.values())
    return UnitLine(id=titan.listing.id, name=titan.listing.title, kind=titan.kind, points=titan.points, equipment=arms)


def card_of(titan: PricedTitan, catalogue: Catalogue) -> Card[Figures]:
    refuse_unknown(titan.faults)
    profile = titan.profile
    assert profile is not None  # Or its card was unknown.
    chart = named(catalogue.charts, profile.chart) if profile.chart else None
    return Card(
        id=titan.listing.id,
        name=titan.listing.title,
        kind=profile.name,
        points=titan.points,
        worth=profile.vp or profile.experience,
        figures=Figures(profile=profile, weapons=titan.weapons, chart=chart.rows if chart else ()),
        crew=titan.crew,
        berth=Berth(
            tags=() if profile.size == "battle" else (profile.size,),
            mounts={mount: weapon.name for mount, weapon in titan.weapons.items()},
        ),
    )


def house_values_of(titan: PricedTitan, catalogue: Catalogue) -> Iterator[HouseValues]:
    """A force's own `values` count as house values."""
    yield from house_values(titan.profile, "unit", changed=titan.listing.values, labels=_LABELS)
    for weapon in {weapon.name: weapon for weapon in titan.weapons.values()}.values():
        yield from house_values(weapon, "weapon", labels=_LABELS)
    if titan.profile and titan.profile.chart:
        yield from house_values(named(catalogue.charts, titan.profile.chart), "rule")
