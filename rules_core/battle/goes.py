"""What each unit has done in this phase, so that a page can lead through it. No rule of a game depends on this.

It is kept in marks that begin `turn `, which a game clears as each turn begins.
"""

import json
from collections.abc import Callable, Mapping
from typing import Any

from rules_core.battle.entries import Entry
from rules_core.battle.scene import Scene
from rules_core.battle.state import State, Unit
from rules_core.forces import F

DONE = "done"
_LAST_ATTACK = "last attack"


class Done(Entry, frozen=True, kw_only=True, tag=DONE):
    """The unit does no more in this phase."""

    unit: str


def finish(scene: Scene[Any], entry: Done) -> None:
    unit = scene.unit(entry.unit)
    scene.summary = f"{unit.name} is done."
    if not did(scene.state, unit, DONE):
        note(scene, unit.id, DONE)


def note(scene: Scene[Any], unit_id: str, deed: str) -> None:
    """A log without phases has no goes."""
    if scene.state.phase:
        scene.mark(unit_id, _prefix(scene.state) + deed, str(scene.state.entries + 1))


def did(state: State[Any], unit: Unit[Any], deed: str) -> bool:
    return _prefix(state) + deed in unit.marks


def last_acted(state: State[Any], unit: Unit[Any]) -> int:
    """The number of its latest entry in this phase, or 0."""
    prefix = _prefix(state)
    return max((int(number) for mark, number in unit.marks.items() if mark.startswith(prefix)), default=0)


def under_way(state: State[F], has_more: Callable[[Unit[F]], object]) -> Unit[F] | None:
    """The unit that acted last, if its go is not over."""
    unit = latest(state)
    return unit if unit and not unit.loss and not did(state, unit, DONE) and has_more(unit) else None


def latest(state: State[F]) -> Unit[F] | None:
    unit = max(state.units.values(), key=lambda unit: last_acted(state, unit), default=None)
    return unit if unit and last_acted(state, unit) else None


def remember_attack(scene: Scene[Any], unit_id: str, facts: Mapping[str, str]) -> None:
    """`facts` hold a `target`, and whatever else is likely to be the same for its next weapon."""
    scene.mark(unit_id, _LAST_ATTACK, json.dumps(facts))


def last_attack(unit: Unit[Any], targets: list[Unit[Any]]) -> dict[str, str]:
    """The facts of its last attack, if that was on one of these."""
    facts: dict[str, str] = json.loads(unit.marks.get(_LAST_ATTACK, "{}"))
    return facts if any(target.id == facts.get("target") for target in targets) else {}


def _prefix(state: State[Any]) -> str:
    return f"turn did {state.phase} "
