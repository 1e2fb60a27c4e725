"""Orders, given in the open or kept as secrets named for the order until the initiative is settled."""

from collections.abc import Iterator

from rules_core.battle import secrecy
from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.hands import Secret
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.emperors import secrets as datacard_secrets
from rules_core.titan_legions.battle.units import ORDERS, Scene, State, Unit

MEANINGS = {
    "first-fire": "No move; fires first",
    "advance": "Normal move; fires last",
    "charge": "Double move; no fire",
    units.FALL_BACK: "Up to a double move away from the enemy; no fire; -2 CAF",
}
_SPELLINGS = {name_key(order): order for order in ORDERS}
_OPTIONS = tuple(Option(order, name, MEANINGS[order]) for order, name in ORDERS.items())


class Order(Entry, frozen=True, kw_only=True, tag="order"):
    unit: str
    order: str


class RevealOrders(Entry, frozen=True, kw_only=True, tag="reveal-orders"):
    side: str


def takes_orders(unit: Unit) -> bool:
    """Emperor Titans allocate plasma instead, and Mega-Gargants have orders of their own."""
    figures = unit.figures
    return not (unit.loss or figures.command or figures.plasma or figures.krew or units.order(unit) == units.FALL_BACK)


def label(unit: Unit) -> str:
    order = units.order(unit)
    if unit.figures.command:
        return "Command unit: moves as on Charge, fires as on First Fire"
    if order is None:
        return "No order: no move; fires last"
    return f"{ORDERS.get(order, 'Fall Back')}: {MEANINGS[order][0].lower()}{MEANINGS[order][1:]}"


def give(scene: Scene, entry: Order) -> None:
    unit = units.standing_unit(scene, entry.unit)
    order = _SPELLINGS.get(name_key(entry.order))
    if order is None:
        raise Refusal("unknown_order", f"There is no order “{entry.order}”. Use {listed(ORDERS)}.")
    if not takes_orders(unit):
        scene.forbid("no_orders", _why_not(unit), source=units.rule("Orders"))
    if (side := units.commanded_by(unit)) != unit.side:
        scene.warn(f"{unit.name} is harpooned: {scene.side(side).name} gives its orders this turn.")
    holds_fire = (unit.marks.get(units.ORDER), order) == ("first-fire", "advance") and scene.state.phase != "orders"
    if holds_fire:
        scene.summary = f"{unit.name} holds its fire until the advance fire segment."
    else:
        units.expect(scene, "orders", "An order")
        scene.summary = f"{unit.name}: {ORDERS[order]} orders."
    scene.mark(unit.id, units.ORDER, order)


def face_down(state: State, side: str) -> list[Secret]:
    """A side's secret orders that are not yet in force, as far as this state knows them."""
    known = secrecy.not_in_force(state, side, since=int(state.marks.get(_turned_over(side), 0)))
    return [secret for secret in known if name_key(secret.name) in _SPELLINGS]


def _datacards_face_down(state: State, side: str) -> list[Unit]:
    return [unit for unit in state.survivors(side) if datacard_secrets.face_down(state, unit)]


def reveal(scene: Scene, entry: RevealOrders) -> None:
    side = scene.side(entry.side)
    secrets, datacards = face_down(scene.state, side.id), _datacards_face_down(scene.state, side.id)
    if not secrets and not datacards:
        cause = f"{side.name} has no secret orders that are yours to reveal"
        raise Refusal("unknown_secret", f"{cause}. Log them first, or ask that side’s player to reveal them.")
    if units.INITIATIVE not in scene.state.marks:
        scene.warn("Orders are revealed once the initiative is settled.")
    for secret in secrets:
        secrecy.turn_over(scene, secret)
        order = _SPELLINGS[name_key(secret.name)]
        for unit in map(scene.unit, secret.targets):
            if units.commanded_by(unit) == side.id and takes_orders(unit):
                scene.mark(unit.id, units.ORDER, order)
                scene.say(f"{unit.name}: {ORDERS[order]}.")
            else:
                scene.warn(f"{unit.name} cannot take an order from {side.name}, so {ORDERS[order]} is ignored.")
    for unit in datacards:
        datacard_secrets.reveal_with_side(scene, unit)
    scene.mark(None, _turned_over(side.id), str(scene.state.entries))
    scene.summary = f"{side.name} reveals its orders."


def _turned_over(side: str) -> str:
    return f"orders revealed {side}"


def _why_not(unit: Unit) -> str:
    if units.order(unit) == units.FALL_BACK:
        return f"{unit.name} is falling back, and takes no orders until it rallies."
    if unit.figures.command:
        return f"{unit.name} is a command unit, which needs no order. Leave it without one."
    instead = "Allocate its plasma" if unit.figures.plasma else "Give its speed and course"
    return f"{unit.name} takes no ordinary orders. {instead} instead."


def _order_forms(state: State, unit: Unit) -> Iterator[EntryForm]:
    def buttons(name: str) -> tuple[Field]:
        return (Field(name=name, label="Order", options=_OPTIONS, required=True, control="buttons"),)

    if not takes_orders(unit):
        return
    if state.phase == "orders":
        face_down = secrecy.laid_beside(unit.id, units.commanded_by(unit))
        yield EntryForm("Secret order", face_down, buttons("name"), inline=True)
    yield EntryForm("Order", {}, buttons("order"), inline=True)


def _reveal_forms(state: State) -> Iterator[EntryForm]:
    for side in state.setup.sides:
        if face_down(state, side.id) or _datacards_face_down(state, side.id):
            yield EntryForm(f"Reveal the orders of {side.name}", {"side": side.id}, inline=True)


ORDER = EntryKind(Order, give, unit_forms=_order_forms)
REVEAL_ORDERS = EntryKind(RevealOrders, reveal, battle_forms=_reveal_forms)
