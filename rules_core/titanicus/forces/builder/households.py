"""The Household's settings, and the panels of its Lances and of a force's reinforcement banners."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rules_core.forms import Field, Option
from rules_core.titanicus.forces.battlegroup import Lance, Part
from rules_core.titanicus.forces.builder.banners import appoint, banner_section
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Section, Setting, group_name_setting, removal
from rules_core.titanicus.forces.builder.filling import fill_action, give_leader
from rules_core.titanicus.forces.builder.new_banners import fresh_price, lance_types, new_banner_settings, raise_banner
from rules_core.titanicus.forces.builder.options import card_option, choices, chosen_name
from rules_core.titanicus.forces.force_file import ForceFile, HouseholdListing, LanceListing
from rules_core.titanicus.forces.knights.household_checks import LANCE_SIZE


def household_settings(context: BuilderContext) -> Iterator[Setting]:
    """A battlegroup with maniples cannot become a Household, so it is not asked."""
    force = context.force
    if force.household or not force.maniples:
        yield _allegiance(context)
    if force.household:
        yield _house(context)
        yield _new_lance(context)


def knight_sections(context: BuilderContext) -> Iterator[Section]:
    force = context.force
    for lance in force.lances:
        yield _lance_section(context, lance)
    yield Section(
        part=Part(key="banners"),
        title="Freeblades" if force.household else "Support banners",
        subtitle=f"Knights outside any {'Lance' if force.household else 'maniple'}",
        points=sum(banner.points for banner in force.banners),
        controls=partial(new_banner_settings, context, None),
        only_a_heading=True,
        sections=[banner_section(context, banner) for banner in force.banners],
    )


def _allegiance(context: BuilderContext) -> Setting:
    listing, household = context.force.listing, context.force.household
    known = {card.name: card for card in context.catalogue.households.offered}

    def change(name: str | None) -> str:
        if name is None:
            return _disband(listing)
        house = listing.household.house if listing.household else None
        listing.household = HouseholdListing(allegiance=name, house=house)
        if context.force.allegiance not in known[name].sides:
            listing.allegiance = next(iter(known[name].sides), None)
        return f"Household: {name}"

    written = listing.household.allegiance if listing.household else None
    value = chosen_name(household.allegiance if household else None, written)
    offered = (Option(name, name.removeprefix("Questoris "), card.ability.summary) for name, card in known.items())
    options = choices(offered, value)["options"]
    hint = "" if household else "A force of Knights in Lances, in place of maniples."
    field = Field(name="household", label="Household", value=value, options=options, hint=hint)
    return Setting(field if household else replace(field, role="add", short="+ Household"), change)


def _disband(listing: ForceFile) -> str:
    """Lances alone would make it a Household still, so their banners stay on as support."""
    banners = [banner for lance in listing.lances for banner in lance.banners]
    for banner in banners:
        appoint(banner, None)
    listing.household, listing.lances, listing.banners = None, [], [*banners, *listing.banners]
    return "Household: none, so its Lances’ banners are now support banners" if banners else "Household: none"


def _house(context: BuilderContext) -> Setting:
    household, listing = context.force.household, context.force.listing.household or HouseholdListing()

    def change(name: str | None) -> str:
        context.force.listing.household = HouseholdListing(allegiance=listing.allegiance, house=name)
        return f"House: {name or 'none'}"

    value = chosen_name(household.house if household else None, listing.house)
    options = choices(
        (card_option(house, ", ".join(house.qualities)) for house in context.catalogue.houses.offered), value
    )["options"]
    return Setting(Field(name="house", label="House", value=value, options=options), change)


def _new_lance(context: BuilderContext) -> Setting:
    kinds = {kind.name: kind for kind in lance_types(context)}

    def add(name: str) -> str:
        lances, lance = context.force.listing.lances, LanceListing(id=context.new_id())
        lances.append(lance)
        for _ in range(LANCE_SIZE):
            lance.banners.append(raise_banner(context, kinds[name], None))
        give_leader(context, lance)
        return f"Added Lance {len(lances)}"

    options = tuple(
        Option(name, f"Three {name}s", points=LANCE_SIZE * fresh_price(context, kind, None))
        for name, kind in kinds.items()
    )
    return Setting(Field(name="lance", label="Add a Lance", options=options, role="add", short="+ Lance"), add)


def _lance_section(context: BuilderContext, lance: Lance) -> Section:
    return Section(
        part=lance,
        title=lance.title,
        subtitle="Three banners, one of them led by a High Scion or the Seneschal",
        points=lance.points,
        controls=lambda: (
            *new_banner_settings(context, lance),
            group_name_setting(lance, "Lance name"),
            removal(lance, "Remove Lance", context.force.listing.lances),
        ),
        shortcuts=partial(fill_action, context, lance),
        sections=[banner_section(context, banner) for banner in lance.banners],
    )
