"""What every panel works with: the force, the catalogue, and the player's legion to draw Titans from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from rules_core.forces import Machine
from rules_core.titanicus.catalogue.entries import Chassis, Legio
from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.forces.battlegroup import Battlegroup, Maniple, Titan
from rules_core.titanicus.forces.conditions import too_large
from rules_core.titanicus.forces.sheet import UnitSheet
from rules_core.titanicus.forces.slots import has_room


@dataclass(frozen=True)
class Bench:
    force: Battlegroup
    catalogue: Catalogue
    legion: Sequence[Machine]
    new_id: Callable[[], str]

    def idle(self, kind: str) -> list[Machine]:
        """The legion's Titans of this class that are not yet in the force."""
        fielded = {unit.id for unit in self.force.sheet.units()}
        return [machine for machine in self.legion if machine.kind == kind and machine.id not in fielded]

    def recruit(self, kind: str) -> UnitSheet:
        """An unarmed Titan. The legion's own come first, so that each force does not add strangers to it."""
        machine = next(iter(self.idle(kind)), None) or self.commission(kind)
        return UnitSheet(id=machine.id, name=machine.name, kind=kind)

    def commission(self, kind: str) -> Machine:
        taken = {machine.name for machine in self.legion} | {unit.name for unit in self.force.sheet.units()}
        name = next(name for number in count(1) if (name := f"{kind} {number}") not in taken)
        return Machine(self.new_id(), name, kind)

    def classes_for(self, maniple: Maniple | None, legio: Legio | None, leaving: Titan | None = None) -> list[Chassis]:
        """The classes that could join a maniple, or the reinforcements, once `leaving` has left."""
        allowed = [chassis for chassis in self.catalogue.chassis if not too_large(chassis, legio)]
        if maniple is None or maniple.type is None:
            return allowed
        present = [titan.kind for titan in maniple.titans if titan.chassis and titan is not leaving]
        return [chassis for chassis in allowed if has_room(maniple.type, legio, present, chassis.name)]

    def units_of(self, maniple: Maniple | None) -> list[UnitSheet]:
        return maniple.sheet.units if maniple else self.force.sheet.reinforcements

    def withdraw(self, titan: Titan) -> None:
        units = self.units_of(titan.maniple)
        units[:] = [unit for unit in units if unit is not titan.sheet]
