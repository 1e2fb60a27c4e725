"""What every panel works with: the force, the catalogue and the player's legion."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from rules_core.forces import Machine
from rules_core.names import unused_name
from rules_core.titanicus.catalogue.cards import Chassis, Legio, Swap
from rules_core.titanicus.catalogue.index import Index
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.battlegroup import Battlegroup, Maniple, Titan
from rules_core.titanicus.forces.conditions import Objection, side_objections, too_large, weapon_objections
from rules_core.titanicus.forces.force_file import BannerListing, ForceFile, TitanListing
from rules_core.titanicus.forces.lookup import look_up
from rules_core.titanicus.forces.slots import can_replace, has_room


@dataclass(frozen=True)
class BuilderContext:
    force: Battlegroup
    catalogue: Catalogue
    legion: Sequence[Machine]
    new_id: Callable[[], str]
    _recruit_prices: dict[tuple[Machine, str], int] = field(default_factory=dict)
    _prices: dict[str, int] = field(default_factory=dict)

    def afresh(self) -> Self:
        """With the force looked up again, for an edit of several steps."""
        return replace(self, force=look_up(self.force.listing, self.catalogue))

    @cached_property
    def spare_points(self) -> int | None:
        return self.force.listing.limit - self.force.points if self.force.listing.limit else None

    def price_of(self, listing: TitanListing | BannerListing) -> int:
        """What a unit would cost. Many panels offer the same one."""
        if (key := repr(listing)) not in self._prices:
            unit = deepcopy(listing)  # Looking up may respell it.
            alone = ForceFile(reinforcements=[unit]) if isinstance(unit, TitanListing) else ForceFile(banners=[unit])
            self._prices[key] = look_up(alone, self.catalogue).points
        return self._prices[key]

    def idle(self, kind: str) -> list[Machine]:
        """The legion's Titans of this class that are not yet in the force."""
        fielded = {unit.id for unit in self.force.listing.units()} if self.legion else ()
        return [machine for machine in self.legion if machine.kind == kind and machine.id not in fielded]

    def recruit(self, kind: str, legio: Legio | None) -> TitanListing:
        """An idle Titan of the legion if there is any, so that the legion does not grow needlessly."""
        return self.listing_of(next(iter(self.idle(kind)), None) or self.new_titan(kind), legio)

    def recruit_price(self, kind: str, legio: Legio | None, after: int = 0) -> int:
        """The price of the Titan that `recruit` would bring, after so many others of its class."""
        machine = next(iter(self.idle(kind)[after:]), Machine("", "", kind))
        key = (machine, legio.name if legio else "")
        if key not in self._recruit_prices:
            self._recruit_prices[key] = self.price_of(self.listing_of(machine, legio))
        return self._recruit_prices[key]

    def new_titan(self, kind: str) -> Machine:
        taken = {machine.name for machine in self.legion} | {unit.name for unit in self.force.listing.units()}
        return Machine(self.new_id(), unused_name(kind, taken), kind)

    def listing_of(self, machine: Machine, legio: Legio | None) -> TitanListing:
        """The Titan with those of the weapons that it last carried which it may have in this Legio."""
        listing = TitanListing(id=machine.id, name=machine.name, kind=machine.kind)
        titan = Titan(key="", listing=listing, chassis=self.catalogue.chassis.named(machine.kind), legio=legio)
        left = list(machine.equipment)
        for mount in titan.chassis.mounts if titan.chassis else ():
            cards = ((name, card) for name in left for card in self.catalogue.weapons.all_named(name))
            if found := next(((name, card) for name, card in cards if mount.rack in card.racks), None):
                name, card = found
                left.remove(name)
                if not (mount.fixed or card.retired or any(weapon_objections(card, mount, titan))):
                    listing.weapons[mount.id] = card.name
        return listing

    def class_objections(self, chassis: Chassis, legio: Legio | None) -> Iterator[Objection]:
        if legio and too_large(chassis, legio):
            rule = f"is Scale {chassis.scale}, and Legio {legio.name} fields nothing above Scale {legio.max_scale}"
            yield Objection("scale_too_large", rule)
        yield from side_objections(chassis.allegiance, self.force.allegiance)

    def joining_objections(
        self, chassis: Chassis, maniple: Maniple, in_place_of: Titan | None = None
    ) -> Iterator[Objection]:
        yield from self.class_objections(chassis, maniple.legio)
        if maniple.type:
            others = [titan.kind for titan in maniple.titans if titan.chassis and titan is not in_place_of]
            if in_place_of and not can_replace(maniple.type, maniple.swaps, others, in_place_of.kind, chassis.name):
                yield Objection("no_slot", f"cannot take a {in_place_of.kind}’s slot in {maniple.title}")
            elif not in_place_of and not has_room(maniple.type, maniple.swaps, others, chassis.name):
                yield Objection("no_slot", f"finds no free slot in {maniple.title}")

    def replacing_objections(self, chassis: Chassis, titan: Titan) -> Iterator[Objection]:
        if titan.maniple:
            return self.joining_objections(chassis, titan.maniple, titan)
        return self.class_objections(chassis, titan.legio)

    def has_place(self, chassis: Chassis | None, maniple: Maniple) -> bool:
        """Whether one more Titan of this class could join the maniple."""
        return chassis is not None and not any(self.joining_objections(chassis, maniple))

    def swaps_for(self, legio: Legio | None) -> tuple[Swap, ...]:
        return (*(common.swap for common in self.catalogue.swaps.offered), *(legio.swaps if legio else ()))

    def legio_named(self, written: str) -> Legio | None:
        custom = Index(founded.legio for founded in self.force.founded_legios)
        return custom.named(written) or self.catalogue.legios.named(written)

    @property
    def usual_legio(self) -> Legio | None:
        """Most forces are of one Legio, so a newcomer starts in the one that is already there."""
        return next(iter(self.force.legios), None)

    def units_of(self, maniple: Maniple | None) -> list[TitanListing]:
        return maniple.listing.units if maniple else self.force.listing.reinforcements

    def withdraw(self, titan: Titan) -> None:
        units = self.units_of(titan.maniple)
        units[:] = [unit for unit in units if unit is not titan.listing]
