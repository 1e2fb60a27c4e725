"""Turns, phases and initiative. A log may have gaps, so these rules only ever warn."""

from rules_core.battle.effects import PhaseBegun
from rules_core.battle.entries import Phase
from rules_core.titan_legions.battle import actions, units
from rules_core.titan_legions.battle.scoring import victory
from rules_core.titan_legions.battle.turn.deployment import roll_off
from rules_core.titan_legions.battle.units import PHASES, Table

MOVES_FIRST = units.TURN + "moves first"
_LAST_INITIATIVE = "last initiative"
_REMINDERS = {"movement": "movement phase", "first-fire": "fire segment", "advance-fire": "fire segment"}


def begin(scene: Table, entry: Phase) -> bool:
    """Says whether the phase is new: both players may have logged it."""
    phase = PHASES.named(entry.phase)
    before = scene.state
    scene.summary = f"Turn {entry.round}: {PHASES.labels[phase]}."
    if before.phase and PHASES.moment(entry.round, phase) <= PHASES.now(before):
        scene.warn(f"The battle had already reached the {PHASES.labels[before.phase].lower()} of turn {before.round}.")
    if PHASES.moment(entry.round, phase) == PHASES.now(before):
        return False
    if before.phase == "end" and entry.round > before.round:
        victory.settle(scene)
    if victory.VERDICT in scene.state.marks and entry.round > before.round:
        scene.warn(f"{victory.told(scene.state)} End the battle, unless you have agreed to play on.")
    scene.do(PhaseBegun(entry.round, phase))
    if entry.round > before.round:
        _start_turn(scene, follows=entry.round == before.round + 1)
    if phase in _REMINDERS:
        for unit in units.standing(scene.state):
            scene.remind(unit.id, _REMINDERS[phase])
    return True


def take_initiative(scene: Table, entry: actions.Initiative) -> None:
    scene.summary = "Initiative."
    units.expect(scene, "orders", "Initiative")
    last = scene.state.marks.get(_LAST_INITIATIVE)
    on_a_tie = scene.state.opponent_of(last) if last else None
    winner = scene.side(entry.side or roll_off(scene, "initiative", "initiative", tie_goes_to=on_a_tie))
    scene.mark(None, units.INITIATIVE, winner.id)
    mover = {"first": winner.id, "second": scene.state.opponent_of(winner.id)}.get(entry.moves or "")
    scene.mark(None, MOVES_FIRST, mover)
    scene.summary = f"{winner.name} has the initiative" + (f", and moves {entry.moves}." if entry.moves else ".")


def _start_turn(scene: Table, *, follows: bool) -> None:
    state = scene.state
    scene.mark(None, _LAST_INITIATIVE, state.marks.get(units.INITIATIVE) if follows else None)
    for holder, marks in ((None, state.marks), *((unit.id, unit.marks) for unit in state.units.values())):
        for mark in marks:
            if mark.startswith(units.TURN):
                scene.mark(holder, mark, None)
    scene.renew_boons()
