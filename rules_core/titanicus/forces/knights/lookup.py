"""Looks up a force's banners, Lances and Household. A name that matches nothing is an `unknown_` fault."""

from collections import Counter

from rules_core.titanicus.catalogue.knight_cards import BannerType
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.battlegroup import Banner, Battlegroup, Household, Lance, Maniple, Scion
from rules_core.titanicus.forces.card_search import find
from rules_core.titanicus.forces.force_file import BannerListing, HouseholdListing, LanceListing
from rules_core.titanicus.forces.knights.loadout import arm


def look_up_knights(force: Battlegroup, catalogue: Catalogue) -> None:
    lookup = _KnightLookup(catalogue)
    for maniple in force.maniples:
        maniple.banners = [lookup.banner(listing, maniple) for listing in maniple.listing.banners]
    force.lances = [lookup.lance(listing, number) for number, listing in enumerate(force.listing.lances, 1)]
    force.banners = [lookup.banner(listing, None) for listing in force.listing.banners]
    if force.listing.household is not None or force.lances:
        force.household = household = lookup.household(force.listing.household or HouseholdListing(), force)
        if household.allegiance and len(household.allegiance.sides) == 1 and not force.allegiance:
            force.allegiance = household.allegiance.sides[0]


class _KnightLookup:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.keys: Counter[str] = Counter()

    def household(self, listing: HouseholdListing, force: Battlegroup) -> Household:
        owner, catalogue = "The Household", self.catalogue
        return Household(
            find(catalogue.households, "allegiance", listing.allegiance, force, owner) if listing.allegiance else None,
            find(catalogue.houses, "House", listing.house, force, owner) if listing.house else None,
        )

    def lance(self, listing: LanceListing, number: int) -> Lance:
        lance = Lance(
            key=self.key(f"lance-{listing.id or number}"), listing=listing, title=listing.name or f"Lance {number}"
        )
        lance.banners = [self.banner(banner, lance) for banner in listing.banners]
        return lance

    def banner(self, listing: BannerListing, home: Lance | Maniple | None) -> Banner:
        banner = Banner(key=self.key(f"banner-{listing.id}"), listing=listing, home=home)
        banner.type = kind = find(self.catalogue.banners, "banner", listing.kind, banner, banner.name)
        if kind:
            for place, knight in enumerate(listing.knights):
                banner.knights.append(Scion(listing=knight, title=_title(banner, kind, place)))
                arm(banner.knights[-1], banner, kind, self.catalogue.knight_weapons)
        return banner

    def key(self, wanted: str) -> str:
        """A key that is not yet in use. A repeat gets a prefix, since a player's id could imitate a suffix."""
        self.keys[wanted] += 1
        return wanted if self.keys[wanted] == 1 else f"again-{self.keys[wanted]}-{wanted}"


def _title(banner: Banner, kind: BannerType, place: int) -> str:
    if kind.leader == kind.follower:
        return f"{kind.follower} {place + 1}"
    return f"{kind.follower} {place}" if place else banner.rank or kind.leader
