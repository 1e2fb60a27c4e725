"""A looked-up force as the rest of the site sees it: a report to read, and cards to fight with."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rules_core.boons import Boon
from rules_core.force_rules.faults import refuse_unknown
from rules_core.forces import Card, ForceReport, UnitLine
from rules_core.names import name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.catalogue.cards import Chassis, WeaponCard
from rules_core.titanicus.catalogue.knight_cards import weapon_key
from rules_core.titanicus.figures import CORRUPTED, Ability, BannerFigures, Knight, TitanFigures, Weapon
from rules_core.titanicus.forces.abilities import abilities_of, boons_from, mounts_served, named
from rules_core.titanicus.forces.battlegroup import REINFORCEMENTS, Banner, Battlegroup, Household, Lance, Titan

_COMMAND_BONUS = {"High Scion": 2, "Seneschal": 3}
_SENESCHAL = (
    Ability("Warrior Elite", "Its Knights may re-roll Hit rolls of 1.", (Boon(on="hit", reroll="ones"),)),
    Ability("Noble Sacrifice", "If a Targeted Attack would remove the Seneschal, on a 6 another Knight goes instead."),
)
_CONSECRATED = Ability(
    "Consecrated Autosimulacra",
    "In Damage Control each Knight restores a Structure point on a 6, or on 5+ with Blessed Autosimulacra.",
    (Boon(on="mending", amount=1),),
)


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


def banner_line(banner: Banner) -> UnitLine:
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
    )


def banner_card(banner: Banner, force: Battlegroup) -> Card[BannerFigures]:
    kind = banner.type
    if kind is None or not banner.knights:
        raise Refusal("empty_banner", f"{banner.name} has no Knights to field. Add some, or remove the banner.")
    household = force.household if isinstance(banner.home, Lance) else None
    abilities = (*kind.abilities, *dict.fromkeys(_banner_abilities(banner, household)))
    figures = BannerFigures(
        chassis=kind.name,
        scale=kind.scale,
        command=kind.command,
        led_command=kind.led_command,
        command_bonus=_COMMAND_BONUS.get(banner.rank, 0),
        ballistic_skill=kind.ballistic_skill,
        weapon_skill=kind.weapon_skill,
        speed=kind.speed,
        direct=kind.direct,
        devastating=kind.devastating,
        critical=kind.critical,
        structure=kind.structure,
        ion_shields=kind.ion_shields,
        ion_bonus=max(knight.pattern.ion_bonus if knight.pattern else 0 for knight in banner.knights),
        knights=tuple(
            Knight(knight.title, tuple(weapon_key(item.name) for item in knight.equipment if item.dice))
            for knight in banner.knights
        ),
        weapons={
            weapon_key(item.name): item.figures for knight in banner.knights for item in knight.equipment if item.dice
        },
        rank=banner.rank,
        house=household.house.name if household and household.house else "",
        formation=banner.home.title if banner.home else "",
        abilities=named(abilities),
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


def _banner_abilities(banner: Banner, household: Household | None) -> Iterator[Ability]:
    yield from (Ability(item.name, item.summary) for each in banner.knights for item in each.upgrades if not item.dice)
    if household and household.allegiance:
        yield household.allegiance.ability
    if banner.listing.seneschal:
        yield from _SENESCHAL
    if quality := banner.listing.quality:
        same = name_key(quality) == name_key(_CONSECRATED.name)
        yield _CONSECRATED if same else Ability(quality, "Knightly quality.")
    yield from (Ability(item.name, "Custom item.") for item in banner.listing.custom)
