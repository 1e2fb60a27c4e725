"""What the armoury refuses, and the sums that need a game's cards."""

from typing import Any

from rules_core.campaign.armoury.armoury import Armoury
from rules_core.campaign.armoury.events import EconomySet, Granted, OverspendKept, Refit, Refitted, Repaired, Replaced
from rules_core.campaign.armoury.stores import Store
from rules_core.campaign.events import Event
from rules_core.campaign.members import Members
from rules_core.documents import Json
from rules_core.refusal import Refusal
from rules_core.ruleset import ForceRules


def check_spending(armoury: Armoury, event: Event, members: Members) -> None:
    if isinstance(event, Granted | Refitted):
        members.named(event.member)
    if isinstance(event, Granted | Refitted | Replaced) and not armoury.settings.armoury:
        raise Refusal("no_armoury", "This campaign has no armoury. An organiser can switch it on.")
    match event:
        case EconomySet(economy, renamed):
            _check_map(economy.map)
            _check_renames(renamed or {}, armoury.settings.map, economy.map)
        case Granted(amount=0):
            raise Refusal("no_amount", "A grant of 0 changes nothing. Give an amount, negative to take points away.")
        case OverspendKept() if all(flag.event != event.event for flag in armoury.flags()):
            raise Refusal("not_flagged", f"Event {event.event} is not an overspend that awaits a ruling.")
        case Repaired() | Replaced() | Refitted():
            _check_need(armoury.stores[event.member], event)
            price, balance = armoury.price(event), armoury.balance(event.member)
            if price > max(0, balance):
                cure = "Buy less for now, or ask an organiser for a grant"
                raise Refusal("cannot_afford", f"That costs {price:,}, and the armoury holds {balance:,}. {cure}.")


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


def strength(armoury: Armoury, member: int, rules: ForceRules[Any]) -> int:
    """The worth of the units that the member has paid for, plus their armoury points."""
    store = armoury.stores[member]
    force: Json | None = store.force
    units = rules.check(force).units if force else ()
    funds = store.balance if armoury.settings.armoury else 0
    return funds + sum(armoury.worth(member, unit.id, unit.points) for unit in units)


def _check_map(names: tuple[str, ...]) -> None:
    folded = [name.casefold() for name in names]
    if twice := next((name for name in names if folded.count(name.casefold()) > 1), None):
        raise Refusal("bad_map", f"The map has “{twice}” twice. Give each territory its own name.")


def _check_renames(renamed: dict[str, str], old: tuple[str, ...], new: tuple[str, ...]) -> None:
    for was, now in renamed.items():
        if was not in old or now not in new or list(renamed.values()).count(now) > 1:
            cure = "Give a name from the old map, and a name of its own from the new one"
            raise Refusal("bad_map", f"“{was}” cannot be renamed “{now}”. {cure}.")


def _check_need(store: Store, event: Repaired | Replaced | Refitted) -> None:
    if isinstance(event, Refitted):
        if not store.unpaid or store.unpaid[0] != event.entered:
            raise Refusal("no_refit", "That force is paid for, or another has been entered since. Look again.")
    elif isinstance(event, Replaced):
        if event.unit not in store.wrecks():
            raise Refusal("not_a_wreck", f"“{event.unit}” is not a wreck, so it needs no replacing.")
    elif (hull := store.hulls.get(event.unit)) is None or not hull.mendable(event.tracks):
        raise Refusal("no_damage", f"“{hull.name if hull else event.unit}” has no such damage to repair.")
    else:
        for track, amount in (event.tracks or {}).items():
            if amount > (held := hull.damage.get(track, 0)):
                raise Refusal("no_damage", f"{hull.name} has {held} on “{track}”. Repair no more than that.")
