"""What an entry did to the units, in a few words each, for its line in the log."""

from collections.abc import Iterator

from rules_core.crews.records import FATES
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.units import State, Unit


def changes(before: State, after: State) -> str:
    told = ((unit.name, ", ".join(_changes(before, after, unit))) for unit in after.units.values())
    return " ".join(f"{name}: {change}." for name, change in told if change)


def _changes(before: State, after: State, unit: Unit) -> Iterator[str]:
    was = before.units[unit.id]
    if unit is was:
        return
    if unit.loss and unit.loss != was.loss:
        yield f"destroyed ({FATES[unit.loss.fate].label.lower()})" if unit.loss.fate else "destroyed"
        return
    for track, value in unit.tracks.items():
        if value != was.tracks[track]:
            yield f"{track.replace('.', ' ')} {was.tracks[track]} → {value}"
    for location in units.harmed(was) | units.harmed(unit):
        if (now := units.condition(unit, location)) != units.condition(was, location):
            yield f"{location} {'repaired' if now == 'intact' else now}".replace("-", " ")
    if units.broken(after, unit) and not units.broken(before, was):
        yield "broken"
