"""Moving markers by hand: the checks that every game's `adjust` makes, and the whole step for plain tracks."""

from typing import Any

from rules_core.battle.entries import Adjust
from rules_core.battle.scene import Scene
from rules_core.battle.state import Unit
from rules_core.documents import Json
from rules_core.names import listed
from rules_core.refusal import Refusal


def move_markers(scene: Scene[Any], entry: Adjust) -> None:
    """For a game in which nothing follows from where a marker stands."""
    before = scene.unit(entry.unit)
    if entry.by is not None:
        scene.unit(entry.by)
    check_given(entry)
    for track, value in (entry.set | entry.change).items():
        if track not in before.bounds:
            raise no_such_track(before, track, *before.bounds)
        move_marker(scene, before.id, track, steps_to(before, track, value, relative=track in entry.change))
    now = scene.unit(before.id).tracks
    moved = [f"{track} {was} → {now[track]}" for track, was in before.tracks.items() if was != now[track]]
    scene.summary = f"{before.name}: {', '.join(moved) or 'no change'}."


def check_given(entry: Adjust) -> None:
    if both := [name for name in entry.set if name in entry.change]:
        raise Refusal("bad_adjustment", f"“{both[0]}” is both set and changed. Give it once.")
    if not entry.set and not entry.change:
        raise nothing_adjusted()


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
        scene.warn(f"“{track}” of {scene.unit(unit_id).name} stops at the end of its track.")


def parts_of(name: str, value: object, example: str) -> Json:
    if not isinstance(value, dict):
        raise Refusal("bad_adjustment", f"“{name}” cannot be {value!r}. Give its parts, such as {example}.")
    return value


def nothing_adjusted() -> Refusal:
    return Refusal("bad_adjustment", "Nothing is adjusted. Give “set” or “change”, with a track and its number.")


def no_such_track(unit: Unit[Any], track: str, *known: str) -> Refusal:
    cure = "Log a “destroyed” entry" if track == "destroyed" else f"Use {listed(known)}"
    return Refusal("unknown_track", f"{unit.name} has no track “{track}”. {cure}.")
