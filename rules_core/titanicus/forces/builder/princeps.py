"""Who commands a Titan: its rank, its personal trait, and whether it is a Titan of Legend."""

import dataclasses
from collections.abc import Iterator
from copy import deepcopy

from rules_core.forms import Field, Option
from rules_core.titanicus.catalogue.cards import Legend
from rules_core.titanicus.forces.battlegroup import Titan
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Setting, stored
from rules_core.titanicus.forces.builder.mounts import rearm, unmount
from rules_core.titanicus.forces.builder.options import card_option, choices, chosen_name, reason
from rules_core.titanicus.forces.conditions import legend_objections, trait_objections
from rules_core.titanicus.forces.force_file import TitanListing


def rank_settings(context: BuilderContext, titan: Titan) -> Iterator[Setting]:
    listing, maniple = titan.listing, titan.maniple

    def promote(seniores: bool) -> str:
        if not seniores:
            demote(listing)
            return f"{titan.name} is no longer Princeps Seniores"
        if maniple:
            holders = [unit for unit in maniple.listing.units if unit.seniores]
            for unit in holders[maniple.seniores_allowed - 1 :]:
                demote(unit)
        listing.seniores = True
        return f"{titan.name} is now Princeps Seniores"

    if maniple or listing.seniores:
        short = "Seniores" if listing.seniores else "Make Seniores"
        field = Field(name="seniores", label="Princeps Seniores", kind="toggle", value=listing.seniores, short=short)
        yield Setting(field, promote)
    if listing.seniores or listing.trait:
        yield _trait(context, titan)


def demote(listing: TitanListing) -> None:
    listing.seniores, listing.trait = False, None


def legend_settings(context: BuilderContext, titan: Titan) -> Iterator[Setting]:
    """A legend's price is what it adds to the ordinary Titan, with any weapons and wargear that it must have."""
    fielded = {other.legend.name: other for other in context.force.titans if other.legend and other is not titan}
    legends = {legend.name: legend for legend in context.catalogue.legends.offered if legend.chassis == titan.kind}

    def price_as(legend: Legend | None) -> int:
        trial = dataclasses.replace(titan, listing=deepcopy(titan.listing))
        _make_legend(trial, legend)
        return context.price_of(trial.listing)

    def option(legend: Legend, ordinary: int) -> Option:
        why = reason(legend_objections(legend, titan, context.force.allegiance))
        if not why and legend.name in fielded:
            why = f"A force may have it once, and {fielded[legend.name].name} is it."
        return card_option(legend, f"Legio {legend.legio}. {legend.summary}", price_as(legend) - ordinary, why)

    def change(name: str | None) -> str:
        _make_legend(titan, legends.get(name or ""))
        return f"{titan.name} is now {name}" if name else f"{titan.name} is no longer a Titan of Legend"

    value = chosen_name(titan.legend, titan.listing.legend)
    if legends or value:
        ordinary = price_as(None)
        offered = choices((option(legend, ordinary) for legend in legends.values()), value)
        yield Setting(Field(name="legend", label="Titan of Legend", value=value, rare=not value, **offered), change)


def _make_legend(titan: Titan, legend: Legend | None) -> None:
    if titan.chassis and titan.legend:  # It keeps the weapons that were fixed, so that no mount is left empty.
        fixed = {mount: weapon.name for mount, weapon in titan.weapons.items() if mount in titan.legend.weapons}
        rearm(titan, titan.chassis, fixed)
    titan.listing.legend = legend.name if legend else None
    if titan.chassis and legend and legend is not titan.legend:
        unmount(titan, titan.chassis, legend.weapons)


def _trait(context: BuilderContext, titan: Titan) -> Setting:
    value = chosen_name(titan.trait, titan.listing.trait)
    options = (
        card_option(trait, trait.summary, why=reason(trait_objections(trait, titan, context.force.allegiance)))
        for trait in context.catalogue.personal_traits.offered
    )
    field = Field(name="trait", label="Personal trait", value=value, rare=not value, **choices(options, value))
    return stored(titan.listing, field, lambda trait: f"{titan.name}, personal trait: {trait or 'none'}")
