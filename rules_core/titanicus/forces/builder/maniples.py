"""The panels that hold Titans: each maniple's, and the reinforcements'."""

from collections.abc import Iterator
from functools import partial

from rules_core.forms import Field, Option
from rules_core.titanicus.catalogue.cards import Legio, ManipleType
from rules_core.titanicus.forces.battlegroup import REINFORCEMENTS, Maniple, Part
from rules_core.titanicus.forces.builder.banners import banner_section, new_banner_settings, raise_banner
from rules_core.titanicus.forces.builder.context import BuilderContext, chosen_name, doubts_of, including, legio_setting
from rules_core.titanicus.forces.builder.controls import Action, Section, Setting, group_name_setting, remove_group
from rules_core.titanicus.forces.builder.titans import titan_section
from rules_core.titanicus.forces.force_file import ManipleListing
from rules_core.titanicus.forces.knights.checks import fits_maniple
from rules_core.titanicus.forces.slots import fit, tallied


def maniple_section(context: BuilderContext, maniple: Maniple) -> Section:
    remove = partial(remove_group, maniple, context.force.listing.maniples)
    return Section(
        part=maniple,
        title=maniple.title,
        subtitle=_make_up(maniple.type) if maniple.type else "",
        points=maniple.points,
        settings=(
            legio_setting(context, maniple.title, maniple.listing),
            *new_banner_settings(context, maniple),
            _type(context, maniple),
            group_name_setting(maniple, "Maniple name"),
        ),
        actions=(*_additions(context, maniple), Action("remove", "Remove maniple", remove)),
        sections=[
            *(titan_section(context, titan) for titan in maniple.titans),
            *(banner_section(context, banner) for banner in maniple.banners),
        ],
    )


def reinforcements_section(context: BuilderContext) -> Section:
    titans = context.force.reinforcements
    return Section(
        part=Part(key=REINFORCEMENTS.lower()),
        title=REINFORCEMENTS,
        subtitle="Titans outside any maniple",
        points=sum(titan.points for titan in titans),
        settings=(_auxiliary(context),),
        actions=tuple(_additions(context, None)),
        sections=[titan_section(context, titan) for titan in titans],
    )


def new_maniple_setting(context: BuilderContext) -> Setting:
    def add(name: str) -> str:
        kind = _types(context)[name]
        legio = context.catalogue.legios.named(kind.legio) or _usual_legio(context)
        listing = ManipleListing(id=context.new_id(), type=name, legio=legio.name if legio else None)
        context.force.listing.maniples.append(listing)
        _fill(context, listing, kind, legio, present=[])
        return f"Added {kind.title}"

    return Setting(Field(name="maniple", label="Add a maniple", options=_type_options(context)), add)


def _type(context: BuilderContext, maniple: Maniple) -> Setting:
    def change(name: str) -> str:
        kind = _types(context)[name]
        legio = context.catalogue.legios.named(kind.legio) or maniple.legio
        maniple.listing.type, maniple.listing.legio = name, kind.legio or maniple.listing.legio
        # Armed Titans are seated first and never dropped: one without a slot stays, and shows a fault.
        titans = sorted((titan for titan in maniple.titans if titan.chassis), key=lambda titan: titan.bare)
        seating = fit(kind, context.swaps_for(legio), [titan.kind for titan in titans])
        surplus = [titans[place] for place in seating.surplus]
        for titan in surplus:
            if titan.bare:
                context.withdraw(titan)
        _fill(context, maniple.listing, kind, legio, present=[titan.kind for titan in titans if titan not in surplus])
        return f"Changed {maniple.title} to {kind.title}"

    value = chosen_name(maniple.type, maniple.listing.type)
    options = including(_type_options(context), value)
    field = Field(name="type", label="Maniple", value=value, options=options, required=True, rare=bool(maniple.type))
    return Setting(field, change)


def _fill(
    context: BuilderContext, listing: ManipleListing, kind: ManipleType, legio: Legio | None, present: list[str]
) -> None:
    """Adds a Titan for each empty mandatory slot, and makes sure that it has a Princeps Seniores."""
    wanted = [slot.takes[0] for slot in fit(kind, context.swaps_for(legio), present).unfilled]
    for name in sorted(wanted, key=kind.mandatory.index):
        listing.units.append(context.recruit(name))
    if kind.banners and not listing.banners:
        home = Maniple(key="", listing=listing, title=kind.title, type=kind)
        fitting = [each for each in context.catalogue.banners.offered if fits_maniple(each, kind.banners)]
        for banner in fitting[:1] * kind.banners.fewest:
            listing.banners.append(raise_banner(context, banner, home))
    if listing.units and not any(unit.seniores for unit in listing.units):
        listing.units[0].seniores = True


def _additions(context: BuilderContext, maniple: Maniple | None) -> Iterator[Action]:
    for chassis in context.classes_for(maniple, maniple.legio if maniple else None):
        if maniple or not chassis.auxiliary:
            verb = "-".join(("add", *chassis.name.lower().split()))
            yield Action(verb, f"Add {chassis.name}", partial(_add, context, maniple, chassis.name))


def _auxiliary(context: BuilderContext) -> Setting:
    """The rarer classes share one list, where a button each would crowd a phone."""
    options = tuple(
        Option(chassis.name, f"{chassis.name} · {chassis.points} pts", f"Scale {chassis.scale}")
        for chassis in context.classes_for(None, None)
        if chassis.auxiliary
    )
    field = Field(name="auxiliary", label="Add an Auxiliary Titan", options=options, hint="One for each maniple.")
    return Setting(field, partial(_add, context, None))


def _add(context: BuilderContext, maniple: Maniple | None, kind: str) -> str:
    unit = context.recruit(kind)
    if not maniple and (legio := _usual_legio(context)):
        joins = any(chassis.name == kind and not chassis.independent for chassis in context.classes_for(None, legio))
        unit.legio = legio.name if joins else None
    context.units_of(maniple).append(unit)
    return f"Added {unit.name} to {maniple.title if maniple else 'the reinforcements'}"


def _usual_legio(context: BuilderContext) -> Legio | None:
    """Most forces are of one Legio, so a newcomer starts in the one that is already there."""
    return next((titan.legio for titan in context.force.titans if titan.legio), None)


def _types(context: BuilderContext) -> dict[str, ManipleType]:
    return {kind.name: kind for kind in context.catalogue.maniples}


def _type_options(context: BuilderContext) -> tuple[Option, ...]:
    return tuple(Option(kind.name, kind.title, _make_up(kind)) for kind in context.catalogue.maniples.offered)


def _make_up(kind: ManipleType) -> str:
    optional = f"; may add {tallied(kind.optional)}" if kind.optional else ""
    only = f" · Legio {kind.legio} only" if kind.legio else ""
    banners = f"; {kind.banners.fewest} to {kind.banners.most} Knight banners" if kind.banners else ""
    trait = f"{kind.trait}. {kind.summary} {doubts_of(kind)}"
    return f"{tallied(kind.mandatory)}{optional}{banners}{only} · {trait}".strip()
