"""Moving markers by hand: how every game reads an `adjust` entry, and the whole step for plain tracks."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rules_core.battle.changes import changes, track_readings
from rules_core.battle.entries import Adjust
from rules_core.battle.scene import Scene
from rules_core.battle.state import Unit, track_label
from rules_core.documents import Json
from rules_core.names import listed
from rules_core.refusal import Refusal


class Marker(NamedTuple):
    track: str
    value: object
    relative: bool  # True for a `change`, and False for a `set`.


def move_markers(scene: Scene[Any], entry: Adjust) -> None:
    """For a game in which nothing follows from where a marker stands."""
    before, unit = scene.state, scene.unit(entry.unit)
    if entry.by is not None:
        scene.unit(entry.by)
    check_once(entry)
    for track, value, relative in markers(entry):
        if track not in unit.bounds:
            raise no_such_track(unit, track, *unit.bounds)
        move_marker(scene, unit.id, track, steps_to(unit, track, value, relative=relative))
    scene.summary = changes(before, scene.state, lambda _, unit: track_readings(unit)) or f"{unit.name}: no change."


def markers(entry: Adjust, groups: Mapping[str, str] | None = None) -> list[Marker]:
    """What the entry sets, and then what it changes. `{"left": {"used": 1}}` is the track `left.used`.

    `groups` are the names that must be given as parts, each with an example for the refusal.
    """
    if not entry.set and not entry.change:
        raise Refusal("bad_adjustment", "Nothing is adjusted. Give “set” or “change”, with a track and its number.")
    found = [Marker(*pair, False) for pair in _flattened(entry.set)]
    found += [Marker(*pair, True) for pair in _flattened(entry.change)]
    for track, value, _ in found:
        if groups and track in groups:
            raise Refusal("bad_adjustment", f"“{track}” cannot be {value!r}. Give its parts, such as {groups[track]}.")
    return found


def _flattened(given: Json, path: str = "") -> Iterator[tuple[str, object]]:
    for name, value in given.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{path}{name}.")
        else:
            yield path + name, value


def check_once(entry: Adjust) -> None:
    if both := [name for name in entry.set if name in entry.change]:
        raise Refusal("bad_adjustment", f"“{both[0]}” is both set and changed. Give it once.")


def steps_to(unit: Unit[Any], track: str, value: object, *, relative: bool) -> int:
    """How far the marker is to go. Only a `relative` value may point past the end of its track."""
    if not isinstance(value, int) or isinstance(value, bool):
        raise Refusal("bad_adjustment", f"“{track}” cannot be {value!r}. Give a whole number.")
    bounds = unit.bounds[track]
    if not relative and bounds.clamp(value) != value:
        cure = f"Give {bounds.low} to {bounds.high}"
        raise Refusal("bad_adjustment", f"“{track}” of {unit.name} cannot be {value}. {cure}.")
    return value if relative else value - unit.tracks[track]


def move_marker(scene: Scene[Any], unit_id: str, track: str, steps: int) -> None:
    if scene.move(unit_id, track, steps) != steps:
        scene.warn(f"“{track_label(track).lower()}” of {scene.unit(unit_id).name} stops at the end of its track.")


def no_such_track(unit: Unit[Any], track: str, *known: str) -> Refusal:
    cure = "Log a “destroyed” entry" if track == "destroyed" else f"Use {listed(known)}"
    return Refusal("unknown_track", f"{unit.name} has no track “{track}”. {cure}.")
