"""Looks a force's names up in the catalogue. A name that matches nothing is a fault with a code `unknown_...`."""

from collections import Counter

from msgspec.structs import replace

from rules_core.crews.bought_honours import bought_crew
from rules_core.crews.honours import crew_from, honours_of
from rules_core.crews.records import Crew, WrittenCrew
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.spelling import nearest, suggestion
from rules_core.titanicus.catalogue.cards import ALLEGIANCES, Chassis, Legend, Legio
from rules_core.titanicus.catalogue.index import Index
from rules_core.titanicus.catalogue.knight_cards import BannerType
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces import force_file
from rules_core.titanicus.forces.battlegroup import Banner, Battlegroup, Household, Lance, Maniple, Part, Scion, Titan
from rules_core.titanicus.forces.conditions import available
from rules_core.titanicus.forces.custom_legios import found_legio
from rules_core.titanicus.forces.knights.loadout import arm_knight
from rules_core.titanicus.forces.loadout import arm, equip


def look_up(file: force_file.ForceFile, catalogue: Catalogue) -> Battlegroup:
    return _Lookup(catalogue).force(file)


class _Lookup:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.custom_legios: Index[Legio] = Index(())
        self.keys: set[str] = set()
        self.repeats: Counter[str] = Counter()
        self.knight_keys: Counter[str] = Counter()

    def force(self, file: force_file.ForceFile) -> Battlegroup:
        force = Battlegroup(key="force", listing=file)
        if written := name_key(file.allegiance or ""):
            force.allegiance = next((side for side in ALLEGIANCES if side == written), None)
            if not force.allegiance:
                cure = suggestion(written, ALLEGIANCES)
                force.fault("bad_allegiance", f"There is no allegiance “{file.allegiance}”. {cure}")
        for legio in file.custom_legios:
            key = self.distinct(f"legio-{legio.id or name_key(legio.name)}", "-")
            force.founded_legios.append(found_legio(key, legio, force.allegiance, self.catalogue))
        self.custom_legios = Index(founded.legio for founded in force.founded_legios)
        force.maniples = [self.maniple(maniple, number) for number, maniple in enumerate(file.maniples, 1)]
        force.reinforcements = [self.titan(unit, None) for unit in file.reinforcements]
        force.lances = [self.lance(lance, number) for number, lance in enumerate(file.lances, 1)]
        force.banners = [self.banner(banner, None) for banner in file.banners]
        if file.household is not None or force.lances:
            force.household = self.household(file.household or force_file.HouseholdListing(), force)
        for lance in force.lances:
            if lance.listing.household is not None:
                lance.household = self.household(lance.listing.household, force)
        for banner in force.all_banners:
            if written_quality := banner.listing.quality:
                household = (isinstance(banner.home, Lance) and banner.home.household) or force.household
                banner.quality = self.catalogue.quality(written_quality, household.house if household else None)
        return force

    def maniple(self, listing: force_file.ManipleListing, number: int) -> Maniple:
        maniple = Maniple(key=self.distinct(f"maniple-{listing.id or number}", "-"), listing=listing, title="")
        maniple.type = maniple.find(self.catalogue.maniples, "maniple", listing.type, f"Maniple {number}")
        maniple.title = self.distinct(listing.name or (maniple.type.title if maniple.type else listing.type), " ")
        maniple.legio = self.legio(listing.legio, maniple, maniple.title)
        maniple.common_swaps = tuple(common.swap for common in self.catalogue.swaps.offered)
        maniple.titans = [self.titan(unit, maniple) for unit in listing.units]
        maniple.banners = [self.banner(banner, maniple) for banner in listing.banners]
        return maniple

    def legio(self, written: str | None, part: Part, owner: str) -> Legio | None:
        if not written:
            return None
        return self.custom_legios.named(written) or part.find(self.catalogue.legios, "Legio", written, owner)

    def titan(self, listing: force_file.TitanListing, maniple: Maniple | None) -> Titan:
        titan = Titan(key=self.distinct(f"unit-{listing.id}", "-"), listing=listing, maniple=maniple)
        self.classify(titan)
        titan.legio = self.legio(listing.legio, titan, titan.name) or (maniple.legio if maniple else None)
        if titan.legend and not (titan.legio or maniple):
            titan.legio = self.catalogue.legios.named(titan.legend.legio)
        if titan.chassis:
            arm(titan, titan.chassis, self.catalogue)
            equip(titan, titan.chassis, self.catalogue)
        if listing.trait and (traits := self.catalogue.personal_traits.all_named(listing.trait)):
            titan.trait = next((trait for trait in traits if available(trait, titan.legio)), traits[0])
        if listing.bought_honours:
            _buy_crew(titan)
        elif listing.crew:
            _seat_crew(titan, listing.crew)
        return titan

    def classify(self, titan: Titan) -> None:
        listing, catalogue = titan.listing, self.catalogue
        if not catalogue.chassis.named(listing.kind):
            if banner := catalogue.banners.named(listing.kind):
                cause = f"{titan.name} is listed as a Titan, but {banner.name} is a class of banner."
                titan.fault("unknown_class", f"{cause} List it under “banners”, with its “knights”.")
                return
            if omitted := catalogue.omissions.named(listing.kind):
                cause = f"{titan.name} is a {omitted.name}, which cannot be fielded here: {omitted.reason}."
                titan.fault("unknown_class", f"{cause} Remove it, or add its card to a club’s catalogue.")
                return
            if legend := catalogue.legends.named(listing.kind):
                listing.kind, listing.legend = legend.chassis, legend.name
        titan.chassis = titan.find(catalogue.chassis, "class", listing.kind, titan.name)
        if listing.legend:
            titan.legend = titan.find(catalogue.legends, "legend", listing.legend, titan.name)
        if titan.chassis and titan.legend and titan.legend.chassis == titan.chassis.name:
            titan.chassis = _legendary(titan.chassis, titan.legend)

    def household(self, listing: force_file.HouseholdListing, force: Battlegroup) -> Household:
        """One that can fight for only one side gives the force that allegiance."""
        owner, catalogue = "The Household", self.catalogue
        oath = force.find(catalogue.households, "allegiance", listing.allegiance, owner) if listing.allegiance else None
        if oath and len(oath.sides) == 1 and not force.allegiance:
            force.allegiance = oath.sides[0]
        return Household(oath, force.find(catalogue.houses, "House", listing.house, owner) if listing.house else None)

    def lance(self, listing: force_file.LanceListing, number: int) -> Lance:
        key = self.knight_key(f"lance-{listing.id or number}")
        lance = Lance(key=key, listing=listing, title=listing.name or f"Lance {number}")
        lance.banners = [self.banner(banner, lance) for banner in listing.banners]
        return lance

    def banner(self, listing: force_file.BannerListing, home: Lance | Maniple | None) -> Banner:
        banner = Banner(key=self.knight_key(f"banner-{listing.id}"), listing=listing, home=home)
        banner.type = kind = banner.find(self.catalogue.banners, "banner", listing.kind, banner.name)
        if kind:
            for place, knight in enumerate(listing.knights):
                banner.knights.append(Scion(listing=knight, title=_knight_title(banner, kind, place)))
                arm_knight(banner.knights[-1], banner, kind, self.catalogue.knight_weapons)
        return banner

    def knight_key(self, wanted: str) -> str:
        """A key that is not yet in use. A repeat gets a prefix, since a player's id could imitate a suffix."""
        self.knight_keys[wanted] += 1
        return wanted if self.knight_keys[wanted] == 1 else f"again-{self.knight_keys[wanted]}-{wanted}"

    def distinct(self, wanted: str, joiner: str) -> str:
        """`wanted`, numbered if it has been given out before."""
        key = wanted
        while key in self.keys:
            self.repeats[wanted] += 1
            key = f"{wanted}{joiner}{self.repeats[wanted] + 1}"
        self.keys.add(key)
        return key


def _legendary(chassis: Chassis, legend: Legend) -> Chassis:
    return replace(
        chassis,
        points=legend.points,
        command=legend.command or chassis.command,
        ballistic_skill=legend.ballistic_skill or chassis.ballistic_skill,
        weapon_skill=legend.weapon_skill or chassis.weapon_skill,
        mounts=tuple(replace(mount, fixed=legend.weapons.get(mount.id, mount.fixed)) for mount in chassis.mounts),
        mutations=0,
    )


def _buy_crew(titan: Titan) -> None:
    try:
        titan.crew = bought_crew(titan.listing.bought_honours, titan.berth)
    except Refusal as refusal:
        titan.crew = Crew(bought=True)
        titan.fault(refusal.code, f"{titan.name}: {refusal.message}")


def _seat_crew(titan: Titan, listing: WrittenCrew) -> None:
    try:
        titan.crew = crew_from(listing)
    except Refusal:
        for written in listing.honours:
            try:
                crew_from(WrittenCrew(honours=(written,), added=listing.added))
            except Refusal as refusal:
                guess = nearest(written, (honour.name for honour in honours_of("imperial")))
                message = f"There is no battle honour “{written}”. Did you mean {guess}?" if guess else refusal.message
                titan.fault(refusal.code, f"{titan.name}: {message}")


def _knight_title(banner: Banner, kind: BannerType, place: int) -> str:
    if kind.leader == kind.follower:
        return f"{kind.follower} {place + 1}"
    return f"{kind.follower} {place}" if place else banner.rank or kind.leader
