"""The builder's outermost panel: the force's own settings, round its maniples and reinforcements."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from rules_core.forces import Panel
from rules_core.forms import Field, Option
from rules_core.titanicus.catalogue.cards import ALLEGIANCES
from rules_core.titanicus.forces.builder.caveats import caveats_of
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Section, Setting, stored
from rules_core.titanicus.forces.builder.custom_legios import legio_section, new_legio_setting
from rules_core.titanicus.forces.builder.extras import custom_settings, stratagem_settings
from rules_core.titanicus.forces.builder.households import household_settings, knight_sections
from rules_core.titanicus.forces.builder.maniples import maniple_section, new_maniple_setting, reinforcements_section
from rules_core.titanicus.forces.builder.new_banners import new_banner_settings
from rules_core.titanicus.forces.builder.options import choices
from rules_core.titanicus.forces.builder.recruits import new_titan_setting
from rules_core.titanicus.forces.checks import TITANIC_CLASH, needs_no_maniple
from rules_core.titanicus.forces.force_file import ForceFile


def force_panel(context: BuilderContext, draw: Callable[[Section], Panel]) -> Panel:
    return replace(draw(force_section(context)), caveats=caveats_of(context.force, context.catalogue))


def force_section(context: BuilderContext) -> Section:
    force = context.force
    house = force.household.house if force.household else None
    whose = (*(card.name for card in (house, *force.legios) if card), (force.allegiance or "").title())
    return Section(
        part=force,
        title=force.listing.name or "Battlegroup",
        subtitle=" · ".join(filter(None, whose)),
        summary=" · ".join(filter(None, whose)),
        points=force.points,
        controls=partial(_controls, context),
        sections=[
            *(legio_section(context, founded) for founded in force.founded_legios),
            *(maniple_section(context, maniple) for maniple in force.maniples),
            *knight_sections(context),
            reinforcements_section(context),
        ],
    )


def _controls(context: BuilderContext) -> Iterator[Setting]:
    listing = context.force.listing
    name_field = Field(name="name", label="Force name", kind="text", value=listing.name, required=True, role="name")
    yield stored(listing, name_field, lambda name: f"Renamed the force to {name}")
    yield _allegiance(context)
    yield _limit(listing)
    if not context.force.household:
        yield new_maniple_setting(context)
        yield _clash(listing)
    yield from household_settings(context)
    yield new_titan_setting(context)
    yield from new_banner_settings(context, None)
    yield from stratagem_settings(context)
    yield new_legio_setting(context)
    yield from custom_settings("The force", listing.custom)


def _allegiance(context: BuilderContext) -> Setting:
    value = context.force.allegiance or (context.force.listing.allegiance or "").strip() or None
    options = choices((Option(side, side.title()) for side in ALLEGIANCES), value)["options"]
    oath = context.force.household.allegiance if context.force.household else None
    sworn = bool(oath and len(oath.sides) == 1)  # Such a Household always gives the force a side.
    field = Field(name="allegiance", label="Allegiance", value=value, options=options, required=sworn)
    return stored(context.force.listing, field, lambda side: f"Allegiance: {(side or 'none').title()}")


def _limit(force_file: ForceFile) -> Setting:
    def change(limit: int | None) -> str:
        force_file.limit = limit or None
        return f"Points limit: {limit:,}" if limit else "Points limit: none"

    return Setting(Field(name="limit", label="Points limit", kind="number", value=force_file.limit or None), change)


def _clash(force_file: ForceFile) -> Setting:
    def change(clash: bool) -> str:
        force_file.mission = TITANIC_CLASH if clash else None
        return "Built for Titanic Clash" if clash else "No longer built for Titanic Clash"

    clash, hint = needs_no_maniple(force_file.mission), "That mission needs no maniple."
    field = Field(name="clash", label="For Titanic Clash", kind="toggle", value=clash, hint=hint, rare=not clash)
    return Setting(field, change)
