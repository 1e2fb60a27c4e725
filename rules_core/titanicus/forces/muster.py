"""A looked-up force as the rest of the site sees it: a report to read, and cards to fight with."""

from rules_core.forces import Card, ForceReport, UnitLine
from rules_core.refusal import Refusal
from rules_core.titanicus.catalogue.entries import Chassis
from rules_core.titanicus.figures import Ability, TitanFigures
from rules_core.titanicus.forces.battlegroup import REINFORCEMENTS, Battlegroup, Titan


def report(force: Battlegroup) -> ForceReport:
    faults = tuple(fault for part in force.parts() for fault in part.faults)
    return ForceReport(
        name=force.sheet.name or "",
        points=force.points,
        limit=force.sheet.limit or None,
        legal=not faults,
        units=tuple(map(_line, force.titans)),
        faults=faults,
        warnings=tuple(warning for part in force.parts() for warning in part.warnings),
    )


def cards(force: Battlegroup) -> tuple[Card[TitanFigures], ...]:
    for part in force.parts():
        for fault in part.faults:
            if fault.code.startswith("unknown_"):
                raise Refusal(fault.code, fault.message)
    return tuple(_card(titan, titan.chassis) for titan in force.titans if titan.chassis)


def _line(titan: Titan) -> UnitLine:
    equipment = (
        *(weapon.name for weapon in (*titan.weapons.values(), *titan.unmounted)),
        *(item.name for item in titan.purchases),
        "Princeps Seniores" if titan.sheet.seniores else None,
        titan.sheet.trait,
    )
    return UnitLine(
        id=titan.sheet.id,
        name=titan.name,
        kind=titan.kind,
        points=titan.points,
        group=titan.maniple.title if titan.maniple else REINFORCEMENTS,
        equipment=tuple(filter(None, equipment)),
        crewed=titan.chassis is not None,
    )


def _card(titan: Titan, chassis: Chassis) -> Card[TitanFigures]:
    maniple = titan.maniple.type if titan.maniple else None
    abilities = [*chassis.abilities, *(Ability(item.name, item.wargear.summary) for item in titan.purchases)]
    if titan.sheet.trait:
        abilities.append(Ability(titan.sheet.trait, "Personal trait."))
    figures = TitanFigures(
        chassis=chassis.name,
        scale=chassis.scale,
        command=chassis.command,
        ballistic_skill=chassis.ballistic_skill,
        weapon_skill=chassis.weapon_skill,
        speed=chassis.speed,
        manoeuvre=chassis.manoeuvre,
        clades=chassis.clades,
        shields=chassis.shields,
        reactor=chassis.reactor,
        head=chassis.head,
        body=chassis.body,
        legs=chassis.legs,
        weapons={mount: weapon.figures for mount, weapon in titan.weapons.items()},
        seniores=titan.sheet.seniores,
        legio=titan.legio.name if titan.legio else "",
        maniple=maniple.name if maniple else "",
        abilities=tuple(abilities),
    )
    return Card(
        id=titan.sheet.id,
        name=titan.name,
        kind=chassis.name,
        points=titan.points,
        worth=chassis.scale,
        figures=figures,
        crew=titan.crew,
    )
