"""The builder's outermost panel: the force's own settings, round its maniples and reinforcements."""

from rules_core.forms import Field, Option
from rules_core.titanicus.catalogue.cards import ALLEGIANCES
from rules_core.titanicus.forces.builder.context import BuilderContext, including
from rules_core.titanicus.forces.builder.controls import Section, Setting, stored
from rules_core.titanicus.forces.builder.custom_legios import legio_section, new_legio_setting
from rules_core.titanicus.forces.builder.extras import custom_settings, stratagem_settings
from rules_core.titanicus.forces.builder.households import household_settings, knight_sections
from rules_core.titanicus.forces.builder.maniples import maniple_section, new_maniple_setting, reinforcements_section
from rules_core.titanicus.forces.checks import TITANIC_CLASH, needs_no_maniple
from rules_core.titanicus.forces.force_file import ForceFile


def force_section(context: BuilderContext) -> Section:
    force, listing = context.force, context.force.listing
    name_field = Field(name="name", label="Force name", kind="text", value=listing.name, required=True)
    return Section(
        part=force,
        title=listing.name or "Battlegroup",
        points=force.points,
        settings=(
            stored(listing, name_field, lambda name: f"Renamed the force to {name}"),
            _allegiance(context),
            _limit(listing),
            *(() if force.household else (new_maniple_setting(context), _clash(listing))),
            *household_settings(context),
            *stratagem_settings(context),
            new_legio_setting(context),
            *custom_settings("The force", listing.custom),
        ),
        sections=[
            *(legio_section(context, founded) for founded in force.founded_legios),
            *(maniple_section(context, maniple) for maniple in force.maniples),
            *knight_sections(context),
            reinforcements_section(context),
        ],
    )


def _allegiance(context: BuilderContext) -> Setting:
    value = context.force.allegiance or (context.force.listing.allegiance or "").strip() or None
    options = including((Option(side, side.title()) for side in ALLEGIANCES), value)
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
