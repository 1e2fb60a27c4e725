"""Who commands a Titan: its rank, its personal trait, and whether it is a Titan of Legend."""

from collections.abc import Iterator

from rules_core.forms import Field, Option
from rules_core.titanicus.catalogue.cards import Legend
from rules_core.titanicus.forces.battlegroup import Titan
from rules_core.titanicus.forces.builder.context import BuilderContext, chosen_name, including
from rules_core.titanicus.forces.builder.controls import Setting, stored
from rules_core.titanicus.forces.builder.loadout import rearm, unmount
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
        yield Setting(Field(name="seniores", label="Princeps Seniores", kind="toggle", value=listing.seniores), promote)
    if listing.seniores or listing.trait:
        yield _trait(context, titan)


def demote(listing: TitanListing) -> None:
    listing.seniores, listing.trait = False, None


def legend_settings(context: BuilderContext, titan: Titan) -> Iterator[Setting]:
    fielded = {other.legend.name for other in context.force.titans if other.legend and other is not titan}
    legends = {
        legend.name: legend
        for legend in context.catalogue.legends.offered
        if legend.name not in fielded and not any(legend_objections(legend, titan, context.force.allegiance))
    }

    def change(name: str | None) -> str:
        if titan.chassis and titan.legend:  # It keeps the weapons that were fixed, so that no mount is left empty.
            fixed = {mount: weapon.name for mount, weapon in titan.weapons.items() if mount in titan.legend.weapons}
            rearm(titan, titan.chassis, fixed)
        titan.listing.legend = name
        if titan.chassis and name in legends:
            unmount(titan, titan.chassis, legends[name].weapons)
        return f"{titan.name} is now {name}" if name else f"{titan.name} is no longer a Titan of Legend"

    value = chosen_name(titan.legend, titan.listing.legend)
    options = (
        Option(name, f"{name} · {_price(context, titan, each)} pts", f"Legio {each.legio}. {each.summary}")
        for name, each in legends.items()
    )
    if offered := including(options, value):
        field = Field(name="legend", label="Titan of Legend", value=value, options=offered, rare=not value)
        yield Setting(field, change)


def _price(context: BuilderContext, titan: Titan, legend: Legend) -> int:
    wargear = filter(None, map(context.catalogue.wargear.named, legend.wargear))
    return legend.points + sum(map(titan.price_of, wargear))


def _trait(context: BuilderContext, titan: Titan) -> Setting:
    value = chosen_name(titan.trait, titan.listing.trait)
    options = (
        Option(trait.name, trait.name, trait.summary)
        for trait in context.catalogue.personal_traits.offered
        if not any(trait_objections(trait, titan, context.force.allegiance))
    )
    field = Field(name="trait", label="Personal trait", value=value, options=including(options, value), rare=not value)
    return stored(titan.listing, field, lambda trait: f"{titan.name}, personal trait: {trait or 'none'}")
