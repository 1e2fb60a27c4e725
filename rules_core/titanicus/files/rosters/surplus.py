"""Finds the reinforcements in a list that puts them straight after a maniple, with no heading."""

from collections.abc import Collection

from rules_core.titanicus.catalogue.loader import Catalogue
from rules_core.titanicus.files.notices import Notices
from rules_core.titanicus.forces.force_file import ForceFile
from rules_core.titanicus.forces.lookup import look_up
from rules_core.titanicus.forces.slots import fit


def reinforce_with_surplus(force: ForceFile, movable: Collection[str], catalogue: Catalogue, notices: Notices) -> None:
    """A `movable` Titan leaves a maniple that is complete and has no slot for it. The last listed go first."""
    for listing, maniple in zip(force.maniples, look_up(force, catalogue).maniples, strict=True):
        if not (kind := maniple.type):
            continue
        end, seating = len(force.reinforcements), fit(kind, maniple.swaps, [unit.kind for unit in listing.units])
        for titan in listing.units[::-1]:
            if seating.unfilled or not seating.surplus or titan.seniores or titan.id not in movable:
                continue
            others = [unit for unit in listing.units if unit is not titan]
            without = fit(kind, maniple.swaps, [unit.kind for unit in others])
            if not without.unfilled and len(without.surplus) < len(seating.surplus):
                listing.units, seating = others, without
                chassis = catalogue.chassis.named(titan.kind)
                if chassis and not chassis.independent and not titan.legend:
                    titan.legio = titan.legio or listing.legio
                force.reinforcements.insert(end, titan)
                cause = f"{kind.title} has no slot for it, so it is taken for a reinforcement."
                notices.add("reinforcement_guessed", cause, titan)
