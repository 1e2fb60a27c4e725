"""The steps that give orders, call for Command checks, or change whose turn it is."""

from rules_core.titanicus.battle.command_checks import passes_command, passes_order
from rules_core.titanicus.battle.damage import banner_damage
from rules_core.titanicus.battle.stratagems.verbs.blow import Blow
from rules_core.titanicus.battle.turn import orders
from rules_core.titanicus.battle.units import activations, banners
from rules_core.titanicus.battle.units.order_marks import last_order, order_of, shut_down
from rules_core.titanicus.battle.units.titan import (
    is_titan,
)


def order(blow: Blow) -> None:
    """An order that the unit cannot take leaves it with none. A failed check leaves it as it was."""
    scene, unit = blow.scene, blow.unit
    if shut_down(unit):
        return
    order = _order_meant(blow)
    if blow.step.checked and order in orders.ORDERS and not passes_order(scene, blow.dice, [unit], order):
        return
    scene.mark(unit.id, "order", None)
    able = not (banners.shaken(unit) or activations.barred_from_orders(unit))
    if able and orders.ORDERS.get(order) in orders.orders_for(unit):
        scene.say(f"{unit.name} is on {orders.ORDERS[order].label} orders.")
        orders.take_order(scene, blow.dice, unit.id, order)
    elif "order" in unit.marks:
        scene.say(f"{unit.name} loses its order.")


def _order_meant(blow: Blow) -> str:
    state, dice, aim, written = blow.scene.state, blow.dice, blow.aim, str(blow.step.order)
    if written.startswith("random"):
        text = f"{aim.name}: the Order die for {blow.unit.name}"
        order = dice.face(dice.name("order"), text, faces=tuple(orders.ORDERS), side=aim.side)
        return "none" if written.endswith(order) else order
    if written == "chosen":
        text = f"{aim.name}: which order for {blow.unit.name}?"
        return dice.choice(dice.name("order"), text, options=orders.orders_for(blow.unit), side=aim.side)
    if written == "same":
        return order_of(state.units[aim.holder or aim.targets[0]]) or "none"
    return last_order(state, blow.unit) or "none" if written == "last" else written


def order_check(blow: Blow) -> None:
    """The unit checks again for the order that it has."""
    scene, unit, order = blow.scene, blow.unit, order_of(blow.unit)
    if order and not shut_down(unit) and not passes_order(scene, blow.dice, [unit], order):
        scene.mark(unit.id, "order", None)
        scene.say(f"{unit.name} loses its order.")
        orders.fail(scene, [unit], order)


def rally(blow: Blow) -> None:
    """On the Command of the unit whose ability it is, or else the banner's own."""
    leader = blow.scene.unit(blow.aim.holder or blow.unit.id)
    if banners.shaken(blow.unit) and passes_command(blow.scene, blow.dice, leader):
        blow.scene.move(blow.unit.id, "shaken", -1)


def morale_check(blow: Blow) -> None:
    if not is_titan(blow.unit):
        banner_damage.check_morale(blow.scene, blow.dice, blow.unit.id)


def use_activation(blow: Blow) -> None:
    activations.activate(blow.scene, blow.unit.id)
    activations.note(blow.scene, blow.unit.id, "held")


def lose_activation(blow: Blow) -> None:
    """Unlike one that is used, it does not pass the turn."""
    activations.note(blow.scene, blow.unit.id, "skipped")


def act_next(blow: Blow) -> None:
    activations.note(blow.scene, None, "next", blow.unit.id)
    blow.scene.say(f"{blow.unit.name} is activated next.")


def end_orders(blow: Blow) -> None:
    activations.note(blow.scene, None, f"failed {blow.aim.side}", blow.aim.name)


def go_first_or_second(blow: Blow) -> None:
    state, side = blow.scene.state, blow.aim.side
    first = state.side(side if blow.step.do == "go first" else state.opponent_of(side))
    activations.make_first_player(blow.scene, first.id)
    blow.scene.say(f"{first.name} is First Player in round {state.round}.")
