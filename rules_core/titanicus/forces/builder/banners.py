"""A banner's panel: its type, who leads it, copying it and removing it."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy
from functools import partial

from rules_core.forms import Field, Option
from rules_core.titanicus.catalogue.knight_cards import BannerType
from rules_core.titanicus.forces.battlegroup import Banner, Lance
from rules_core.titanicus.forces.builder.arming import arm_action
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import (
    Action,
    Control,
    Section,
    Setting,
    name_setting,
    stored,
)
from rules_core.titanicus.forces.builder.knight_arms import arms_settings
from rules_core.titanicus.forces.builder.new_banners import (
    banner_options,
    banners_of,
    fresh_knights,
    fresh_name,
    has_room,
    raise_banner,
)
from rules_core.titanicus.forces.builder.options import (
    choices,
)
from rules_core.titanicus.forces.force_file import BannerListing


def banner_section(context: BuilderContext, banner: Banner) -> Section:
    def controls() -> Iterator[Control]:
        yield name_setting(banner, rare=True)
        yield _type(context, banner)
        if banner.type:
            yield from arms_settings(context, banner, banner.type)
        yield from _rank(context, banner)
        yield from _actions(context, banner)

    alike = Counter(knight.pattern.name if knight.pattern else "unarmed" for knight in banner.knights)
    return Section(
        part=banner,
        title=banner.name,
        subtitle=banner.kind,
        summary=" · ".join(f"{number} \N{MULTIPLICATION SIGN} {arms}" for arms, number in alike.items()),
        badge=banner.rank,
        kind=banner.kind,
        points=banner.points,
        controls=controls,
        shortcuts=partial(arm_action, context, banner),
    )


def _type(context: BuilderContext, banner: Banner) -> Setting:
    def change(name: str) -> str:
        summary, listing = f"Changed {banner.name}: {name}", banner.listing
        if banner.name.rstrip("0123456789 ") == banner.kind:
            listing.name = fresh_name(context, kinds[name])
        listing.kind, listing.knights = name, fresh_knights(kinds[name], banner.home)
        return summary

    kinds = {kind.name: kind for kind in context.catalogue.banners.offered}
    offered = choices(banner_options(context, banner.home, banner), banner.kind)
    return Setting(Field(name="class", label="Banner", value=banner.kind, required=True, **offered), change)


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
        offered = choices(ranks if lance else (), banner.rank)
        yield Setting(Field(name="rank", label="Led by", value=banner.rank or None, **offered), promote)
    if options := choices(_qualities(context) if listing.seneschal else (), listing.quality)["options"]:
        field = Field(name="quality", label="Knightly quality", value=listing.quality, options=options)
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
    home = banner.home if has_room(banner.home) else None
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
            banners_of(context, home).append(listing)
        return f"Copied {banner.name} to {listing.name or listing.id}"

    def drop_custom() -> str:
        banner.listing.custom = []
        return f"{banner.name}: removed its custom items"

    def remove() -> str:
        listings = banners_of(context, banner.home)
        listings[:] = [listing for listing in listings if listing is not banner.listing]
        return f"Removed {banner.name}"

    if kind and not banner.bare:
        label = f"Copy to {twin.name}" if twin else "Copy" if home is banner.home else "Copy as a reinforcement"
        yield Action("copy", label, lambda: copy(kind), "copy")
    if banner.listing.custom:
        yield Action("drop-custom", "Remove custom items", drop_custom)
    yield Action("remove", "Remove", remove, "remove")
