"""Doing nothing: a unit holds still, or a side activates no more units."""

from collections.abc import Iterator

from rules_core.battle.entries import Entry
from rules_core.battle.entry_kinds import EntryKind
from rules_core.forms import EntryForm, Field
from rules_core.titanicus.battle.units import activations
from rules_core.titanicus.battle.units.checks import check_running
from rules_core.titanicus.battle.units.order_marks import running
from rules_core.titanicus.battle.units.titan import Titan, TitanScene, TitanState, advanced


class Activate(Entry, frozen=True, kw_only=True, tag="activate"):
    unit: str


class Pass(Entry, frozen=True, kw_only=True, tag="pass"):
    side: str


def stop_activating(scene: TitanScene, entry: Pass) -> None:
    side = scene.side(entry.side)
    scene.summary = f"{side.name} activates no more units in this phase."
    if scene.state.phase == "damage-control":
        scene.warn("Every Titan must be activated in the Damage Control phase.")
    activations.note(scene, None, f"passed {side.id}")


def hold_still(scene: TitanScene, entry: Activate) -> None:
    titan = scene.unit(entry.unit)
    scene.summary = f"{titan.name} is activated, and holds still."
    check_running(scene, titan, "be activated")
    activations.note_once(scene, titan.id, "held", None, "held still")


def _hold_forms(state: TitanState, unit: Titan) -> Iterator[EntryForm]:
    if running(unit):
        yield EntryForm("Hold still", {})


def _pass_forms(state: TitanState) -> Iterator[EntryForm]:
    if state.phase in ("movement", "combat") or (advanced(state) and state.phase == "strategy"):
        due, sides = activations.whose_turn(state), activations.side_options(state)
        side = Field(name="side", label="Side", value=due, options=sides, required=True)
        yield EntryForm("Activate no more units", {}, (side,))


ACTIVATE = EntryKind(Activate, hold_still, phases=("movement", "combat"), unit_forms=_hold_forms)
PASS = EntryKind(Pass, stop_activating, battle_forms=_pass_forms)
