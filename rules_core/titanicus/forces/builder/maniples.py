"""The panels that hold Titans: each maniple's, and the reinforcements'."""

from collections.abc import Iterator
from functools import partial

from rules_core.forms import Field, Option
from rules_core.titanicus.catalogue.entries import Legio, ManipleType
from rules_core.titanicus.forces.battlegroup import REINFORCEMENTS, Maniple, Part
from rules_core.titanicus.forces.builder.bench import Bench
from rules_core.titanicus.forces.builder.controls import Action, Section, Setting
from rules_core.titanicus.forces.builder.fields import chosen_name, doubts_of, including, legio_setting
from rules_core.titanicus.forces.builder.titans import titan_section
from rules_core.titanicus.forces.sheet import ManipleSheet
from rules_core.titanicus.forces.slots import fit, tallied
from rules_core.titanicus.knights.builder.banners import banner_section, new_banner_settings, raise_banner
from rules_core.titanicus.knights.checks import fits_maniple


def maniple_section(bench: Bench, maniple: Maniple) -> Section:
    def remove() -> str:
        maniples = bench.force.sheet.maniples
        # A maniple without an id is keyed by its number, and a second tap must not reach the one that moves up.
        for number, sheet in enumerate(maniples, 1):
            sheet.id = sheet.id or str(number)
        maniples[:] = [sheet for sheet in maniples if sheet is not maniple.sheet]
        return f"Removed {maniple.title}"

    return Section(
        part=maniple,
        title=maniple.title,
        subtitle=_make_up(maniple.type) if maniple.type else "",
        points=maniple.points,
        settings=(
            legio_setting(bench, maniple.title, maniple.sheet),
            *new_banner_settings(bench, maniple),
            _type(bench, maniple),
            _name(maniple),
        ),
        actions=(*_additions(bench, maniple), Action("remove", "Remove maniple", remove)),
        sections=[
            *(titan_section(bench, titan) for titan in maniple.titans),
            *(banner_section(bench, banner) for banner in maniple.banners),
        ],
    )


def reinforcements_section(bench: Bench) -> Section:
    titans = bench.force.reinforcements
    return Section(
        part=Part(key=REINFORCEMENTS.lower()),
        title=REINFORCEMENTS,
        subtitle="Titans outside any maniple",
        points=sum(titan.points for titan in titans),
        settings=(_auxiliary(bench),),
        actions=tuple(_additions(bench, None)),
        sections=[titan_section(bench, titan) for titan in titans],
    )


def new_maniple_setting(bench: Bench) -> Setting:
    def add(name: str) -> str:
        kind = _types(bench)[name]
        legio = bench.catalogue.legios.named(kind.legio) or _usual_legio(bench)
        sheet = ManipleSheet(id=bench.new_id(), type=name, legio=legio.name if legio else None)
        bench.force.sheet.maniples.append(sheet)
        _fill(bench, sheet, kind, legio, present=[])
        return f"Added {kind.title}"

    return Setting(Field(name="maniple", label="Add a maniple", options=_type_options(bench)), add)


def _type(bench: Bench, maniple: Maniple) -> Setting:
    def change(name: str) -> str:
        kind = _types(bench)[name]
        legio = bench.catalogue.legios.named(kind.legio) or maniple.legio
        maniple.sheet.type, maniple.sheet.legio = name, kind.legio or maniple.sheet.legio
        # Armed Titans are seated first and never dropped: one without a slot stays, and shows a fault.
        titans = sorted((titan for titan in maniple.titans if titan.chassis), key=lambda titan: titan.bare)
        surplus = [
            titans[place] for place in fit(kind, bench.swaps_for(legio), [titan.kind for titan in titans]).surplus
        ]
        for titan in surplus:
            if titan.bare:
                bench.withdraw(titan)
        _fill(bench, maniple.sheet, kind, legio, present=[titan.kind for titan in titans if titan not in surplus])
        return f"Changed {maniple.title} to {kind.title}"

    value = chosen_name(maniple.type, maniple.sheet.type)
    options = including(_type_options(bench), value)
    field = Field(name="type", label="Maniple", value=value, options=options, required=True, rare=bool(maniple.type))
    return Setting(field, change)


def _name(maniple: Maniple) -> Setting:
    def change(name: str | None) -> str:
        maniple.sheet.name = name
        return f"Renamed {maniple.title} to {name}" if name else f"Removed the name of {maniple.title}"

    return Setting(Field(name="name", label="Maniple name", kind="text", value=maniple.sheet.name, rare=True), change)


def _fill(bench: Bench, sheet: ManipleSheet, kind: ManipleType, legio: Legio | None, present: list[str]) -> None:
    """Adds a Titan for each empty mandatory slot, and sees that someone leads."""
    wanted = [slot.takes[0] for slot in fit(kind, bench.swaps_for(legio), present).unfilled]
    for name in sorted(wanted, key=kind.mandatory.index):
        sheet.units.append(bench.recruit(name))
    if kind.banners and not sheet.banners:
        home = Maniple(key="", sheet=sheet, title=kind.title, type=kind)
        fitting = [each for each in bench.catalogue.banners.offered if fits_maniple(each, kind.banners)]
        for banner in fitting[:1] * kind.banners.fewest:
            sheet.banners.append(raise_banner(bench, banner, home))
    if sheet.units and not any(unit.seniores for unit in sheet.units):
        sheet.units[0].seniores = True


def _additions(bench: Bench, maniple: Maniple | None) -> Iterator[Action]:
    for chassis in bench.classes_for(maniple, maniple.legio if maniple else None):
        if maniple or not chassis.auxiliary:
            verb = "-".join(("add", *chassis.name.lower().split()))
            yield Action(verb, f"Add {chassis.name}", partial(_add, bench, maniple, chassis.name))


def _auxiliary(bench: Bench) -> Setting:
    """The rarer classes share one list, where a button each would crowd a phone."""
    options = tuple(
        Option(chassis.name, f"{chassis.name} · {chassis.points} pts", f"Scale {chassis.scale}")
        for chassis in bench.classes_for(None, None)
        if chassis.auxiliary
    )
    field = Field(name="auxiliary", label="Add an Auxiliary Titan", options=options, hint="One for each maniple.")
    return Setting(field, partial(_add, bench, None))


def _add(bench: Bench, maniple: Maniple | None, kind: str) -> str:
    unit = bench.recruit(kind)
    if not maniple and (legio := _usual_legio(bench)):
        joins = any(chassis.name == kind and not chassis.independent for chassis in bench.classes_for(None, legio))
        unit.legio = legio.name if joins else None
    bench.units_of(maniple).append(unit)
    return f"Added {unit.name} to {maniple.title if maniple else 'the reinforcements'}"


def _usual_legio(bench: Bench) -> Legio | None:
    """Most forces are of one Legio, so a newcomer starts in the one that is already there."""
    return next((titan.legio for titan in bench.force.titans if titan.legio), None)


def _types(bench: Bench) -> dict[str, ManipleType]:
    return {kind.name: kind for kind in bench.catalogue.maniples}


def _type_options(bench: Bench) -> tuple[Option, ...]:
    return tuple(Option(kind.name, kind.title, _make_up(kind)) for kind in bench.catalogue.maniples.offered)


def _make_up(kind: ManipleType) -> str:
    optional = f"; may add {tallied(kind.optional)}" if kind.optional else ""
    only = f" · Legio {kind.legio} only" if kind.legio else ""
    banners = f"; {kind.banners.fewest} to {kind.banners.most} Knight banners" if kind.banners else ""
    return (
        f"{tallied(kind.mandatory)}{optional}{banners}{only} · {kind.trait}. {kind.summary} {doubts_of(kind)}".strip()
    )
