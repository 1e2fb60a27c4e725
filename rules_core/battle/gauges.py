"""The parts of a terminal that games share."""

from typing import Any

from rules_core.battle.state import Unit
from rules_core.documents import Json
from rules_core.forms import Button, Gauge, Pip


def tap(unit: Unit[Any], label: str, **adjustment: Json) -> Button:
    """A button that sends an `adjust` entry, with `set` or `change`."""
    return Button(label, {"type": "adjust", "unit": unit.id, **adjustment})


def tap_unless_lost(unit: Unit[Any], label: str, **adjustment: Json) -> Button | None:
    return None if unit.loss else tap(unit, label, **adjustment)


def countdown(unit: Unit[Any], track: str, label: str, one: str, reading: str = "") -> Gauge:
    """A track that runs from full to empty. `one` names what a tap takes, as in "a shield"."""
    most, left = unit.bounds[track].high, unit.tracks[track]
    return Gauge(
        label=label,
        reading=reading or f"{left} of {most}",
        pips=tuple(Pip(str(count), "good" if count else "danger") for count in range(most, -1, -1)),
        at=most - left,
        worse=tap(unit, f"Lose {one}", change={track: -1}) if left and not unit.loss else None,
        better=tap(unit, f"Regain {one}", change={track: 1}) if left < most and not unit.loss else None,
    )
