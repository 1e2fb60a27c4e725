"""The Household's settings, and the panels of its Lances and of a force's reinforcement banners."""

from collections.abc import Iterator

from rules_core.forms import Field, Option
from rules_core.titanicus.forces.battlegroup import Part
from rules_core.titanicus.forces.builder.bench import Bench
from rules_core.titanicus.forces.builder.controls import Action, Section, Setting
from rules_core.titanicus.forces.builder.fields import chosen_name, including
from rules_core.titanicus.knights.builder.banners import banner_section, new_banner_settings, raise_banner
from rules_core.titanicus.knights.household_checks import LANCE_SIZE
from rules_core.titanicus.knights.parts import Lance
from rules_core.titanicus.knights.sheet import HouseholdSheet, LanceSheet


def household_settings(bench: Bench) -> Iterator[Setting]:
    """A battlegroup with maniples cannot become a Household, so it is not asked."""
    force = bench.force
    if force.household or not force.maniples:
        yield _allegiance(bench)
    if force.household:
        yield _house(bench)
        yield _new_lance(bench)


def knight_sections(bench: Bench) -> Iterator[Section]:
    force = bench.force
    for lance in force.lances:
        yield _lance_section(bench, lance)
    yield Section(
        part=Part(key="banners"),
        title="Freeblades" if force.household else "Support banners",
        subtitle=f"Knights outside any {'Lance' if force.household else 'maniple'}",
        points=sum(banner.points for banner in force.banners),
        settings=tuple(new_banner_settings(bench, None)),
        sections=[banner_section(bench, banner) for banner in force.banners],
    )


def _allegiance(bench: Bench) -> Setting:
    sheet, household = bench.force.sheet, bench.force.household
    known = {entry.name: entry for entry in bench.catalogue.households}

    def change(name: str | None) -> str:
        if name is None:
            sheet.household = None
            return "Household: none"
        sheet.household = HouseholdSheet(allegiance=name, house=sheet.household.house if sheet.household else None)
        if bench.force.allegiance not in known[name].sides:
            sheet.allegiance = next(iter(known[name].sides), None)
        return f"Household: {name}"

    written = sheet.household.allegiance if sheet.household else None
    value = chosen_name(household.allegiance if household else None, written)
    offered = (Option(name, name.removeprefix("Questoris "), entry.ability.summary) for name, entry in known.items())
    options = including(offered, value)
    hint = "" if household else "A force of Knights in Lances, in place of maniples."
    field = Field(name="household", label="Household", value=value, options=options, hint=hint, rare=not household)
    return Setting(field, change)


def _house(bench: Bench) -> Setting:
    household, sheet = bench.force.household, bench.force.sheet.household or HouseholdSheet()

    def change(name: str | None) -> str:
        bench.force.sheet.household = HouseholdSheet(allegiance=sheet.allegiance, house=name)
        return f"House: {name or 'none'}"

    value = chosen_name(household.house if household else None, sheet.house)
    options = including((Option(house.name, house.name) for house in bench.catalogue.houses), value)
    return Setting(Field(name="house", label="House", value=value, options=options), change)


def _new_lance(bench: Bench) -> Setting:
    kinds = {kind.name: kind for kind in bench.catalogue.banners if kind.family in ("Questoris", "Cerastus")}

    def add(name: str) -> str:
        lances, lance = bench.force.sheet.lances, LanceSheet(id=bench.new_id())
        lances.append(lance)
        for _ in range(LANCE_SIZE):
            lance.banners.append(raise_banner(bench, kinds[name], None))
        led = any(banner.sheet.seneschal for banner in bench.force.all_banners)
        lance.banners[0].seneschal, lance.banners[0].high_scion = not led, led
        return f"Added Lance {len(lances)}"

    options = tuple(Option(name, f"Three {name}s") for name in kinds)
    return Setting(Field(name="lance", label="Add a Lance", options=options), add)


def _lance_section(bench: Bench, lance: Lance) -> Section:
    def rename(name: str | None) -> str:
        lance.sheet.name = name
        return f"Renamed {lance.title} to {name}" if name else f"Removed the name of {lance.title}"

    def remove() -> str:
        lances = bench.force.sheet.lances
        # A Lance without an id is keyed by its number, and a second tap must not reach the one that moves up.
        for number, sheet in enumerate(lances, 1):
            sheet.id = sheet.id or str(number)
        lances[:] = [sheet for sheet in lances if sheet is not lance.sheet]
        return f"Removed {lance.title}"

    name = Field(name="name", label="Lance name", kind="text", value=lance.sheet.name, rare=True)
    return Section(
        part=lance,
        title=lance.title,
        subtitle="Three banners, one of them led by a High Scion or the Seneschal",
        points=lance.points,
        settings=(*new_banner_settings(bench, lance), Setting(name, rename)),
        actions=(Action("remove", "Remove Lance", remove),),
        sections=[banner_section(bench, banner) for banner in lance.banners],
    )
