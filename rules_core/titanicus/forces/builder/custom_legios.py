"""Founding a custom Legio, and the panel in which it makes its picks."""

from collections.abc import Iterator

from rules_core.forms import Field
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.catalogue.cards import Stratagem
from rules_core.titanicus.forces.battlegroup import FoundedLegio
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Action, Section, Setting
from rules_core.titanicus.forces.builder.options import card_option, choices, reason
from rules_core.titanicus.forces.conditions import side_objections
from rules_core.titanicus.forces.custom_legios import KINDS, PICKS, PICKS_OF_A_KIND, Pick, pick_named, pickable
from rules_core.titanicus.forces.force_file import LegioListing, ManipleListing, TitanListing


def new_legio_setting(context: BuilderContext) -> Setting:
    def found(name: str) -> str:
        _refuse_taken(context, name, None)
        context.force.listing.custom_legios.append(LegioListing(name=name))
        return f"Founded {name}"

    hint = "Type its name, then choose it as a maniple’s Legio."
    return Setting(Field(name="new-legio", label="Found a custom Legio", kind="text", hint=hint, rare=True), found)


def legio_section(context: BuilderContext, founded: FoundedLegio) -> Section:
    listing = founded.listing

    def rename(name: str) -> str:
        _refuse_taken(context, name, founded)
        for member in _members(context, founded):
            member.legio = name
        listing.id, listing.name = listing.id or name_key(listing.name), name
        return f"Renamed {founded.legio.name} to {name}"

    def remove() -> str:
        for member in _members(context, founded):
            member.legio = None
        legios = context.force.listing.custom_legios
        legios[:] = [other for other in legios if other is not listing]
        return f"Removed {listing.name}"

    name = Field(
        name="name", label="Legio name", kind="text", value=listing.name, required=True, rare=True, role="name"
    )
    return Section(
        part=founded,
        title=listing.name,
        subtitle=f"Custom Legio · {PICKS} picks, at most {PICKS_OF_A_KIND} of a kind",
        points=None,
        summary=" · ".join(listing.picks) or "Custom Legio, with no picks yet",
        controls=lambda: (
            *(_picks(context, listing, kind) for kind in KINDS),
            Setting(name, rename),
            Action("remove", "Remove Legio", remove, "remove"),
        ),
    )


def _picks(context: BuilderContext, listing: LegioListing, kind: type[Pick]) -> Setting:
    def shown_here(pick: Pick | None) -> bool:
        """A name that matches nothing shows under the first kind, so that it can be removed."""
        return isinstance(pick, kind) if pick else kind is next(iter(KINDS))

    def change(names: tuple[str, ...]) -> str:
        listing.picks = [written for written, pick in found if not shown_here(pick)] + list(names)
        return f"{listing.name}, {KINDS[kind]}: {listed(names, 'and') or 'none'}"

    found = [(written, pick_named(written, context.catalogue)) for written in listing.picks]
    value = tuple(dict.fromkeys(pick.name if pick else written for written, pick in found if shown_here(pick)))
    options = (
        card_option(
            card,
            f"{card.cost} SP. {card.summary}" if isinstance(card, Stratagem) else card.summary,
            why=reason(side_objections(card.allegiance, context.force.allegiance or "blackshield")),
        )
        for card in pickable(context.catalogue)
        if shown_here(card) and not card.retired
    )
    field = Field(name=KINDS[kind], label=KINDS[kind].title(), kind="several", value=value, **choices(options, *value))
    return Setting(field, change)


def _members(context: BuilderContext, founded: FoundedLegio) -> Iterator[ManipleListing | TitanListing]:
    yield from (maniple.listing for maniple in context.force.maniples if maniple.legio is founded.legio)
    yield from (titan.listing for titan in context.force.titans if titan.legio is founded.legio and titan.listing.legio)


def _refuse_taken(context: BuilderContext, name: str, by_other_than: FoundedLegio | None) -> None:
    holder = context.legio_named(name)
    if holder and not (by_other_than and holder is by_other_than.legio):
        raise Refusal("bad_value", f"There is already a Legio named {holder.name}. Choose another name.")
