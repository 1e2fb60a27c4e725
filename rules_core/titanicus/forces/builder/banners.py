"""A banner's panel, and adding a banner to a maniple, a Lance or the reinforcements."""

from collections.abc import Iterator
from copy import deepcopy

from rules_core.forms import Field, Option
from rules_core.names import unused_name
from rules_core.titanicus.catalogue.knight_cards import BannerType
from rules_core.titanicus.forces.battlegroup import Banner, Lance, Maniple
from rules_core.titanicus.forces.builder.context import BuilderContext, including
from rules_core.titanicus.forces.builder.controls import Action, Section, Setting, name_setting, stored
from rules_core.titanicus.forces.builder.knight_arms import arms_settings
from rules_core.titanicus.forces.force_file import BannerListing, KnightListing
from rules_core.titanicus.forces.knights.checks import fits_maniple
from rules_core.titanicus.forces.knights.household_checks import LANCE_SIZE, lance_objection


def banner_section(context: BuilderContext, banner: Banner) -> Section:
    arms = arms_settings(context, banner, banner.type) if banner.type else ()
    return Section(
        part=banner,
        title=banner.name,
        subtitle=" · ".join(filter(None, (banner.kind, banner.rank))),
        points=banner.points,
        settings=(name_setting(banner, rare=True), _type(context, banner), *arms, *_rank(context, banner)),
        actions=tuple(_actions(context, banner)),
    )


def new_banner_settings(context: BuilderContext, home: Lance | Maniple | None) -> Iterator[Setting]:
    """The choice that adds a banner, if there is room for one."""

    def add(name: str) -> str:
        listing = raise_banner(context, kinds[name], home)
        _listings(context, home).append(listing)
        return f"Added {listing.name} to {home.title if home else 'the reinforcements'}"

    kinds = _types(context, home, None) if _has_room(home) else {}
    if kinds:
        yield Setting(Field(name="banner", label="Add a banner", options=tuple(map(_option, kinds.values()))), add)


def raise_banner(context: BuilderContext, kind: BannerType, home: Lance | Maniple | None) -> BannerListing:
    """A banner of the smallest size, armed only if it has no choice."""
    name = _fresh_name(context, kind)
    return BannerListing(id=context.new_id(), name=name, kind=kind.name, knights=_knights(kind, home))


def _knights(kind: BannerType, home: Lance | Maniple | None) -> list[KnightListing]:
    slots = home.type.banners if isinstance(home, Maniple) and home.type else None
    return [KnightListing(pattern=(slots.pattern or None) if slots else None) for _ in range(kind.size[0])]


def _fresh_name(context: BuilderContext, kind: BannerType) -> str:
    return unused_name(kind.name, (listing.name for listing in context.force.listing.all_banners()))


def _listings(context: BuilderContext, home: Lance | Maniple | None) -> list[BannerListing]:
    return home.listing.banners if home else context.force.listing.banners


def _has_room(home: Lance | Maniple | None) -> bool:
    if isinstance(home, Maniple):
        return bool(home.type and home.type.banners and len(home.banners) < home.type.banners.most)
    return home is None or len(home.banners) < LANCE_SIZE


def _types(context: BuilderContext, home: Lance | Maniple | None, banner: Banner | None) -> dict[str, BannerType]:
    """The types of banner that could join this home, replacing `banner` if one is given."""

    def serves(kind: BannerType) -> bool:
        if isinstance(home, Maniple):
            return bool(home.type and home.type.banners and fits_maniple(kind, home.type.banners))
        if home:
            retained = any(other.family == "Retainer" for other in home.banners if other is not banner)
            barred = lance_objection(kind.family, seneschal=bool(banner and banner.listing.seneschal))
            return not barred and not (retained and kind.family == "Retainer")
        return kind.family != "Stalker" or context.force.allegiance in (None, "traitor")

    return {kind.name: kind for kind in context.catalogue.banners.offered if serves(kind)}


def _option(kind: BannerType) -> Option:
    fewest, most = kind.size
    return Option(kind.name, kind.name, f"Scale {kind.scale} · {fewest} to {most} · from {kind.price(fewest)} points")


def _type(context: BuilderContext, banner: Banner) -> Setting:
    def change(name: str) -> str:
        summary, listing = f"Changed {banner.name}: {name}", banner.listing
        if banner.name.rstrip("0123456789 ") == banner.kind:
            listing.name = _fresh_name(context, kinds[name])
        listing.kind, listing.knights = name, _knights(kinds[name], banner.home)
        return summary

    kinds = _types(context, banner.home, banner)
    options = including(map(_option, kinds.values()), banner.kind)
    return Setting(Field(name="class", label="Banner", value=banner.kind, options=options, required=True), change)


def _rank(context: BuilderContext, banner: Banner) -> Iterator[Setting]:
    listing, lance = banner.listing, banner.home if isinstance(banner.home, Lance) else None

    def promote(rank: str | None) -> str:
        for other in context.force.all_banners:
            if other is not banner and rank and other.home is lance:
                appoint(other.listing, None)
            elif other is not banner and rank == "Seneschal" and other.listing.seneschal:
                appoint(other.listing, "High Scion")
        appoint(listing, rank)
        return f"{banner.name} is now led by {f'a {rank}' if rank else 'its own Lord'}"

    if lance or banner.rank:
        ranks = (Option("High Scion", "High Scion", "Leads its Lance"), Option("Seneschal", "Seneschal", "Leads all"))
        options = including(ranks if lance else (), banner.rank)
        yield Setting(Field(name="rank", label="Led by", value=banner.rank or None, options=options), promote)
    if options := including(_qualities(context) if listing.seneschal else (), listing.quality):
        hint = " ".join((banner.quality.summary, *banner.quality.doubts.values())) if banner.quality else ""
        field = Field(name="quality", label="Knightly quality", value=listing.quality, options=options, hint=hint)
        yield stored(listing, field, lambda quality: f"{banner.name}, knightly quality: {quality or 'none'}")


def _qualities(context: BuilderContext) -> Iterator[Option]:
    if household := context.force.household:
        for name in household.qualities:
            card = context.catalogue.quality(name, household.house)
            if not (card and card.retired):
                yield Option(name, name, card.summary if card else "")


def appoint(listing: BannerListing, rank: str | None) -> None:
    listing.high_scion, listing.seneschal = rank == "High Scion", rank == "Seneschal"
    if not listing.seneschal:
        listing.quality = None


def _actions(context: BuilderContext, banner: Banner) -> Iterator[Action]:
    home = banner.home if _has_room(banner.home) else None
    beside = banner.home.banners if banner.home else []
    twin = next((other for other in beside if other.type is banner.type and other.bare), None)
    kind = banner.type

    def copy(kind: BannerType) -> str:
        listing = twin.listing if twin else raise_banner(context, kind, home)
        listing.knights = deepcopy(banner.listing.knights)
        for knight, scion in zip(listing.knights, banner.knights, strict=True):
            knight.weapons = [card.name for card in scion.arms]
            knight.upgrades = [card.name for card in scion.upgrades if not card.court_only]
        if not twin:
            _listings(context, home).append(listing)
        return f"Copied {banner.name} to {listing.name or listing.id}"

    def drop_custom() -> str:
        banner.listing.custom = []
        return f"{banner.name}: removed its custom items"

    def remove() -> str:
        listings = _listings(context, banner.home)
        listings[:] = [listing for listing in listings if listing is not banner.listing]
        return f"Removed {banner.name}"

    if kind and not banner.bare:
        label = f"Copy to {twin.name}" if twin else "Copy" if home is banner.home else "Copy as a reinforcement"
        yield Action("copy", label, lambda: copy(kind))
    if banner.listing.custom:
        yield Action("drop-custom", "Remove custom items", drop_custom)
    yield Action("remove", "Remove", remove)
