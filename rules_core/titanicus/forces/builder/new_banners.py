"""Adding a banner to a maniple, a Lance or the reinforcements."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from rules_core.forms import Field, Option
from rules_core.names import unused_name
from rules_core.titanicus.catalogue.cards import ManipleType
from rules_core.titanicus.catalogue.knight_cards import BannerType
from rules_core.titanicus.forces.battlegroup import Banner, Lance, Maniple
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Setting
from rules_core.titanicus.forces.builder.options import card_option, choices, reason
from rules_core.titanicus.forces.conditions import side_objections
from rules_core.titanicus.forces.force_file import BannerListing, KnightListing
from rules_core.titanicus.forces.knights.checks import check_banner_numbers, fits_maniple
from rules_core.titanicus.forces.knights.household_checks import LANCE_SIZE, lance_objection

Home = Lance | Maniple | None


def new_banner_settings(context: BuilderContext, home: Home) -> Iterator[Setting]:
    """The choice that adds a banner, if there is room for one."""
    kinds = {kind.name: kind for kind in context.catalogue.banners.offered}

    def add(name: str) -> str:
        listing = raise_banner(context, kinds[name], home)
        banners_of(context, home).append(listing)
        return f"Added {listing.name} to {home.title if home else 'the reinforcements'}"

    if not has_room(home):
        return
    offered = choices(banner_options(context, home, None))
    if home is None:
        flagged = (structs.replace(each, why=_one_too_many(context, kinds[each.value])) for each in offered["options"])
        offered["options"] = tuple(flagged)
    if offered["options"]:
        yield Setting(Field(name="banner", label="Add a banner", role="add", short="+ Banner", **offered), add)


def banner_options(context: BuilderContext, home: Home, in_place_of: Banner | None) -> Iterator[Option]:
    for kind in context.catalogue.banners.offered:
        points = in_place_of.points if in_place_of and in_place_of.type is kind else fresh_price(context, kind, home)
        figures = f'Scale {kind.scale} · Speed {kind.speed}" · BS {kind.ballistic_skill}+ · WS {kind.weapon_skill}+'
        option = card_option(kind, "", points, _objection(context, kind, home, in_place_of))
        yield structs.replace(option, lines=(f"{kind.size[0]} to {kind.size[1]} Knights", figures))


def raise_banner(context: BuilderContext, kind: BannerType, home: Home) -> BannerListing:
    """A banner of the smallest size, armed only if it has no choice."""
    name = fresh_name(context, kind)
    return BannerListing(id=context.new_id(), name=name, kind=kind.name, knights=fresh_knights(kind, home))


def fresh_knights(kind: BannerType, home: Home) -> list[KnightListing]:
    slots = home.type.banners if isinstance(home, Maniple) and home.type else None
    return [KnightListing(pattern=(slots.pattern or None) if slots else None) for _ in range(kind.size[0])]


def fresh_name(context: BuilderContext, kind: BannerType) -> str:
    return unused_name(kind.name, (listing.name for listing in context.force.listing.all_banners()))


def fresh_price(context: BuilderContext, kind: BannerType, home: Home) -> int:
    return context.price_of(BannerListing(id="", kind=kind.name, knights=fresh_knights(kind, home)))


def required_banners(context: BuilderContext, kind: ManipleType) -> list[BannerType]:
    if not (slots := kind.banners):
        return []
    return [banner for banner in context.catalogue.banners.offered if fits_maniple(banner, slots)][:1] * slots.fewest


def lance_types(context: BuilderContext) -> list[BannerType]:
    """Those of which a whole Lance may be made."""
    return [kind for kind in context.catalogue.banners.offered if kind.family in ("Questoris", "Cerastus")]


def banners_of(context: BuilderContext, home: Home) -> list[BannerListing]:
    return home.listing.banners if home else context.force.listing.banners


def has_room(home: Home) -> bool:
    if isinstance(home, Maniple):
        return bool(home.type and home.type.banners and len(home.banners) < home.type.banners.most)
    return home is None or len(home.banners) < LANCE_SIZE


def _objection(context: BuilderContext, kind: BannerType, home: Home, in_place_of: Banner | None) -> str:
    if isinstance(home, Maniple):
        fits = home.type and home.type.banners and fits_maniple(kind, home.type.banners)
        return "" if fits else f"{home.title} has no slot for it."
    if home is None:
        return reason(side_objections("traitor" if kind.family == "Stalker" else None, context.force.allegiance))
    if rule := lance_objection(kind.family, seneschal=bool(in_place_of and in_place_of.listing.seneschal)):
        return f"{rule[0].upper()}{rule[1:]}."
    retained = any(other.family == "Retainer" for other in home.banners if other is not in_place_of)
    return "A Lance may have one Armiger or Moirax banner." if retained and kind.family == "Retainer" else ""


def _one_too_many(context: BuilderContext, kind: BannerType) -> str:
    """The fault that one more such banner would bring, from the checks themselves."""
    newcomer = Banner(key="", listing=BannerListing(id="", kind=kind.name), type=kind)
    trial = replace(context.force, faults=[], banners=[*context.force.banners, newcomer])
    check_banner_numbers(trial)
    new = (fault.message for fault in trial.faults if fault not in context.force.faults)
    return next((f"With it, {message[0].lower()}{message[1:]}" for message in new), "")
