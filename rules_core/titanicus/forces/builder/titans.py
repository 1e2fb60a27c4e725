"""A Titan's panel: which Titan it is, its rank and its place, copying it and removing it."""

from collections.abc import Iterator
from copy import deepcopy
from functools import partial

from rules_core.crews.bought_honours import MOST_BOUGHT, honour_price
from rules_core.crews.picks import ANY_LIST, legal_picks
from rules_core.crews.records import Crew
from rules_core.forms import Field, Option
from rules_core.titanicus.forces.battlegroup import REINFORCEMENTS, Maniple, Titan
from rules_core.titanicus.forces.builder.arming import arm_action
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Action, Control, Section, Setting, name_setting, stored
from rules_core.titanicus.forces.builder.extras import custom_settings
from rules_core.titanicus.forces.builder.legios import legio_setting
from rules_core.titanicus.forces.builder.loadout import loadout_controls
from rules_core.titanicus.forces.builder.options import choices, nickname
from rules_core.titanicus.forces.builder.princeps import demote, legend_settings, rank_settings
from rules_core.titanicus.forces.builder.recruits import described, replacement_setting


def titan_section(context: BuilderContext, titan: Titan) -> Section:
    weapons = " · ".join(dict.fromkeys(nickname(weapon.name) for weapon in titan.weapons.values()))
    extras = f" · +{len(titan.purchases)} wargear" if titan.purchases else ""
    return Section(
        part=titan,
        title=titan.name,
        subtitle=described(context, titan),
        summary=(weapons or f"{titan.kind}, unarmed") + extras,
        badge="Seniores" if titan.listing.seniores else "",
        kind=titan.kind,
        points=titan.points,
        controls=partial(_controls, context, titan),
        shortcuts=partial(arm_action, context, titan),
    )


def _controls(context: BuilderContext, titan: Titan) -> Iterator[Control]:
    def remove() -> str:
        context.withdraw(titan)
        return f"Removed {titan.name}"

    yield name_setting(titan)
    yield replacement_setting(context, titan)
    if titan.chassis:
        yield _copy(context, titan)
        yield from loadout_controls(context, titan, titan.chassis)
    yield from rank_settings(context, titan)
    yield from legend_settings(context, titan)
    yield from _posting(context, titan)
    yield _bought_honours(titan)
    yield from custom_settings(titan.name, titan.listing.custom)
    yield Action("remove", "Remove", remove, "remove")


def _bought_honours(titan: Titan) -> Setting:
    held = tuple(titan.listing.bought_honours)
    names = dict.fromkeys((*(honour.name for honour in legal_picks(Crew(), titan.berth, ANY_LIST)), *held))
    hint = f"For one-off games: up to {MOST_BOUGHT}, at a house price of {honour_price(titan.berth)} points each. "
    hint += "They replace its own crew, and it earns no experience."
    options = tuple(Option(name, name, points=honour_price(titan.berth), house=True) for name in names)
    field = Field(
        name="bought_honours", label="Bought honours", kind="several", value=held, options=options, hint=hint, rare=True
    )
    return stored(titan.listing, field, lambda bought: f"{titan.name} buys {', '.join(bought) or 'no honours'}")


def _posting(context: BuilderContext, titan: Titan) -> Iterator[Setting]:
    places: dict[str, Maniple | None] = {maniple.key: maniple for maniple in context.force.maniples}
    places[REINFORCEMENTS.lower()] = None

    def option(key: str, maniple: Maniple | None) -> Option:
        if maniple is None or maniple is titan.maniple:
            return Option(key, maniple.title if maniple else REINFORCEMENTS)
        fits = context.has_place(titan.chassis, maniple)
        return Option(key, maniple.title, why="" if fits else f"It has no slot left for a {titan.kind}.")

    def move(key: str) -> str:
        maniple = places[key]
        context.withdraw(titan)
        demote(titan.listing)
        titan.listing.legio = titan.legio.name if titan.legio and not maniple else None
        context.units_of(maniple).append(titan.listing)
        return f"Moved {titan.name} to {maniple.title if maniple else 'the reinforcements'}"

    if titan.listing.legio or not (titan.maniple or (titan.chassis and titan.chassis.independent)):
        yield legio_setting(context, titan)
    if len(places) > 1:
        offered = choices(option(key, maniple) for key, maniple in places.items())
        here = titan.maniple.key if titan.maniple else REINFORCEMENTS.lower()
        field = Field(name="place", label="Serves in", value=here, required=True, rare=True, **offered)
        yield Setting(field, move)


def _copy(context: BuilderContext, titan: Titan) -> Action:
    """Copies its loadout to an unarmed Titan of its class beside it, or else to a new Titan."""
    beside = titan.maniple.titans if titan.maniple else context.force.reinforcements
    twins = (other for other in beside if other.kind == titan.kind and other is not titan and other.bare)
    twin = None if titan.bare else next(twins, None)
    overflows = titan.maniple is not None and not context.has_place(titan.chassis, titan.maniple)
    copied = [
        item
        for item in titan.purchases
        if not (item.wargear.seniores or item.wargear.per_force or item.wargear.per_maniple)
    ]
    exact = len(copied) == len(titan.purchases) and not (titan.legend or titan.listing.bought_honours)

    def copy() -> str:
        unit = twin.listing if twin else context.recruit(titan.kind, titan.legio)
        unit.weapons, unit.upgrades, unit.wargear = dict(titan.listing.weapons), {}, []
        if titan.legend:  # The copy is an ordinary Titan, for which no weapon is fixed.
            unit.weapons = {mount: weapon.name for mount, weapon in titan.weapons.items()}
        unit.custom = deepcopy(titan.listing.custom)
        for item in copied:
            (unit.upgrades.setdefault(item.mount.id, []) if item.mount else unit.wargear).append(item.wargear.name)
        home = titan.maniple if twin or not overflows else None
        if not home:
            unit.legio = titan.legio.name if titan.legio else None
        if not twin:
            context.units_of(home).append(unit)
        return f"Copied {titan.name} to {unit.name or unit.id}"

    label = f"Copy to {twin.name}" if twin else "Copy as a reinforcement" if overflows else "Copy"
    return Action("copy", label, copy, "copy", titan.points - (twin.points if twin else 0) if exact else None)
