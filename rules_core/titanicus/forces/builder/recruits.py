"""Bringing a Titan into the force, or into another's place. The player's own come before new ones."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from functools import partial

from msgspec import structs

from rules_core.forces import Machine
from rules_core.forms import Field, Option
from rules_core.titanicus.catalogue.cards import Chassis, Legio
from rules_core.titanicus.forces.battlegroup import Maniple, Titan
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Action, Setting
from rules_core.titanicus.forces.builder.options import card_option, chassis_line, choices, nickname, reason
from rules_core.titanicus.forces.checks import check_auxiliaries
from rules_core.titanicus.forces.force_file import TitanListing

_NEW = "new-"  # Before a class, as the value of an option for a Titan that the legion does not have yet.
_OWN_GROUP, _NEW_GROUP = "Your Titans", "A new Titan"


def new_titan_setting(context: BuilderContext) -> Setting:
    """The Titan joins the first maniple that has a slot for it, or else the reinforcements."""
    classes = {chassis.name: chassis for chassis in context.catalogue.chassis.offered}
    homes = {
        name: next((maniple for maniple in context.force.maniples if context.has_place(chassis, maniple)), None)
        for name, chassis in classes.items()
    }

    def listing_of(machine: Machine) -> TitanListing:
        return context.listing_of(machine, _legio_in(context, homes[machine.kind], classes[machine.kind]))

    def add(value: str) -> str:
        machine = _machine(context, value)
        return _enlist(context, listing_of(machine), homes[machine.kind], classes[machine.kind])

    def placed(option: Option, kind: str) -> Option:
        home = homes[kind]
        why = "" if home else _one_too_many(context, classes[kind])
        where = f"Joins {home.title}" if home else "As a reinforcement"
        return structs.replace(option, lines=(*option.lines, where), why=why)

    candidates = [*_candidates(context, listing_of, lambda chassis: reason(context.class_objections(chassis, None)))]
    kinds, offered = {option.value: kind for kind, option in candidates}, choices(option for _, option in candidates)
    offered["options"] = tuple(placed(option, kinds[option.value]) for option in offered["options"])
    return Setting(Field(name="recruit", label="Add a Titan", role="add", short="+ Titan", **offered), add)


def replacement_setting(context: BuilderContext, titan: Titan) -> Setting:
    """Another Titan in this one's place: one of the legion's, or a new one of any class that the slot takes."""

    def listing_of(machine: Machine) -> TitanListing:
        listing = deepcopy(titan.listing)
        hand_over(context, replace(titan, listing=listing), machine)
        return listing

    def why(chassis: Chassis) -> str:
        return "" if chassis.name == titan.kind else reason(context.replacing_objections(chassis, titan))

    def change(value: str) -> str:
        machine = _machine(context, value)
        summary = f"{machine.name} takes the place of {titan.name}"
        hand_over(context, titan, machine)
        return summary

    here, lines = titan.listing.id, (described(context, titan),)
    present = Option(here, titan.name, points=titan.points, lines=lines, group=_OWN_GROUP, own=True)
    offered = choices((present, *(option for _, option in _candidates(context, listing_of, why))))
    return Setting(Field(name="titan", label="Titan", short="Swap", value=here, required=True, **offered), change)


def hand_over(context: BuilderContext, titan: Titan, machine: Machine) -> None:
    """A Titan of the same class takes over the loadout, unless it has weapons of its own to bring."""
    listing, brought = titan.listing, context.listing_of(machine, titan.legio).weapons
    if machine.kind != titan.kind:
        listing.weapons, listing.upgrades, listing.wargear, listing.legend = brought, {}, [], None
    elif brought and not titan.legend:
        changed = {mount for mount, name in brought.items() if listing.weapons.get(mount) != name}
        listing.upgrades = {mount: items for mount, items in listing.upgrades.items() if mount not in changed}
        listing.weapons = {mount: weapon.name for mount, weapon in titan.weapons.items()} | brought
    listing.id, listing.name, listing.kind, listing.crew = machine.id, machine.name, machine.kind, None


def described(context: BuilderContext, titan: Titan) -> str:
    """Its class and career: “Reaver · Veteran, 38 XP”."""
    career = next((machine.career for machine in context.legion if machine.id == titan.listing.id), "")
    return " · ".join(filter(None, (titan.kind, career)))


def additions(context: BuilderContext, maniple: Maniple | None) -> Iterator[Action]:
    """A button for each class that the maniple has room for. For the reinforcements, one for each common class."""
    for chassis in context.catalogue.chassis.offered:
        if context.has_place(chassis, maniple) if maniple else _may_reinforce(context, chassis, auxiliary=False):
            verb = "-".join(("add", *chassis.name.lower().split()))
            points = context.recruit_price(chassis.name, _legio_in(context, maniple, chassis))
            yield Action(verb, f"Add {chassis.name}", partial(_add, context, maniple, chassis), "add", points)


def auxiliary_setting(context: BuilderContext) -> Setting:
    """The rarer classes share one list, where a button each would crowd a phone."""
    offered = context.catalogue.chassis.offered
    classes = {chassis.name: chassis for chassis in offered if _may_reinforce(context, chassis, auxiliary=True)}
    prices = {name: context.recruit_price(name, _legio_in(context, None, each)) for name, each in classes.items()}
    options = tuple(
        card_option(chassis, chassis_line(chassis), prices[name], _one_too_many(context, chassis))
        for name, chassis in classes.items()
    )
    field = Field(name="auxiliary", label="Add an Auxiliary Titan", options=options, role="add", short="+ Auxiliary")
    return Setting(field, lambda name: _add(context, None, classes[name]))


def _candidates(
    context: BuilderContext, listing_of: Callable[[Machine], TitanListing], why_not: Callable[[Chassis], str]
) -> Iterator[tuple[str, Option]]:
    """An option for each idle Titan and then for a new one of each class, each after the name of its class."""
    classes = [(chassis, why_not(chassis)) for chassis in context.catalogue.chassis.offered]
    for chassis, why in classes:
        for machine in context.idle(chassis.name):
            listing = listing_of(machine)
            career = " · ".join(filter(None, (machine.kind, machine.career)))
            lines = tuple(filter(None, (career, " · ".join(nickname(name or "") for name in listing.weapons.values()))))
            option = Option(machine.id, machine.name, lines=lines, group=_OWN_GROUP, own=True, why=why)
            yield chassis.name, structs.replace(option, points=context.price_of(listing))
    for chassis, why in classes:
        option = card_option(chassis, "", context.price_of(listing_of(Machine("", "", chassis.name))), why)
        lines = (chassis_line(chassis),)
        yield chassis.name, structs.replace(option, value=_NEW + chassis.name, lines=lines, group=_NEW_GROUP)


def _machine(context: BuilderContext, value: str) -> Machine:
    own = next((machine for machine in context.legion if machine.id == value), None)
    return own or context.new_titan(value.removeprefix(_NEW))


def _may_reinforce(context: BuilderContext, chassis: Chassis, *, auxiliary: bool) -> bool:
    return chassis.auxiliary == auxiliary and not any(context.class_objections(chassis, None))


def _one_too_many(context: BuilderContext, chassis: Chassis) -> str:
    newcomer = Titan(key="", listing=TitanListing(id="", name="this one", kind=chassis.name), chassis=chassis)
    trial = replace(context.force, faults=[], reinforcements=[*context.force.reinforcements, newcomer])
    check_auxiliaries(trial)
    return "The force has an Auxiliary Titan for each maniple already." if chassis.auxiliary and trial.faults else ""


def _legio_in(context: BuilderContext, maniple: Maniple | None, chassis: Chassis) -> Legio | None:
    if maniple:
        return maniple.legio
    legio = context.usual_legio
    return None if chassis.independent or any(context.class_objections(chassis, legio)) else legio


def _add(context: BuilderContext, maniple: Maniple | None, chassis: Chassis) -> str:
    return _enlist(context, context.recruit(chassis.name, _legio_in(context, maniple, chassis)), maniple, chassis)


def _enlist(context: BuilderContext, unit: TitanListing, maniple: Maniple | None, chassis: Chassis) -> str:
    if not maniple and (legio := _legio_in(context, None, chassis)):
        unit.legio = legio.name
    context.units_of(maniple).append(unit)
    return f"Added {unit.name} to {maniple.title if maniple else 'the reinforcements'}"
