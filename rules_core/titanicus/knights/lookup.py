"""Looks up a force's banners, Lances and Household. A name that matches nothing is an `unknown_` fault."""

from collections import Counter

from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.battlegroup import Battlegroup, Maniple
from rules_core.titanicus.forces.finding import find
from rules_core.titanicus.knights.arming import arm
from rules_core.titanicus.knights.entries import BannerType
from rules_core.titanicus.knights.parts import Banner, Household, Lance, Scion
from rules_core.titanicus.knights.sheet import BannerSheet, HouseholdSheet, LanceSheet


def look_up_knights(force: Battlegroup, catalogue: Catalogue) -> None:
    lookup = _Lookup(catalogue)
    for maniple in force.maniples:
        maniple.banners = [lookup.banner(sheet, maniple) for sheet in maniple.sheet.banners]
    force.lances = [lookup.lance(sheet, number) for number, sheet in enumerate(force.sheet.lances, 1)]
    force.banners = [lookup.banner(sheet, None) for sheet in force.sheet.banners]
    if force.sheet.household is not None or force.lances:
        force.household = household = lookup.household(force.sheet.household or HouseholdSheet(), force)
        if household.allegiance and len(household.allegiance.sides) == 1 and not force.allegiance:
            force.allegiance = household.allegiance.sides[0]


class _Lookup:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.keys: Counter[str] = Counter()

    def household(self, sheet: HouseholdSheet, force: Battlegroup) -> Household:
        owner, catalogue = "The Household", self.catalogue
        return Household(
            find(catalogue.households, "allegiance", sheet.allegiance, force, owner) if sheet.allegiance else None,
            find(catalogue.houses, "House", sheet.house, force, owner) if sheet.house else None,
        )

    def lance(self, sheet: LanceSheet, number: int) -> Lance:
        lance = Lance(key=self.key(f"lance-{sheet.id or number}"), sheet=sheet, title=sheet.name or f"Lance {number}")
        lance.banners = [self.banner(banner, lance) for banner in sheet.banners]
        return lance

    def banner(self, sheet: BannerSheet, home: Lance | Maniple | None) -> Banner:
        banner = Banner(key=self.key(f"banner-{sheet.id}"), sheet=sheet, home=home)
        banner.type = kind = find(self.catalogue.banners, "banner", sheet.kind, banner, banner.name)
        if kind:
            for place, knight in enumerate(sheet.knights):
                banner.knights.append(Scion(sheet=knight, title=_title(banner, kind, place)))
                arm(banner.knights[-1], banner, kind, self.catalogue.knight_weapons)
        return banner

    def key(self, wanted: str) -> str:
        """Marked in front if it has been given out before, where no id could imitate the mark."""
        self.keys[wanted] += 1
        return wanted if self.keys[wanted] == 1 else f"again-{self.keys[wanted]}-{wanted}"


def _title(banner: Banner, kind: BannerType, place: int) -> str:
    if kind.leader == kind.follower:
        return f"{kind.follower} {place + 1}"
    return f"{kind.follower} {place}" if place else banner.rank or kind.leader
