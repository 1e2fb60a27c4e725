"""A Titan on paper, and the damage charts of a force."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules_core.forms import Terminal
from rules_core.paper.parts import Sheet, Table
from rules_core.paper.special_rules import special_rules
from rules_core.titanicus_ii.battle.damage.hits import LOCATIONS, RESULTS
from rules_core.titanicus_ii.battle.units import Titan
from rules_core.titanicus_ii.figures import ChartRow, Figures, LocationRow, Profile


def sheet(unit: Titan, terminal: Terminal) -> Sheet:
    """Tables stand in for the terminal's legends, and a printout marks house values for itself."""
    profile = unit.figures.profile
    facts = (fact for fact in terminal.facts if fact[0] != "Values")
    printed = replace(
        terminal,
        facts=(*facts, ("Strength of improvised attacks", str(profile.strength)), ("Class", profile.size.capitalize())),
        gauges=tuple(replace(gauge, legend=()) for gauge in terminal.gauges),
        switches=tuple(
            replace(switch, label=f"{switch.label} ({mount})", legend=())
            for switch, mount in zip(terminal.switches, unit.figures.weapons, strict=True)
        ),
    )
    locations = (_locations(profile),) if any(profile.tables.values()) else ()
    return Sheet(printed, tuple(special_rules(unit)), locations)


def _locations(profile: Profile) -> Table:
    def place(rows: Sequence[LocationRow], roll: int) -> str:
        row = min(rows, key=lambda row: (abs(row.roll - roll), row.roll))
        return f"{row.mount} {row.location} ({row.armour})".strip().capitalize()

    given = [row.roll for rows in profile.tables.values() for row in rows]
    rolls = range(min(given), max(given) + 1)
    house = any(profile.sources.get(facing, profile.source) == "house" for facing in profile.tables)
    facings = ((facing, rows) for facing, rows in profile.tables.items() if rows)
    cells = tuple((facing.capitalize(), *(place(rows, roll) for roll in rolls)) for facing, rows in facings)
    return Table("Location (Armour)" + "†" * house, cells, heads=("Roll", *map(str, rolls)))


def glossary(units: Sequence[Titan]) -> tuple[Table, ...]:
    return tuple(dict.fromkeys(_chart(titan.figures) for titan in units if titan.figures.chart))


def _chart(figures: Figures) -> Table:
    results = {option.value: option.label for option in RESULTS}

    def cells(row: ChartRow) -> tuple[str, ...]:
        return LOCATIONS[row.location], f"{row.score}+", f"{results[row.result]}. {row.text}".strip()

    rows = sorted(figures.chart, key=lambda row: (row.location, row.score))
    return Table(f"Damage chart: {figures.profile.chart}", tuple(map(cells, rows)), ("Location", "Score", "Result"))
