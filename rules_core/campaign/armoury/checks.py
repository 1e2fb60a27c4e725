"""What the armoury refuses."""

from rules_core.campaign.armoury.armoury import Armoury
from rules_core.campaign.armoury.events import EconomySet, Granted, OverspendKept, Refitted, Repaired, Replaced
from rules_core.campaign.armoury.stores import Store
from rules_core.campaign.events import Event
from rules_core.campaign.members.players import Members
from rules_core.campaign.territories.map import check_map
from rules_core.refusal import Refusal


def check_armoury(armoury: Armoury, event: Event, members: Members) -> None:
    if isinstance(event, Granted | Refitted):
        members.named(event.member)
    if isinstance(event, Granted | Refitted | Replaced) and not armoury.settings.armoury:
        raise Refusal("no_armoury", "This campaign has no armoury. An organiser can switch it on.")
    match event:
        case EconomySet(economy, renamed):
            check_map(armoury.settings.map, economy.map, renamed or {})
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
