"""Arms whatever is unarmed. The weapons are this project's suggestion, and no rule prefers them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules_core.titanicus.catalogue.cards import Chassis, Wargear
from rules_core.titanicus.catalogue.knight_cards import BannerType
from rules_core.titanicus.forces.battlegroup import Banner, Scion, Titan
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Action
from rules_core.titanicus.forces.builder.knight_arms import pattern_objection, pattern_price, patterns_offered
from rules_core.titanicus.forces.builder.mounts import put, under
from rules_core.titanicus.forces.conditions import wargear_objections, weapon_objections

# By rack, for its mounts in order: something to strip shields, and something to finish the work.
_USUAL = {
    "warhound-arm": ("Plasma Blast Gun", "Vulcan Megabolter"),
    "reaver-arm": ("Gatling Blaster", "Melta Cannon"),
    "reaver-carapace": ("Apocalypse Missile Launcher",),
    "warlord-arm": ("Bellicosa Volcano Cannon", "Sunfury Plasma Annihilator"),
    "warlord-carapace": ("Apocalypse Missile Launchers",),
    "warbringer-arm": ("Gatling Blaster", "Volcano Cannon"),
    "warbringer-carapace": ("Mori Quake Cannon",),
    "dire-wolf-carapace": ("Volcano Cannon",),
    "warmaster-shoulder": ("Vulcan Megabolter", "Turbo Laser Destructor"),
    "iconoclast-arm": ("Desolator Chainsword", "Krius Grav Imploder"),
}


@dataclass
class Gap:
    """An empty mount, or a banner's unarmed Knights, with the price of each thing that could go there."""

    prices: dict[str, int]
    choice: str
    unit: Titan | Banner
    place: str = ""  # A Titan's mount. Empty for its ancillary system, and for a banner.

    @property
    def points(self) -> int:
        return self.prices[self.choice]

    @property
    def saving(self) -> int:
        return self.points - min(self.prices.values())

    def fill(self) -> None:
        if isinstance(self.unit, Banner):
            for knight in _unarmed(self.unit):
                knight.listing.pattern = self.choice
        elif chassis := self.place and self.unit.chassis:
            mount = next(mount for mount in chassis.mounts if mount.id == self.place)
            put(self.unit.listing.weapons, chassis, mount, self.choice)
        else:
            self.unit.listing.wargear.append(self.choice)


def gaps_in(context: BuilderContext, units: Iterable[Titan | Banner]) -> list[Gap]:
    """Each with its usual choice, or with the cheapest where that is what keeps the force within its limit."""
    gaps: list[Gap] = []
    for unit in units:
        if isinstance(unit, Titan) and unit.chassis:
            gaps += _titan_gaps(context, unit, unit.chassis)
        elif isinstance(unit, Banner) and unit.type:
            gaps += _banner_gaps(context, unit, unit.type)
    if gaps and context.spare_points is not None:
        excess = sum(gap.points for gap in gaps) - context.spare_points
        while 0 < excess <= sum(gap.saving for gap in gaps):
            dearest = max(gaps, key=lambda gap: gap.saving)
            excess -= dearest.saving
            dearest.choice = _cheapest(dearest.prices)
    return gaps


def arm_action(context: BuilderContext, unit: Titan | Banner) -> Iterator[Action]:
    def arm() -> str:
        for gap in gaps:
            gap.fill()
        return f"Armed {unit.name}: {', '.join(gap.choice for gap in gaps)}"

    if gaps := gaps_in(context, [unit]):
        yield Action("fill", "Arm it", arm, "fill", sum(gap.points for gap in gaps))


def _titan_gaps(context: BuilderContext, titan: Titan, chassis: Chassis) -> Iterator[Gap]:
    for mount in chassis.mounts:
        # A name that was not recognised is the player's to mend.
        if mount.id in titan.weapons or mount.fixed or any(under(titan.listing.weapons, chassis, mount)):
            continue
        cards = (card for card in context.catalogue.weapons.offered if mount.rack in card.racks)
        prices = {
            card.name: titan.weapon_price(card) for card in cards if not any(weapon_objections(card, mount, titan))
        }
        alike = [each for each in chassis.mounts if each.rack == mount.rack]
        usual = [name for name in _USUAL.get(mount.rack, ())[alike.index(mount) :] if name in prices]
        if prices:
            yield Gap(prices, usual[0] if usual else _cheapest(prices), titan, mount.id)
    if chassis.ancillary and not titan.bought("ancillary"):
        systems = (item for item in context.catalogue.wargear.offered if _is_system_for(context, titan, item))
        if prices := {item.name: titan.price_of(item) for item in systems}:
            yield Gap(prices, _cheapest(prices), titan)


def _is_system_for(context: BuilderContext, titan: Titan, item: Wargear) -> bool:
    return item.group == "ancillary" and not any(wargear_objections(item, None, titan, context.force.allegiance))


def _banner_gaps(context: BuilderContext, banner: Banner, kind: BannerType) -> Iterator[Gap]:
    if not (number := len(_unarmed(banner))):
        return
    patterns = [pattern for pattern in patterns_offered(context, kind) if not pattern_objection(pattern, banner)]
    as_the_rest = [knight.pattern for knight in banner.knights if knight.pattern][:1]
    if prices := {pattern.name: number * pattern_price(context, pattern) for pattern in as_the_rest or patterns}:
        yield Gap(prices, next(iter(prices)), banner)


def _unarmed(banner: Banner) -> list[Scion]:
    return [knight for knight in banner.knights if not (knight.arms or knight.listing.pattern)]


def _cheapest(prices: dict[str, int]) -> str:
    return min(prices, key=prices.__getitem__)
