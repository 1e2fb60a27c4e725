"""What the last action did that a stratagem could still answer or take back. The next action clears it."""

from typing import Any

import msgspec

from rules_core.battle.scene import Scene
from rules_core.battle.state import State

AUTOMATIC, LOGGED = "automatic", "logged"
MODE = "stratagems"  # The battle's option, and the mark that changes it.
_MARK = "cue"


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
    if automatic(scene.state) and not scene.dice.imagined:
        scene.mark(None, _MARK, msgspec.json.encode(setback).decode())


def latest(state: State[Any]) -> Setback | None:
    return msgspec.json.decode(state.marks[_MARK], type=Setback) if _MARK in state.marks else None


def clear(scene: Scene[Any]) -> None:
    scene.mark(None, _MARK, None)
