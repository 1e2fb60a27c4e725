"""The time before round 1: who is ready, and whether it is over."""

from typing import Any

from rules_core.battle.entries import Ready
from rules_core.battle.scene import Scene
from rules_core.battle.state import SET_UP, SET_UP_OVER, State

_UNDER_WAY = "under way"


def open_set_up(scene: Scene[Any]) -> None:
    scene.mark(None, SET_UP, _UNDER_WAY)


def say_ready(scene: Scene[Any], entry: Ready) -> None:
    side = scene.side(entry.side)
    scene.summary = f"{side.name} is {'ready' if entry.ready else 'not ready yet'}."
    scene.mark(None, _ready_mark(side.id), "yes" if entry.ready else None)


def begin(scene: Scene[Any]) -> None:
    """For players who log no phases. For others, the first phase ends the set-up."""
    scene.summary = "The battle begins."
    if not has_begun(scene.state):
        scene.mark(None, SET_UP, SET_UP_OVER)


def unready(scene: Scene[Any]) -> None:
    """Nobody has yet said that they are ready for what has just changed."""
    for side in scene.state.setup.sides:
        scene.mark(None, _ready_mark(side.id), None)


def is_ready(state: State[Any], side: str) -> bool:
    return _ready_mark(side) in state.marks


def has_begun(state: State[Any]) -> bool:
    """Whether the set-up is over."""
    lost = any(unit.loss for unit in state.units.values())
    tracking = state.marks.get(SET_UP) == SET_UP_OVER
    return state.phase is not None or state.round > 1 or lost or len(state.awards) > 0 or tracking


def is_setting_up(state: State[Any]) -> bool:
    """Whether it was started with `setting_up`, and its players have yet to finish that."""
    return state.marks.get(SET_UP) == _UNDER_WAY and not has_begun(state) and not state.ended


def _ready_mark(side: str) -> str:
    return f"ready {side}"
