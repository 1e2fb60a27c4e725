"""A looked-up force as the rest of the site sees it: a report to read, and cards to fight with."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules_core.force_rules.faults import refuse_unknown
from rules_core.forces import Card, ForceReport, UnitLine
from rules_core.titanicus.catalogue.cards import Chassis, WeaponCard
from rules_core.titanicus.figures import CORRUPTED, Ability, TitanFigures, Weapon
from rules_core.titanicus.forces.abilities import abilities_of, boons_from, mounts_served, named
from rules_core.titanicus.forces.battlegroup import REINFORCEMENTS, Battlegroup, Titan
from rules_core.titanicus.forces.knights.muster import banner_card, banner_line


def report(force: Battlegroup) -> ForceReport:
    faults = tuple(fault for part in force.parts() for fault in part.faults)
    return ForceReport(
        name=force.listing.name or "",
        points=force.points,
        limit=force.listing.limit or None,
        legal=not faults,
        units=tuple(_lines(force)),
        faults=faults,
        warnings=tuple(warning for part in force.parts() for warning in part.warnings),
    )


def cards(force: Battlegroup) -> tuple[Card[Any], ...]:
    refuse_unknown(fault for part in force.parts() for fault in part.faults)
    titans = (_card(titan, titan.chassis) for titan in force.titans if titan.chassis)
    return (*titans, *(banner_card(banner, force) for banner in force.all_banners))


def _lines(force: Battlegroup) -> Iterator[UnitLine]:
    """A line for each unit: by maniple, then by Lance, then the reinforcements."""
    for maniple in force.maniples:
        yield from (*map(_line, maniple.titans), *map(banner_line, maniple.banners))
    for lance in force.lances:
        yield from map(banner_line, lance.banners)
    yield from (*map(_line, force.reinforcements), *map(banner_line, force.banners))


def _line(titan: Titan) -> UnitLine:
    equipment = (
        *(weapon.name for weapon in (*titan.weapons.values(), *titan.unmounted)),
        *(item.name for item in titan.purchases),
        "Princeps Seniores" if titan.listing.seniores else None,
        titan.listing.trait,
        titan.legend.name if titan.legend and titan.legend.name != titan.name else None,
        *(item.name for item in titan.listing.custom),
        *(f"Bought honour: {name}" for name in titan.listing.bought_honours),
    )
    return UnitLine(
        id=titan.listing.id,
        name=titan.name,
        kind=titan.kind,
        points=titan.points,
        group=titan.maniple.title if titan.maniple else REINFORCEMENTS,
        in_formation=titan.maniple is not None,
        equipment=tuple(filter(None, equipment)),
        crewed=titan.chassis is not None,
    )


def _card(titan: Titan, chassis: Chassis) -> Card[TitanFigures]:
    maniple = titan.maniple.type if titan.maniple else None
    abilities = tuple(abilities_of(titan))
    figures = TitanFigures(
        chassis=chassis.name,
        scale=chassis.scale,
        command=chassis.command + _corruption(titan),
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
        weapons={mount: _upgraded(weapon, mount, titan) for mount, weapon in titan.weapons.items()},
        seniores=titan.listing.seniores,
        legio=titan.legio.name if titan.legio else "",
        maniple=maniple.name if maniple else "",
        abilities=named((*chassis.abilities, *abilities, *_taint(titan))),
    )
    return Card(
        id=titan.listing.id,
        name=titan.name,
        kind=chassis.name,
        points=titan.points,
        worth=chassis.scale,
        figures=figures,
        crew=titan.crew,
        berth=titan.berth,
        boons=boons_from((*(ability for ability in chassis.abilities if ability.boons), *abilities)),
    )


def _corruption(titan: Titan) -> int:
    """What its mutations take from its Command checks."""
    return 0 if not titan.corrupted else 2 if titan.bought("mutation") else 1


def _taint(titan: Titan) -> Iterator[Ability]:
    if penalty := _corruption(titan):
        yield Ability(CORRUPTED, f"-{penalty} to Command checks, already counted in its Command.")


def _upgraded(weapon: WeaponCard, mount: str, titan: Titan) -> Weapon:
    traits = weapon.traits
    for item in titan.purchases:
        wargear = item.wargear
        if mount in mounts_served(titan, item):
            traits = (*(trait for trait in traits if trait.name not in wargear.drops_traits), *wargear.adds_traits)
    return replace(weapon.figures, traits=traits)
