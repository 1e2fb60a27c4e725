"""What an entry did to the units, in a few words each, for its line in the log."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from rules_core.battle.state import State, Unit, track_label
from rules_core.crews.records import FATES, Fate


class Reading(NamedTuple):
    """One thing that a unit shows, under the label that players know it by.

    A number is told as “shields 3 → 2”, a word as “left arm disabled”, and a flag by its label once it is set.
    """

    label: str
    value: int | str | bool
    at_zero: str = ""  # Told in place of a number's fall to 0.


Readings: TypeAlias = dict[str, Reading]  # By any key that is the same before and after. The key is never told.


def changes(
    before: State[Any],
    after: State[Any],
    read: Callable[[State[Any], Unit[Any]], Readings],
    fates: Mapping[str, Fate] = FATES,
) -> str:
    told = []
    for unit in after.pieces.values():
        was = before.pieces.get(unit.id, unit)
        if unit.loss and unit.loss != was.loss:
            how = f" ({fates[unit.loss.fate].label.lower()})" if unit.loss.fate else ""
            told.append(f"{unit.name}: destroyed{how}.")
        elif unit is not was and (words := ", ".join(_differences(read(before, was), read(after, unit)))):
            told.append(f"{unit.name}: {words}.")
    return " ".join(told)


def track_readings(unit: Unit[Any], labels: Mapping[str, str] | None = None) -> Readings:
    """Every track as a number. One without a label goes by its own name, in words."""
    return {
        track: Reading((labels or {}).get(track) or track_label(track).lower(), value)
        for track, value in unit.tracks.items()
    }


def _differences(before: Readings, after: Readings) -> Iterator[str]:
    """Harm may be read only while it lasts, so a reading that has gone was repaired."""
    for key, (label, value, at_zero) in (before | after).items():
        was = before[key].value if key in before else None
        if key not in after:
            yield f"{label} repaired"
        elif value == was or value is False:
            continue
        elif value is True:
            yield label
        elif isinstance(value, str):
            yield f"{label} {value}"
        else:
            yield at_zero if at_zero and not value else f"{label} {was} → {value}"
