"""A Titan's panel: which Titan it is, its rank and its place, copying it and removing it."""

from collections.abc import Iterator
from copy import deepcopy

from rules_core.crews.bought_honours import MOST_BOUGHT, honour_price
from rules_core.crews.picks import ANY_LIST, legal_picks
from rules_core.crews.records import Crew
from rules_core.forces import Machine
from rules_core.forms import Field, Option
from rules_core.titanicus.forces.battlegroup import REINFORCEMENTS, Maniple, Titan
from rules_core.titanicus.forces.builder.context import BuilderContext, doubts_of, legio_setting
from rules_core.titanicus.forces.builder.controls import Action, Section, Setting, name_setting, stored
from rules_core.titanicus.forces.builder.extras import custom_settings
from rules_core.titanicus.forces.builder.loadout import loadout_actions, loadout_settings
from rules_core.titanicus.forces.builder.princeps import demote, legend_settings, rank_settings


def titan_section(context: BuilderContext, titan: Titan) -> Section:
    def remove() -> str:
        context.withdraw(titan)
        return f"Removed {titan.name}"

    chassis = titan.chassis
    loadout = loadout_settings(context, titan, chassis) if chassis else ()
    actions = (_copy(context, titan), *loadout_actions(titan, chassis)) if chassis else ()
    return Section(
        part=titan,
        title=titan.name,
        subtitle=f"{titan.kind} · Princeps Seniores" if titan.listing.seniores else titan.kind,
        points=titan.points,
        settings=(
            name_setting(titan),
            _machine(context, titan),
            *loadout,
            *rank_settings(context, titan),
            *legend_settings(context, titan),
            *_posting(context, titan),
            _bought_honours(titan),
            *custom_settings(titan.name, titan.listing.custom),
        ),
        actions=(*actions, Action("remove", "Remove", remove)),
    )


def _bought_honours(titan: Titan) -> Setting:
    held = tuple(titan.listing.bought_honours)
    names = dict.fromkeys((*(honour.name for honour in legal_picks(Crew(), titan.berth, ANY_LIST)), *held))
    hint = f"For one-off games: up to {MOST_BOUGHT}, at a house price of {honour_price(titan.berth)} points each. "
    hint += "They replace its own crew, and it earns no experience."
    options = tuple(Option(name, name) for name in names)
    field = Field(
        name="bought_honours", label="Bought honours", kind="several", value=held, options=options, hint=hint, rare=True
    )
    return stored(titan.listing, field, lambda bought: f"{titan.name} buys {', '.join(bought) or 'no honours'}")


def _machine(context: BuilderContext, titan: Titan) -> Setting:
    """Another Titan in this one's place: one of the legion's, or a new one of any class that the slot takes."""
    kinds = context.replacements_for(titan)
    idle = {machine.id: machine for kind in kinds for machine in context.idle(kind)}
    new = {f"new-{kind}": kind for kind in kinds}

    def change(value: str) -> str:
        machine = idle.get(value) or context.new_titan(new[value])
        summary = f"{machine.name} takes the place of {titan.name}"
        _hand_over(titan, machine)
        return summary

    options = (
        Option(titan.listing.id, titan.name, titan.kind),
        *(Option(machine.id, machine.name, f"{machine.kind} of your legion") for machine in idle.values()),
        *(Option(value, f"A new {kind}") for value, kind in new.items()),
    )
    hint = doubts_of(titan.chassis)
    field = Field(name="titan", label="Titan", value=titan.listing.id, options=options, required=True, hint=hint)
    return Setting(field, change)


def _hand_over(titan: Titan, machine: Machine) -> None:
    listing = titan.listing
    if machine.kind != titan.kind:
        listing.weapons, listing.upgrades, listing.wargear, listing.legend = {}, {}, [], None
    listing.id, listing.name, listing.kind, listing.crew = machine.id, machine.name, machine.kind, None


def _posting(context: BuilderContext, titan: Titan) -> Iterator[Setting]:
    places: dict[str, Maniple | None] = {
        maniple.key: maniple
        for maniple in context.force.maniples
        if maniple is titan.maniple or context.has_place(titan, maniple)
    }
    places[REINFORCEMENTS.lower()] = None

    def move(key: str) -> str:
        maniple = places[key]
        context.withdraw(titan)
        demote(titan.listing)
        titan.listing.legio = titan.legio.name if titan.legio and not maniple else None
        context.units_of(maniple).append(titan.listing)
        return f"Moved {titan.name} to {maniple.title if maniple else 'the reinforcements'}"

    if titan.listing.legio or not (titan.maniple or (titan.chassis and titan.chassis.independent)):
        yield legio_setting(context, titan.name, titan.listing)
    if len(places) > 1:
        options = tuple(Option(key, maniple.title if maniple else REINFORCEMENTS) for key, maniple in places.items())
        here = titan.maniple.key if titan.maniple else REINFORCEMENTS.lower()
        field = Field(name="place", label="Serves in", value=here, options=options, required=True, rare=True)
        yield Setting(field, move)


def _copy(context: BuilderContext, titan: Titan) -> Action:
    """Copies its loadout to an unarmed Titan of its class beside it, or else to a new Titan."""
    beside = titan.maniple.titans if titan.maniple else context.force.reinforcements
    twins = (other for other in beside if other.kind == titan.kind and other is not titan and other.bare)
    twin = None if titan.bare else next(twins, None)
    overflows = titan.maniple is not None and not context.has_place(titan, titan.maniple)

    def copy() -> str:
        unit = twin.listing if twin else context.recruit(titan.kind)
        unit.weapons, unit.upgrades, unit.wargear = dict(titan.listing.weapons), {}, []
        if titan.legend:  # The copy is an ordinary Titan, for which no weapon is fixed.
            unit.weapons = {mount: weapon.name for mount, weapon in titan.weapons.items()}
        unit.custom = deepcopy(titan.listing.custom)
        for item in titan.purchases:
            if not (item.wargear.seniores or item.wargear.per_force or item.wargear.per_maniple):
                (unit.upgrades.setdefault(item.mount.id, []) if item.mount else unit.wargear).append(item.wargear.name)
        home = titan.maniple if twin or not overflows else None
        if not home:
            unit.legio = titan.legio.name if titan.legio else None
        if not twin:
            context.units_of(home).append(unit)
        return f"Copied {titan.name} to {unit.name or unit.id}"

    label = f"Copy to {twin.name}" if twin else "Copy as a reinforcement" if overflows else "Copy"
    return Action("copy", label, copy)
