"""The order that a unit is under. Giving one is in `turn/orders.py`."""

from typing import Any

from rules_core.battle.state import Unit

EMERGENCY_REPAIRS, FIRST_FIRE, CHARGE = "emergency-repairs", "first-fire", "charge"
SPLIT_FIRE, FULL_STRIDE, SHUTDOWN = "split-fire", "full-stride", "shutdown"


def order_of(unit: Unit[Any]) -> str | None:
    return unit.marks.get("order")


def shut_down(unit: Unit[Any]) -> bool:
    return order_of(unit) == SHUTDOWN


def running(unit: Unit[Any]) -> bool:
    return not (unit.loss or shut_down(unit))
