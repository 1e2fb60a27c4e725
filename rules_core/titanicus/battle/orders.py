"""Issuing orders, and their end. What an order does to a move or an attack is with that step."""

from rules_core.forms import Option
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.battle import command, repairs, turns
from rules_core.titanicus.battle.actions import Order
from rules_core.titanicus.battle.rolls import Rolls
from rules_core.titanicus.battle.titan import (
    CHARGE,
    EMERGENCY_REPAIRS,
    FIRST_FIRE,
    FULL_STRIDE,
    SHUTDOWN,
    SPLIT_FIRE,
    Battle,
    Table,
    Titan,
    advanced_rule,
    check_advanced,
    check_alive,
    is_titan,
    order_of,
    shut_down,
    squadron_of,
)

ORDERS = {
    order.value: order
    for order in (
        Option(FIRST_FIRE, "First Fire", "No move or turn; one weapon attacks in the Movement phase as well"),
        Option(CHARGE, "Charge", 'Straight ahead, then a Smash or Melee attack with +1 die for each full 3" moved'),
        Option(SPLIT_FIRE, "Split Fire", "No turns; each weapon may have its own target"),
        Option(FULL_STRIDE, "Full Stride", "No attacks; it moves again, straight ahead, in the Combat phase"),
        Option(EMERGENCY_REPAIRS, "Emergency Repairs", "A Repair roll at +1 when issued; then Movement or Combat"),
        Option(SHUTDOWN, "Shutdown", "No shields, moves or attacks; the reactor cools by 2 in Damage Control"),
    )
}
_FOR_TITANS = (EMERGENCY_REPAIRS, SHUTDOWN)


def orders_for(unit: Titan) -> tuple[Option, ...]:
    return tuple(order for name, order in ORDERS.items() if name not in _FOR_TITANS or is_titan(unit))


def described(state: Battle, unit: Titan) -> str | None:
    """The order in force, as a terminal gives it. Shutdown has a line of its own there."""
    if turns.busy_repairing(state, unit):
        return "Emergency Repairs: it was activated in the Movement phase, so it sits out Combat."
    order = ORDERS.get(order_of(unit) or "")
    return f"{order.label}: {order.detail[0].lower()}{order.detail[1:]}." if order and not shut_down(unit) else None


def _obstacle(state: Battle, unit: Titan) -> str | None:
    """Why the unit can take no order now."""
    if shut_down(unit):
        return "it is shut down, and must restart first"
    if unit.tracks.get("shaken"):
        return "it is Shaken, and must recover first"
    if turns.noted(state, unit, "recovering") is not None:
        return "it began this phase shut down or Shaken"
    if turns.orders_ended(state, unit.side):
        return f"{state.side(unit.side).name} has failed an order in this phase"
    return None


def issue(scene: Table, entry: Order) -> None:
    order = _order_named(entry.order)
    units = [scene.unit(unit_id) for unit_id in dict.fromkeys((entry.unit, *entry.others))]
    lead, names = units[0], listed((unit.name for unit in units), "and")
    if entry.spend is not None and order.value != EMERGENCY_REPAIRS:
        raise Refusal("no_repairs", f"{order.label} makes no Repair roll. Leave out “spend”.")
    scene.summary = f"{order.label} is ordered for {names}."
    check_advanced(scene, "Orders")
    for unit in units:
        _check(scene, unit, order, lead)
    for unit in units:
        turns.note_once(scene, unit.id, "ordered", "strategy", "been given an order")
        scene.remind(unit.id, "order")

    dice = Rolls(scene.dice, lead.id)
    if not entry.issued and not command.passes_order(scene, dice, units, order.value):
        turns.note(scene, None, f"failed {lead.side}")
        scene.summary = f"{order.label} for {names} fails: {scene.state.side(lead.side).name} gives no more orders."
        return
    scene.summary = f"{names} {'are' if units[1:] else 'is'} on {order.label} orders."
    for unit in units:
        scene.mark(unit.id, "order", order.value)
        if order.value == SHUTDOWN:
            command.power_down(scene, unit.id)
        elif order.value == EMERGENCY_REPAIRS:
            plan = repairs.planned(unit, entry.spend) if unit is lead else None
            repairs.repair_roll(scene, dice.of(unit.id), unit.id, plan, emergency=True)


def lapse(scene: Table) -> None:
    for unit in scene.state.units.values():
        if order_of(unit) and not shut_down(unit):
            scene.mark(unit.id, "order", None)


def _check(scene: Table, unit: Titan, order: Option, lead: Titan) -> None:
    if order not in orders_for(unit):
        offered = listed(option.label for option in orders_for(unit))
        raise Refusal("not_for_banners", f"{unit.name} is a banner, so it cannot take {order.label}. Give {offered}.")
    check_alive(scene, unit)
    if why := _obstacle(scene.state, unit):
        scene.forbid("no_order", f"{unit.name} can take no order: {why}.", source=advanced_rule("Issue Orders"))
    if unit is not lead and unit not in squadron_of(scene.state, lead):
        message = f"{unit.name} is not in a squadron with {lead.name}. Log the squadron, or give it its own order."
        scene.forbid("not_in_squadron", message, source=advanced_rule("Squadron Orders"))


def _order_named(given: str) -> Option:
    for order in ORDERS.values():
        if name_key(order.value).removesuffix("s") == name_key(given, ignoring=("order", "orders")).removesuffix("s"):
            return order
    raise Refusal("unknown_order", f"There is no order “{given}”. Use {listed(ORDERS)}.")
