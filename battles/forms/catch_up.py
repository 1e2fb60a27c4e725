"""“Set the terminal as it is now”, for players who have not logged for a while."""

from collections.abc import Iterator
from typing import Any

from battles.forms.taps import merged, repeated, step_of
from rules_core.battle.state import Unit
from rules_core.documents import Json
from rules_core.forms import EntryForm, Field, Gauge, Option, Terminal
from rules_core.refusal import Refusal

GAP = "Gap in the log"  # The stored `note` that marks an entry as standing for unlogged play. Never reword it.


def catch_up_form(unit: Unit[Any], terminal: Terminal) -> EntryForm | None:
    gauges = [
        Field(name=f"gauge:{index}", label=gauge.label, value=str(gauge.at), options=_holes(gauge), numeric=True)
        for index, gauge in enumerate(terminal.gauges)
        if step_of(gauge)
    ]
    switches = [
        Field(name=name, label=label, kind="toggle", value=False) for name, label, _ in _switchings(terminal) if gauges
    ]
    entry = {"type": "adjust", "unit": unit.id, "note": GAP}
    return EntryForm("Set as it is now", entry, (*gauges, *switches)) if gauges else None


def caught_up(terminal: Terminal, filled: Json) -> Json:
    """The filled-in form as the one entry that takes every marker to where it now stands."""
    parts = [sends for name, _, sends in _switchings(terminal) if filled.get(name)]
    for index, gauge in enumerate(terminal.gauges):
        if (step := step_of(gauge)) and (holes := filled.get(f"gauge:{index}", gauge.at) - gauge.at):
            parts.append(repeated(step, holes))
    if not parts:
        raise Refusal("no_change", "The terminal already stands like that. Change a track, or cancel.")
    return merged(parts) | {"note": GAP}


def _switchings(terminal: Terminal) -> Iterator[tuple[str, str, Json]]:
    """A field is named by what it does, so that it does nothing if another phone has done it meanwhile."""
    for index, switch in enumerate(terminal.switches):
        if (button := switch.button) and button.sends["type"] == "adjust":
            yield f"switch:{index}:{button.label}", f"{button.label}: {switch.label}", button.sends


def _holes(gauge: Gauge) -> tuple[Option, ...]:
    """A hole goes by its own label where those tell them apart, and otherwise by how far along it is."""
    labels = [pip.label or "None" for pip in gauge.pips]
    if len(set(labels)) < len(labels):
        labels = [f"{hole} lost" for hole in range(len(labels))]
    return tuple(Option(str(hole), label) for hole, label in enumerate(labels))
