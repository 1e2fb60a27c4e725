"""Issuing orders, and their end. What an order does to a move or an attack is with that step."""

from collections.abc import Iterator

from msgspec import field

from rules_core.battle.boons import cancelling
from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.battle import command_checks
from rules_core.titanicus.battle.special_rules import facts
from rules_core.titanicus.battle.turn import repairs
from rules_core.titanicus.battle.turn.shutdown import power_down
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import activations, cues, order_marks
from rules_core.titanicus.battle.units.banners import shaken
from rules_core.titanicus.battle.units.checks import advanced_rule, check_advanced, check_alive
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, advanced, is_titan, squadron_of

ORDERS = {
    order.value: order
    for order in (
        Option(
            order_marks.FIRST_FIRE, "First Fire", "No move or turn; one weapon attacks in the Movement phase as well"
        ),
        Option(
            order_marks.CHARGE,
            "Charge",
            'Straight ahead, then a Smash or Melee attack with +1 die for each full 3" moved',
        ),
        Option(order_marks.SPLIT_FIRE, "Split Fire", "No turns; each weapon may have its own target"),
        Option(
            order_marks.FULL_STRIDE, "Full Stride", "No attacks; it moves again, straight ahead, in the Combat phase"
        ),
        Option(
            order_marks.EMERGENCY_REPAIRS,
            "Emergency Repairs",
            "A Repair roll at +1 when issued; then Movement or Combat",
        ),
        Option(
            order_marks.SHUTDOWN, "Shutdown", "No shields, moves or attacks; the reactor cools by 2 in Damage Control"
        ),
    )
}
_FOR_TITANS = (order_marks.EMERGENCY_REPAIRS, order_marks.SHUTDOWN)
_NO_DICE = "orders without dice"  # The battle's mark, while its last order was only a marker.


class Order(Entry, frozen=True, kw_only=True, tag="order"):
    unit: str
    order: str
    others: tuple[str, ...] = field(default=(), name="with")  # Squadron mates who share the check.
    spend: tuple[str, ...] | None = None  # Of Emergency Repairs.
    issued: bool = False  # The check was passed at the table, and its die is not logged.
    marker: bool = False  # Only the order is noted, in any phase or turn. No check or Repair roll is logged.


def orders_for(unit: Titan) -> tuple[Option, ...]:
    return tuple(order for name, order in ORDERS.items() if name not in _FOR_TITANS or is_titan(unit))


def _barred_by(state: TitanState, unit: Titan, order: str) -> str | None:
    """The name of the unit's own rule that keeps it from this order."""
    if not any(boon.on == "order" and boon.cancels for boon in unit.card.boons):
        return None
    known = {*facts.of_unit(state, unit), *facts.of_order(state, unit, order)}
    return boon.name if (boon := cancelling(unit, "order", known)) else None


def _obstacle(state: TitanState, unit: Titan, *, marker: bool = False, late: bool = False) -> str | None:
    """Why the unit can take no order now. A `late` one is allowed though its side has failed an order."""
    if order_marks.shut_down(unit):
        return "it is shut down, and must restart first"
    if unit.tracks.get("shaken"):
        return "it is Shaken, and must recover first"
    if card := activations.barred_from_orders(unit):
        return f"it is under {card}"
    if marker:
        return None
    if activations.noted(state, unit, "recovering") is not None:
        return "it began this phase shut down or Shaken"
    if activations.orders_ended(state, unit) and not late:
        card = activations.noted(state, None, f"failed {unit.side}")
        return f"{state.side(unit.side).name} has {f'played {card}' if card else 'failed an order'} in this phase"
    return None


def issue(scene: TitanScene, entry: Order) -> None:
    order = _order_named(entry.order)
    units = [scene.unit(unit_id) for unit_id in dict.fromkeys((entry.unit, *entry.others))]
    lead, names = units[0], listed((unit.name for unit in units), "and")
    if entry.spend is not None and (entry.marker or order.value != order_marks.EMERGENCY_REPAIRS):
        raise Refusal("no_repairs", f"{order.label} makes no Repair roll. Leave out “spend”.")
    scene.summary = f"{order.label} is ordered for {names}."
    check_advanced(scene, "Orders")
    late = not entry.marker and activations.may_order_late(scene.state, lead) and scene.cancels(lead.id, "late order")
    for unit in units:
        _check(scene, unit, order, lead, marker=entry.marker, late=late)
    scene.mark(None, _NO_DICE, "yes" if entry.marker else None)
    for unit in units:
        if not entry.marker:
            activations.note_once(scene, unit.id, "ordered", "strategy", "been given an order")
        elif scene.state.phase == "strategy":
            activations.take_turn(scene, unit.id)
        scene.remind(unit.id, "order")

    dice = UnitDice(scene.dice, lead.id)
    if not (entry.issued or entry.marker) and not command_checks.passes_order(scene, dice, units, order.value):
        ended = f": {scene.side(lead.side).name} gives no more orders" * fail(scene, units, order.value)
        if ended and activations.may_order_late(scene.state, lead):
            ended = f": {scene.side(lead.side).name} may give one more order"
        scene.summary = f"{order.label} for {names} fails{ended}."
        return
    scene.summary = f"{names} {'are' if units[1:] else 'is'} on {order.label} orders."
    for unit in units:
        plan = repairs.planned(unit, entry.spend) if unit is lead else None
        take_order(scene, dice.of(unit.id), unit.id, order.value, plan, marker=entry.marker)


def fail(scene: TitanScene, units: list[Titan], order: str) -> bool:
    """What follows a failed check. Returns whether it ends the side's orders."""
    lead = units[0]
    known = facts.of_order(scene.state, lead, order)
    if ends := not scene.cancels(lead.id, "ending orders", known):
        activations.note(scene, None, f"failed {lead.side}")
    cues.note(scene, cues.Setback("failed command", tuple(unit.id for unit in units), order))
    if scene.cancels(lead.id, "own initiative", known):
        scene.mark(lead.id, "order", order_marks.CHARGE)
    return ends


def take_order(
    scene: TitanScene, dice: UnitDice, unit_id: str, order: str, plan: list[str] | None = None, *, marker: bool = False
) -> None:
    """Puts a unit under an order whose check is behind it."""
    scene.mark(unit_id, "order", order)
    if scene.unit(unit_id).figures.actives and cues.automatic(scene.state):
        order_marks.remember(scene, unit_id, order)
    if order == order_marks.SHUTDOWN:
        power_down(scene, unit_id)
    elif order == order_marks.EMERGENCY_REPAIRS and not marker:
        repairs.repair_roll(scene, dice, unit_id, plan, emergency=True)


def resume(scene: TitanScene, side: str) -> None:
    """Lets a side whose check failed give orders again."""
    scene.mark(None, f"failed {side}", None)


def lapse(scene: TitanScene) -> None:
    for unit in scene.state.units.values():
        if order_marks.order_of(unit) and not order_marks.shut_down(unit):
            scene.mark(unit.id, "order", None)


def _check(scene: TitanScene, unit: Titan, order: Option, lead: Titan, *, marker: bool, late: bool) -> None:
    if order not in orders_for(unit):
        offered = listed(option.label for option in orders_for(unit))
        raise Refusal("not_for_banners", f"{unit.name} is a banner, so it cannot take {order.label}. Give {offered}.")
    check_alive(scene, unit)
    if why := _obstacle(scene.state, unit, marker=marker, late=late):
        scene.forbid("no_order", f"{unit.name} can take no order: {why}.", source=advanced_rule("Issue Orders"))
    if name := _barred_by(scene.state, unit, order.value):
        scene.forbid("no_order", f"{name} keeps {unit.name} from {order.label}.", source=f"Titanicus 2018, {name}")
    if unit is not lead and unit not in squadron_of(scene.state, lead):
        message = f"{unit.name} is not in a squadron with {lead.name}. Log the squadron, or give it its own order."
        scene.forbid("not_in_squadron", message, source=advanced_rule("Squadron Orders"))


def _order_named(given: str) -> Option:
    for order in ORDERS.values():
        if name_key(order.value).removesuffix("s") == name_key(given, ignoring=("order", "orders")).removesuffix("s"):
            return order
    raise Refusal("unknown_order", f"There is no order “{given}”. Use {listed(ORDERS)}.")


def _forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    if advanced(state) and order_marks.running(unit) and not shaken(unit) and not activations.barred_from_orders(unit):
        yield EntryForm("Give an order", {}, tuple(_fields(state, unit)), inline=True)


def _fields(state: TitanState, unit: Titan) -> Iterator[Field]:
    open_to_it = tuple(order for order in orders_for(unit) if not _barred_by(state, unit, order.value))
    yield Field(name="order", label="Order", options=open_to_it, required=True, control="buttons")
    free = (mate for mate in squadron_of(state, unit) if not order_marks.order_of(mate))
    if mates := tuple(Option(mate.id, f"With {mate.name} +1") for mate in free if not _obstacle(state, mate)):
        hint = "+1 to the check for each."
        yield Field(name="with", label="Also for", kind="several", options=mates, hint=hint, control="chips")
    tracking = state.phase != "strategy" or _NO_DICE in state.marks
    yield Field(name="marker", label="No check", kind="toggle", value=tracking, control="chips", rare=not state.phase)


ORDER = EntryKind(Order, issue, rolls=("command", "repair"), phases=("strategy",), unit_forms=_forms)
