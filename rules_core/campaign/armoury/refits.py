"""Prices the changes in a force that has been entered again."""

from typing import Any

from rules_core.campaign.armoury.armoury import Armoury
from rules_core.campaign.armoury.events import Refit, Refitted
from rules_core.ruleset import ForceRules


def refit_due(armoury: Armoury, member: int, rules: ForceRules[Any]) -> Refitted | None:
    """What would pay for the member's newly entered force. A change in a card's price costs nothing."""
    store = armoury.stores[member]
    if not (armoury.settings.armoury and store.unpaid and store.force):
        return None
    entered, force = store.unpaid
    old, new = ({unit.id: unit for unit in rules.check(each).units} for each in (store.force, force))
    changes = (
        Refit(key, unit.name, old[key].points if key in old else 0, new[key].points if key in new else 0)
        for key, unit in (old | new).items()
    )
    return Refitted(member, entered, tuple(change for change in changes if change.before != change.after))
