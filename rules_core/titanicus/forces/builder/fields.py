"""Fields that several panels share."""

from collections.abc import Iterable

from rules_core.forms import Field, Option
from rules_core.names import listed
from rules_core.titanicus.catalogue.cards import CatalogueCard, Legio
from rules_core.titanicus.forces.builder.context import BuilderContext
from rules_core.titanicus.forces.builder.controls import Setting
from rules_core.titanicus.forces.force_file import ManipleListing, TitanListing


def including(options: Iterable[Option], *chosen: str | None) -> tuple[Option, ...]:
    """The options plus any current choice that breaks the rules, so that the player can remove it."""
    by_value = {option.value: option for option in options}
    for value in filter(None, chosen):
        by_value.setdefault(value, Option(value, value, "Not allowed here"))
    return tuple(by_value.values())


def chosen_name(card: CatalogueCard | None, written: str | None) -> str | None:
    return card.name if card else written if written and written.strip() else None


def doubts_of(card: CatalogueCard | None) -> str:
    """Names the figures that a player should check against the printed card."""
    if card is None:
        return ""
    house = [figure for figure, source in card.sources.items() if source == "house"]
    marked = {"House value": house, "Unconfirmed": [figure for figure in card.doubts if figure not in house]}
    return " ".join(f"{mark}: {listed(names, 'and').replace('_', ' ')}." for mark, names in marked.items() if names)


def legio_setting(context: BuilderContext, owner: str, listing: ManipleListing | TitanListing) -> Setting:
    def change(name: str | None) -> str:
        listing.legio = name
        legio = context.catalogue.legios.named(name or "")
        if legio and not context.force.listing.allegiance:
            context.force.listing.allegiance = legio.allegiance
            return f"{owner}: Legio {name}, which makes the force {legio.allegiance.title()}"
        return f"{owner}: Legio {name}" if name else f"{owner}: no Legio"

    legio = context.legio_named(listing.legio or "")
    value = chosen_name(legio, listing.legio)
    custom = (Option(each.legio.name, each.legio.name, "Custom") for each in context.force.founded_legios)
    options = including((*custom, *map(_legio_option, context.catalogue.legios.offered)), value)
    return Setting(Field(name="legio", label="Legio", value=value, options=options, hint=doubts_of(legio)), change)


def _legio_option(legio: Legio) -> Option:
    parts = (legio.allegiance.title(), legio.summary, listed((ability.name for ability in legio.abilities), "and"))
    return Option(legio.name, legio.name, " · ".join(filter(None, parts)))
