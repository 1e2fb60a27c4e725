"""The panels that hold Titans: each maniple's, and the reinforcements'."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules_core.forms import Field, Option
from rules_core.titanicus.catalogue.cards import ManipleType
from rules_core.titanicus.forces.battlegroup import REINFORCEMENTS, Maniple, Part
from rules_core.titanicus.forces.builder.banners import banner_section
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Control, Section, Setting, group_name_setting, removal
from rules_core.titanicus.forces.builder.filling import complete_maniple, fill_action
from rules_core.titanicus.forces.builder.legios import legio_setting
from rules_core.titanicus.forces.builder.new_banners import fresh_price, new_banner_settings, required_banners
from rules_core.titanicus.forces.builder.options import card_option, choices, chosen_name
from rules_core.titanicus.forces.builder.recruits import additions, auxiliary_setting
from rules_core.titanicus.forces.builder.titans import titan_section
from rules_core.titanicus.forces.force_file import ManipleListing
from rules_core.titanicus.forces.slots import fit, tallied


def maniple_section(context: BuilderContext, maniple: Maniple) -> Section:
    def controls() -> Iterator[Control]:
        yield legio_setting(context, maniple)
        yield from new_banner_settings(context, maniple)
        yield _type(context, maniple)
        yield group_name_setting(maniple, "Maniple name")
        yield removal(maniple, "Remove maniple", context.force.listing.maniples)

    return Section(
        part=maniple,
        title=maniple.title,
        subtitle=f"{_make_up(maniple.type)} · {_trait(maniple.type)}" if maniple.type else "",
        summary=maniple.legio.name if maniple.legio else "No Legio",
        points=maniple.points,
        controls=controls,
        shortcuts=lambda: (*fill_action(context, maniple), *additions(context, maniple)),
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
        controls=lambda: (auxiliary_setting(context), *additions(context, None)),
        only_a_heading=True,
        sections=[titan_section(context, titan) for titan in titans],
    )


def new_maniple_setting(context: BuilderContext) -> Setting:
    def add(name: str) -> str:
        kind = _types(context)[name]
        legio = context.catalogue.legios.named(kind.legio) or context.usual_legio
        listing = ManipleListing(id=context.new_id(), type=name, legio=legio.name if legio else None)
        context.force.listing.maniples.append(listing)
        complete_maniple(context, listing, kind, legio, present=[])
        return f"Added {kind.title}"

    options = tuple(_new_option(context, kind) for kind in context.catalogue.maniples.offered)
    return Setting(Field(name="maniple", label="Add a maniple", options=options, role="add", short="+ Maniple"), add)


def _new_option(context: BuilderContext, kind: ManipleType) -> Option:
    """Priced as it arrives: the player's own Titans with their weapons, and new ones unarmed."""
    legio = context.catalogue.legios.named(kind.legio) or context.usual_legio
    points = sum(context.recruit_price(name, legio, place) for name, place in _numbered(kind.mandatory))
    home = Maniple(key="", listing=ManipleListing(type=kind.name), title=kind.title, type=kind)
    points += sum(fresh_price(context, banner, home) for banner in required_banners(context, kind))
    return replace(_option(kind), points=points)


def _numbered(classes: tuple[str, ...]) -> Iterator[tuple[str, int]]:
    """Each class, with how many of it come before."""
    return ((name, classes[:place].count(name)) for place, name in enumerate(classes))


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
        complete_maniple(
            context, maniple.listing, kind, legio, present=[titan.kind for titan in titans if titan not in surplus]
        )
        return f"Changed {maniple.title} to {kind.title}"

    value = chosen_name(maniple.type, maniple.listing.type)
    offered = choices(map(_option, context.catalogue.maniples.offered), value)
    field = Field(name="type", label="Maniple", value=value, required=True, rare=bool(maniple.type), **offered)
    return Setting(field, change)


def _types(context: BuilderContext) -> dict[str, ManipleType]:
    return {kind.name: kind for kind in context.catalogue.maniples}


def _option(kind: ManipleType) -> Option:
    lines = (_make_up(kind), _trait(kind))
    return replace(card_option(kind, " · ".join(lines)), label=kind.title, lines=lines)


def _trait(kind: ManipleType) -> str:
    return f"{kind.trait}. {kind.summary}".strip()


def _make_up(kind: ManipleType) -> str:
    optional = f"; may add {tallied(kind.optional)}" if kind.optional else ""
    only = f" · Legio {kind.legio} only" if kind.legio else ""
    banners = f"; {kind.banners.fewest} to {kind.banners.most} Knight banners" if kind.banners else ""
    return f"{tallied(kind.mandatory)}{optional}{banners}{only}"
