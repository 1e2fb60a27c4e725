"""The builder's outermost panel: the force's own settings, round its maniples and reinforcements."""

from rules_core.forms import Field, Option
from rules_core.titanicus.catalogue.entries import ALLEGIANCES
from rules_core.titanicus.forces.builder.bench import Bench
from rules_core.titanicus.forces.builder.controls import Section, Setting
from rules_core.titanicus.forces.builder.custom_legios import legio_section, new_legio_setting
from rules_core.titanicus.forces.builder.extras import custom_settings, stratagem_settings
from rules_core.titanicus.forces.builder.fields import including
from rules_core.titanicus.forces.builder.maniples import maniple_section, new_maniple_setting, reinforcements_section
from rules_core.titanicus.forces.checks import TITANIC_CLASH, needs_no_maniple
from rules_core.titanicus.forces.sheet import ForceSheet
from rules_core.titanicus.knights.builder.households import household_settings, knight_sections


def force_section(bench: Bench) -> Section:
    force, sheet = bench.force, bench.force.sheet
    return Section(
        part=force,
        title=sheet.name or "Battlegroup",
        points=force.points,
        settings=(
            _name(sheet),
            _allegiance(bench),
            _limit(sheet),
            *(() if force.household else (new_maniple_setting(bench), _clash(sheet))),
            *household_settings(bench),
            *stratagem_settings(bench),
            new_legio_setting(bench),
            *custom_settings("The force", sheet.custom),
        ),
        sections=[
            *(legio_section(bench, founding) for founding in force.foundings),
            *(maniple_section(bench, maniple) for maniple in force.maniples),
            *knight_sections(bench),
            reinforcements_section(bench),
        ],
    )


def _name(sheet: ForceSheet) -> Setting:
    def change(name: str) -> str:
        sheet.name = name
        return f"Renamed the force to {name}"

    return Setting(Field(name="name", label="Force name", kind="text", value=sheet.name, required=True), change)


def _allegiance(bench: Bench) -> Setting:
    def change(side: str | None) -> str:
        bench.force.sheet.allegiance = side
        return f"Allegiance: {(side or 'none').title()}"

    value = bench.force.allegiance or (bench.force.sheet.allegiance or "").strip() or None
    options = including((Option(side, side.title()) for side in ALLEGIANCES), value)
    return Setting(Field(name="allegiance", label="Allegiance", value=value, options=options), change)


def _limit(sheet: ForceSheet) -> Setting:
    def change(limit: int | None) -> str:
        sheet.limit = limit or None
        return f"Points limit: {limit:,}" if limit else "Points limit: none"

    return Setting(Field(name="limit", label="Points limit", kind="number", value=sheet.limit or None), change)


def _clash(sheet: ForceSheet) -> Setting:
    def change(clash: bool) -> str:
        sheet.mission = TITANIC_CLASH if clash else None
        return "Built for Titanic Clash" if clash else "No longer built for Titanic Clash"

    clash, hint = needs_no_maniple(sheet.mission), "That mission needs no maniple."
    field = Field(name="clash", label="For Titanic Clash", kind="toggle", value=clash, hint=hint, rare=not clash)
    return Setting(field, change)
