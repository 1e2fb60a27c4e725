"""Cards that answer a cue. No outcome may rest on a secret, so such a card is public before it does anything.

Played beforehand, its boons wait. Played while the cue's question is open, they bear on that question. Played straight
after the cue, it takes the setback back.
"""

from collections.abc import Collection, Iterator

from rules_core.battle.state import Pending
from rules_core.titanicus.battle.catastrophe import aftermath_asked
from rules_core.titanicus.battle.damage import structure
from rules_core.titanicus.battle.special_rules.facts import of_order
from rules_core.titanicus.battle.stratagems import counters
from rules_core.titanicus.battle.turn import orders
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import activations, banners, cues
from rules_core.titanicus.battle.units.cues import OpenCue
from rules_core.titanicus.battle.units.order_marks import CHARGE, order_of
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState, suffers, titans

_ASKED_AT = {"reactor": "push", "spirit": "spirit", "catastrophe": "catastrophe", "collides": "fall"}  # By question.


def open_cues(state: TitanState) -> Iterator[OpenCue]:
    for side, _, _ in counters.just_played(state):
        yield OpenCue("enemy stratagem", state.opponent_of(side))
    if state.pending:
        yield from _being_asked(state, state.pending)
        return
    if (setback := cues.latest(state)) and not (unit := state.units[setback.units[0]]).loss:
        yield OpenCue(setback.cue, unit.side, unit.id)
    yield from cues.happened(state)
    yield from _about_to_charge(state)


def _being_asked(state: TitanState, pending: Pending) -> Iterator[OpenCue]:
    *path, name = pending.question.name.split("/")
    side, action = pending.question.side, pending.action
    named = (state.units.get(each or "") for each in (*reversed(path), action.get("unit"), action.get("target")))
    unit = next((each.id for each in named if each and each.side == side), None)
    name = name.rstrip("-0123456789")
    if cue := aftermath_asked(pending.question) if name == "caught" else _ASKED_AT.get(name):
        yield OpenCue(cue, side, unit if cue in ("push", "spirit") else None)


def _about_to_charge(state: TitanState) -> Iterator[OpenCue]:
    for side in state.setup.sides if state.phase == "movement" else ():
        charging = (unit for unit in titans(state) if unit.side == side.id and order_of(unit) == CHARGE)
        due = [unit.id for unit in charging if activations.is_waiting(state, unit)]
        if due and activations.whose_turn(state) in (None, side.id):
            yield OpenCue("enemy about to charge", state.opponent_of(side.id), foe=None if due[1:] else due[0])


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
