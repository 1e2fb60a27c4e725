"""Orders, given in the open or kept as secrets named for the order until the initiative is settled."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules_core.battle.effects import Revealed
from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.hands import Secret
from rules_core.forms import EntryForm, Field, Option
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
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
        return "None: no move; fires last"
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
    since = int(state.marks.get(_turned_over(side), 0))
    known = (*state.hidden(side), *(secret for secret in state.revealed if secret.side == side))
    orders = (secret for secret in known if secret.entry > since and name_key(secret.name) in _SPELLINGS)
    return sorted(orders, key=lambda secret: secret.entry)


def reveal(scene: Scene, entry: RevealOrders) -> None:
    side = scene.side(entry.side)
    secrets, hidden = face_down(scene.state, side.id), scene.state.hidden(side.id)
    if not secrets:
        cause = f"{side.name} has no secret orders that are yours to reveal"
        raise Refusal("unknown_secret", f"{cause}. Log them first, or ask that side’s player to reveal them.")
    if units.INITIATIVE not in scene.state.marks:
        scene.warn("Orders are revealed once the initiative is settled.")
    for secret in secrets:
        if secret in hidden:
            scene.do(Revealed(replace(secret, note="")))
        order = _SPELLINGS[name_key(secret.name)]
        for unit in map(scene.unit, secret.targets):
            if units.commanded_by(unit) == side.id and takes_orders(unit):
                scene.mark(unit.id, units.ORDER, order)
                scene.say(f"{unit.name}: {ORDERS[order]}.")
            else:
                scene.warn(f"{unit.name} cannot take an order from {side.name}, so {ORDERS[order]} is ignored.")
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
    if takes_orders(unit):
        yield EntryForm("Order", {}, (Field(name="order", label="Order", options=_OPTIONS, required=True),))


def _secret_order_forms(state: State) -> Iterator[EntryForm]:
    order = Field(name="name", label="Order", options=_OPTIONS, required=True)
    for side in state.setup.sides if state.phase == "orders" else ():
        own = (unit for unit in state.survivors() if units.commanded_by(unit) == side.id)
        if options := units.unit_options(filter(takes_orders, own)):
            whom = Field(name="targets", label="Units", kind="several", options=options, required=True)
            yield EntryForm(f"Secret orders of {side.name}", {"type": "secret", "side": side.id}, (order, whom))


def _reveal_forms(state: State) -> Iterator[EntryForm]:
    for side in state.setup.sides:
        if face_down(state, side.id):
            yield EntryForm(f"Reveal the orders of {side.name}", {"side": side.id})


ORDER = EntryKind(Order, give, unit_forms=_order_forms, battle_forms=_secret_order_forms)
REVEAL_ORDERS = EntryKind(RevealOrders, reveal, battle_forms=_reveal_forms)
