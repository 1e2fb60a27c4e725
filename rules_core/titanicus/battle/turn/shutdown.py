"""Shutting down, and restarting."""

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind, one_tap
from rules_core.refusal import Refusal
from rules_core.titanicus.battle import modifiers
from rules_core.titanicus.battle.command_checks import roll_to_pass
from rules_core.titanicus.battle.unit_dice import UnitDice
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.checks import advanced_rule, check_alive
from rules_core.titanicus.battle.units.order_marks import SHUTDOWN, shut_down
from rules_core.titanicus.battle.units.titan import (
    Titan,
    TitanScene,
    collapse_shields,
    heat,
    suffers,
    too_hot_to_restart,
)

RESTARTS_ON = 5


class Restart(Entry, frozen=True, kw_only=True, tag="restart"):
    unit: str


def tend_princeps(scene: TitanScene, dice: UnitDice, titan: Titan) -> None:
    wounded = suffers(titan, "princeps-wounded") and not shut_down(titan)
    if wounded and not roll_to_pass(scene, dice, titan, "princeps", "the wounded Princeps stays conscious on 2+", 2):
        power_down(scene, titan.id)


def power_down(scene: TitanScene, unit_id: str) -> None:
    scene.mark(unit_id, "order", SHUTDOWN)
    scene.say(f"{scene.unit(unit_id).name} shuts down.")
    if not scene.cancels(unit_id, "shutdown collapse"):
        collapse_shields(scene, unit_id)


def restart(scene: TitanScene, entry: Restart) -> None:
    titan = scene.unit(entry.unit)
    if not shut_down(titan):
        raise Refusal("not_shut_down", f"{titan.name} is not shut down, so it needs no restart.")
    scene.summary = f"{titan.name} tries to restart."
    check_alive(scene, titan)
    if too_hot_to_restart(titan):
        message = f"{titan.name} cannot restart with its reactor in {heat(titan)}."
        scene.forbid("too_hot", message, source=advanced_rule("Shutdown"))
    activations.note_once(scene, titan.id, "recovering", "strategy", "tried to restart")
    bonuses = modifiers.to_restart(scene, titan)
    needs = RESTARTS_ON - modifiers.total(bonuses)
    text = f"restart, {needs}+ ({modifiers.explained(f'{RESTARTS_ON}+', bonuses)})"
    if roll_to_pass(scene, UnitDice(scene.dice, titan.id), titan, "restart", text, needs):
        scene.mark(titan.id, "order", None)
        scene.summary = f"{titan.name} restarts."
    else:
        scene.summary = f"{titan.name} fails to restart."


_FORMS = one_tap("Restart the reactor", lambda unit: shut_down(unit) and not unit.loss)
RESTART = EntryKind(
    Restart, restart, questions=("restart",), rolls=("restart",), phases=("strategy",), unit_forms=_FORMS
)
