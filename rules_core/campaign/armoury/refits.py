"""Prices the changes in a force that has been entered again."""

from typing import Any

from rules_core.campaign.armoury.armoury import Armoury
from rules_core.campaign.armoury.events import Refit, Refitted
from rules_core.documents import Json
from rules_core.ruleset import ForceRules


def refit_due(armoury: Armoury, member: int, rules: ForceRules[Any]) -> Refitted | None:
    """What would pay for the member's newly entered force. A change in a card's price costs nothing."""
    store = armoury.stores[member]
    if not (armoury.settings.armoury and store.unpaid and store.force):
        return None
    entered, force = store.unpaid
    old, new = ({unit.id: unit for unit in rules.check(each).units} for each in (store.force, force))
    changes = []
    for key, unit in (old | new).items():
        before, after = (lines[key].points if key in lines else 0 for lines in (old, new))
        if before != after:  # What lists for one battle have paid for the unit counts towards it.
            changes.append(Refit(key, unit.name, before + store.outfits.get(key, 0), after))
    return Refitted(member, entered, tuple(changes))


def outfit(armoury: Armoury, member: int, rules: ForceRules[Any], force: Json) -> tuple[Refit, ...]:
    """The units of a list for one battle that the member's force lacks, or has for fewer points."""
    paid = armoury.stores[member].force
    if not armoury.settings.armoury:
        return ()
    old = {unit.id: unit.points for unit in rules.check(paid).units} if paid else {}
    changes = (Refit(unit.id, unit.name, old.get(unit.id, 0), unit.points) for unit in rules.check(force).units)
    return tuple(change for change in changes if change.after > change.before)
