"""A looked-up force as the rest of the site sees it: a report to read, and cards to fight with."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules_core.catalogue.cards import figures_from
from rules_core.force_rules.faults import refuse_unknown, report_on
from rules_core.forces import Card, ExtraLine, ForceReport, UnitLine
from rules_core.refusal import Refusal
from rules_core.titanicus.catalogue.cards import Chassis, CustomLegio, WeaponCard
from rules_core.titanicus.catalogue.knight_cards import weapon_key
from rules_core.titanicus.figures import CORRUPTED, Ability, BannerFigures, Knight, TitanFigures, Weapon
from rules_core.titanicus.forces.abilities import (
    abilities_of,
    banner_abilities,
    banner_actives,
    boons_from,
    mounts_served,
    named,
    titan_actives,
)
from rules_core.titanicus.forces.battlegroup import REINFORCEMENTS, Banner, Battlegroup, Lance, Titan

_COMMAND_BONUS = {"High Scion": 2, "Seneschal": 3}


def report(force: Battlegroup) -> ForceReport:
    parts, file = list(force.parts()), force.listing
    units = (part for part in parts if isinstance(part, Titan | Banner))
    lines = (_titan_line(unit) if isinstance(unit, Titan) else _banner_line(unit) for unit in units)
    return report_on(parts, lines, name=file.name or "", points=force.points, limit=file.limit or None)


def cards(force: Battlegroup) -> tuple[Card[Any], ...]:
    refuse_unknown(fault for part in force.parts() for fault in part.faults)
    titans = (_titan_card(titan, titan.chassis) for titan in force.titans if titan.chassis)
    return (*titans, *(_banner_card(banner, force) for banner in force.all_banners))


def _titan_line(titan: Titan) -> UnitLine:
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
        extras=tuple(ExtraLine(item.name, item.points) for item in titan.listing.custom),
    )


def _titan_card(titan: Titan, chassis: Chassis) -> Card[TitanFigures]:
    maniple = titan.maniple.type if titan.maniple else None
    abilities = tuple(abilities_of(titan))
    figures = figures_from(
        chassis,
        TitanFigures,
        chassis=chassis.name,
        command=chassis.command + _corruption(titan),
        weapons={mount: _upgraded(weapon, mount, titan) for mount, weapon in titan.weapons.items()},
        seniores=titan.listing.seniores,
        legio=titan.legio.name if titan.legio else "",
        legio_stratagems=titan.legio.stratagems if isinstance(titan.legio, CustomLegio) else (),
        maniple=maniple.name if maniple else "",
        group=titan.maniple.key if titan.maniple else "",
        abilities=named((*chassis.abilities, *abilities, *_taint(titan))),
        actives=titan_actives(titan),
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


def _banner_line(banner: Banner) -> UnitLine:
    alike = Counter(" + ".join(item.name for item in knight.equipment) or "Unarmed" for knight in banner.knights)
    equipment = (
        *(f"{number} \N{MULTIPLICATION SIGN} {arms}" for arms, number in alike.items()),
        banner.rank,
        banner.listing.quality,
        *(item.name for item in banner.listing.custom),
    )
    return UnitLine(
        id=banner.listing.id,
        name=banner.name,
        kind=banner.kind,
        points=banner.points,
        group=banner.home.title if banner.home else REINFORCEMENTS,
        in_formation=banner.home is not None,
        equipment=tuple(filter(None, equipment)),
        crewed=False,
        extras=tuple(ExtraLine(item.name, item.points) for item in banner.listing.custom),
    )


def _banner_card(banner: Banner, force: Battlegroup) -> Card[BannerFigures]:
    kind = banner.type
    if kind is None or not banner.knights:
        raise Refusal("empty_banner", f"{banner.name} has no Knights to field. Add some, or remove the banner.")
    household = (banner.home.household or force.household) if isinstance(banner.home, Lance) else None
    abilities = (*kind.abilities, *dict.fromkeys(banner_abilities(banner, household)))
    guns = {knight: [item for item in knight.equipment if item.dice] for knight in banner.knights}
    figures = figures_from(
        kind,
        BannerFigures,
        chassis=kind.name,
        command_bonus=_COMMAND_BONUS.get(banner.rank, 0),
        ion_bonus=max(knight.pattern.ion_bonus if knight.pattern else 0 for knight in banner.knights),
        knights=tuple(Knight(knight.title, tuple(weapon_key(gun.name) for gun in guns[knight])) for knight in guns),
        weapons={weapon_key(gun.name): gun.figures for carried in guns.values() for gun in carried},
        rank=banner.rank,
        house=household.house.name if household and household.house else "",
        formation=banner.home.title if banner.home else "",
        group=banner.home.key if banner.home else "",
        abilities=named(abilities),
        actives=banner_actives(banner, household),
    )
    return Card(
        id=banner.listing.id,
        name=banner.name,
        kind=kind.name,
        points=banner.points,
        worth=kind.scale,
        figures=figures,
        crew=None,
        boons=boons_from(ability for ability in abilities if ability.boons),
    )
