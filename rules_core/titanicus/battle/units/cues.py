"""What the last action did that a stratagem could still answer or take back. The next action clears it."""

from collections.abc import Iterable
from typing import Any

import msgspec

from rules_core.battle.scene import Scene
from rules_core.battle.state import State

AUTOMATIC, LOGGED = "automatic", "logged"
MODE = "stratagems"  # The battle's option, and the mark that changes it.
_MARK, _HAPPENED = "cue", "happened"


class OpenCue(msgspec.Struct, frozen=True, omit_defaults=True):
    cue: str
    side: str  # That may answer it.
    unit: str | None = None  # Of that side, if it concerns one that is known.
    foe: str | None = None  # The enemy that gave the cue.
    weapon: str | None = None  # That made a kill.


class Setback(msgspec.Struct, frozen=True, omit_defaults=True):
    cue: str
    units: tuple[str, ...]
    order: str | None = None  # That they failed to take, or lost by being Shaken.
    location: str = ""  # Of Critical Damage,
    shields: int = 0  # and the levels that the Titan had before it.


def automatic(state: State[Any]) -> bool:
    """Whether stratagems take effect, or are only logged."""
    return state.marks.get(MODE, state.setup.options.get(MODE)) == AUTOMATIC


def note(scene: Scene[Any], setback: Setback) -> None:
    """It is noted whatever the hands hold, so that it gives none away."""
    if automatic(scene.state) and not scene.dice.imagined and setback.units[0] in scene.state.units:
        scene.mark(None, _MARK, msgspec.json.encode(setback).decode())


def latest(state: State[Any]) -> Setback | None:
    return msgspec.json.decode(state.marks[_MARK], type=Setback) if _MARK in state.marks else None


def note_happenings(scene: Scene[Any], happenings: Iterable[OpenCue]) -> None:
    """Those that a stratagem causes are added to those that it answered."""
    if automatic(scene.state) and (new := tuple(happenings)):
        scene.mark(None, _HAPPENED, msgspec.json.encode((*new, *happened(scene.state))).decode())


def happened(state: State[Any]) -> tuple[OpenCue, ...]:
    return msgspec.json.decode(state.marks[_HAPPENED], type=tuple[OpenCue, ...]) if _HAPPENED in state.marks else ()


def clear(scene: Scene[Any]) -> None:
    scene.mark(None, _MARK, None)
    scene.mark(None, _HAPPENED, None)
