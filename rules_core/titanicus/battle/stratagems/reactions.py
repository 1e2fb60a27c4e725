"""Cards that answer a cue. No outcome may rest on a secret, so such a card is public before it does anything.

Played beforehand, its boons wait. Played while the cue's question is open, they bear on that question. Played straight
after the cue, it takes the setback back.
"""

from collections.abc import Collection
from typing import NamedTuple

from rules_core.titanicus.battle.damage import structure
from rules_core.titanicus.battle.special_rules.facts import of_order
from rules_core.titanicus.battle.turn import orders
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import banners, cues
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState, suffers

_ASKED_AT = {"catastrophe": "catastrophe", "collides": "fall", "caught": "fall"}  # By question, the cue that it is.


class OpenCue(NamedTuple):
    cue: str
    side: str  # That it befell.
    unit: str | None  # None while it is still being asked about.


def open_cue(state: TitanState) -> OpenCue | None:
    if state.pending:
        question = state.pending.question
        cue = _ASKED_AT.get(question.name.rpartition("/")[2].partition("-")[0])
        by_a_card = cue == "fall" and state.pending.action["type"] in ("stratagem", "phase", "round")
        return OpenCue(cue, question.side, None) if cue and not by_a_card else None
    setback = cues.latest(state)
    if setback is None or (unit := state.units[setback.units[0]]).loss:
        return None
    return OpenCue(setback.cue, unit.side, unit.id)


def take_back(scene: TitanScene, cue: str, holders: Collection[str]) -> None:
    setback = cues.latest(scene.state)
    if setback is None or setback.cue != cue or setback.units[0] not in holders or scene.unit(setback.units[0]).loss:
        return
    undo = {"failed command": _pass_the_check, "critical damage": _ignore_the_damage}.get(cue)
    if undo and undo(scene, setback):
        cues.clear(scene)


def _pass_the_check(scene: TitanScene, setback: cues.Setback) -> bool:
    unit = scene.unit(setback.units[0])
    ordered = setback.order and not banners.shaken(unit)
    if not scene.cancels(
        unit.id, "failed command", of_order(scene.state, unit, setback.order or "") if ordered else ()
    ):
        return False
    if ordered:
        orders.resume(scene, unit.side)
        for unit_id in setback.units:
            orders.take_order(scene, UnitDice(scene.dice, unit.id).of(unit_id), unit_id, setback.order or "")
    else:
        scene.move(unit.id, "shaken", -1)
        scene.mark(unit.id, "order", setback.order)
    return True


def _ignore_the_damage(scene: TitanScene, setback: cues.Setback) -> bool:
    unit_id = setback.units[0]
    if not structure.ignores_critical(scene, unit_id, setback.location):
        return False
    burnt_out = suffers(scene.unit(unit_id), "vsg-burnout")
    scene.move(unit_id, f"{setback.location}.critical", -1)
    if burnt_out and not suffers(scene.unit(unit_id), "vsg-burnout"):
        scene.move(unit_id, "shields", setback.shields)
    return True
