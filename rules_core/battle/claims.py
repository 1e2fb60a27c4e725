"""Claiming one of the objectives that an organiser wrote. Every game shares this entry."""

from rules_core.battle.effects import Scored
from rules_core.battle.entries import Claim
from rules_core.battle.objectives import Objective
from rules_core.battle.scene import Scene
from rules_core.battle.secrecy import declare
from rules_core.battle.state import State
from rules_core.forces import F
from rules_core.names import counted, listed, name_key
from rules_core.refusal import Refusal


def claim(scene: Scene[F], entry: Claim) -> None:
    side, objectives = scene.side(entry.side), scene.state.setup.objectives
    objective = next((each for each in objectives if name_key(each.name) == name_key(entry.name)), None)
    if objective is None:
        cure = f"Use {listed(each.name for each in objectives)}" if objectives else "Log “points” instead"
        raise Refusal("unknown_objective", f"This battle has no objective “{entry.name}”. {cure}.")
    if objective.per != "claim":
        raise Refusal("counted_objective", f"{objective.name} counts itself: {objective.terms}. Log the losses.")
    unit = None if entry.unit is None else scene.unit(entry.unit)
    if unit and unit.side != side.id:
        raise Refusal("wrong_side", f"{unit.name} does not fight for {side.name}. Credit one of its units, or none.")
    times = times_claimed(scene.state, side.id, objective) + entry.count
    if objective.most and times > objective.most:
        message = f"{objective.name} can be scored {counted(objective.most, 'time')}, and this would make {times}."
        scene.forbid("objective_spent", message, source="This battle’s objectives")
    if objective.secret:
        declare(scene, side.id, objective.name)
    scene.mark(None, _claim_mark(side.id, objective), str(times))
    amount = objective.points * entry.count
    scene.do(Scored(side.id, amount, entry.unit, objective.name))
    scene.summary = f"{side.name} claims {objective.name}: {amount:+} VP."


def times_claimed(state: State[F], side: str, objective: Objective) -> int:
    return int(state.marks.get(_claim_mark(side, objective), 0))


def _claim_mark(side: str, objective: Objective) -> str:
    return f"claimed {side} {name_key(objective.name)}"
