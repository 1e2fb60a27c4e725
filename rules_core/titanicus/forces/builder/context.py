"""What every panel works with: the force, the catalogue, the player's legion, and the fields that several share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rules_core.forces import Machine
from rules_core.forms import Field, Option
from rules_core.names import listed, unused_name
from rules_core.titanicus.catalogue.cards import CatalogueCard, Chassis, Legio, Swap
from rules_core.titanicus.catalogue.index import Index
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.battlegroup import Battlegroup, Maniple, Titan
from rules_core.titanicus.forces.builder.controls import Setting
from rules_core.titanicus.forces.conditions import too_large
from rules_core.titanicus.forces.force_file import ManipleListing, TitanListing
from rules_core.titanicus.forces.slots import can_replace, has_room


@dataclass(frozen=True)
class BuilderContext:
    force: Battlegroup
    catalogue: Catalogue
    legion: Sequence[Machine]
    new_id: Callable[[], str]

    def idle(self, kind: str) -> list[Machine]:
        """The legion's Titans of this class that are not yet in the force."""
        fielded = {unit.id for unit in self.force.listing.units()}
        return [machine for machine in self.legion if machine.kind == kind and machine.id not in fielded]

    def recruit(self, kind: str) -> TitanListing:
        """An unarmed Titan: an idle one of the legion if there is any, so that the legion does not grow needlessly."""
        machine = next(iter(self.idle(kind)), None) or self.new_titan(kind)
        return TitanListing(id=machine.id, name=machine.name, kind=kind)

    def new_titan(self, kind: str) -> Machine:
        taken = {machine.name for machine in self.legion} | {unit.name for unit in self.force.listing.units()}
        return Machine(self.new_id(), unused_name(kind, taken), kind)

    def classes_for(self, maniple: Maniple | None, legio: Legio | None) -> list[Chassis]:
        """The classes that could join a maniple, or the reinforcements."""
        side = self.force.allegiance
        allowed = [
            chassis
            for chassis in self.catalogue.chassis.offered
            if not too_large(chassis, legio) and (not side or chassis.allegiance in (None, side))
        ]
        if maniple is None or maniple.type is None:
            return allowed
        present = [titan.kind for titan in maniple.titans if titan.chassis]
        return [chassis for chassis in allowed if has_room(maniple.type, maniple.swaps, present, chassis.name)]

    def has_place(self, titan: Titan, maniple: Maniple) -> bool:
        """Whether one more Titan of this one's class could join the maniple."""
        return any(chassis.name == titan.kind for chassis in self.classes_for(maniple, maniple.legio))

    def swaps_for(self, legio: Legio | None) -> tuple[Swap, ...]:
        return (*(common.swap for common in self.catalogue.swaps.offered), *(legio.swaps if legio else ()))

    def legio_named(self, written: str) -> Legio | None:
        custom = Index(founded.legio for founded in self.force.founded_legios)
        return custom.named(written) or self.catalogue.legios.named(written)

    def replacements_for(self, titan: Titan) -> list[str]:
        """The classes that could take this Titan's place, its own first."""
        maniple, legio = titan.maniple, titan.legio
        kinds = [chassis.name for chassis in self.classes_for(None, legio)]
        if maniple and maniple.type:
            others = [other.kind for other in maniple.titans if other.chassis and other is not titan]
            kinds = [kind for kind in kinds if can_replace(maniple.type, maniple.swaps, others, titan.kind, kind)]
        return list(dict.fromkeys([titan.kind, *kinds] if titan.chassis else kinds))

    def units_of(self, maniple: Maniple | None) -> list[TitanListing]:
        return maniple.listing.units if maniple else self.force.listing.reinforcements

    def withdraw(self, titan: Titan) -> None:
        units = self.units_of(titan.maniple)
        units[:] = [unit for unit in units if unit is not titan.listing]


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
    if card.source == "house" and not card.sources:
        return "House values."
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
