"""The order that a unit is under. Giving one is in `turn/orders.py`."""

from typing import Any

from rules_core.battle.scene import Scene
from rules_core.battle.state import State, Unit

EMERGENCY_REPAIRS, FIRST_FIRE, CHARGE = "emergency-repairs", "first-fire", "charge"
SPLIT_FIRE, FULL_STRIDE, SHUTDOWN = "split-fire", "full-stride", "shutdown"
_LAST = "last order"


def order_of(unit: Unit[Any]) -> str | None:
    return unit.marks.get("order")


def shut_down(unit: Unit[Any]) -> bool:
    return order_of(unit) == SHUTDOWN


def running(unit: Unit[Any]) -> bool:
    return not (unit.loss or shut_down(unit))


def remember(scene: Scene[Any], unit_id: str, order: str) -> None:
    """Notes the order for `last_order`, since its own mark goes with the round."""
    scene.mark(unit_id, _LAST, f"{scene.state.round} {order}")


def last_order(state: State[Any], unit: Unit[Any]) -> str | None:
    """The one that it was given in the round before this, if that was remembered."""
    number, _, order = unit.marks.get(_LAST, "").partition(" ")
    return order if number == str(state.round - 1) and order != SHUTDOWN else None
