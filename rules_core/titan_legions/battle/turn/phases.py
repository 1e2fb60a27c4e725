"""Turns, phases and initiative. A log may have gaps, so these rules only ever warn."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from rules_core.battle.effects import PhaseBegun
from rules_core.battle.entries import Entry, Phase
from rules_core.battle.entry_kinds import EntryKind
from rules_core.battle.secrecy import FACE_DOWN
from rules_core.forms import EntryForm, Field, Option
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack import upkeep
from rules_core.titan_legions.battle.emperors import datacards
from rules_core.titan_legions.battle.scoring import victory
from rules_core.titan_legions.battle.turn.deployment import roll_off
from rules_core.titan_legions.battle.units import PHASES, Scene, State

MOVES_FIRST = units.TURN + "moves first"
_LAST_INITIATIVE = "last initiative"
_REMINDERS = {"movement": "movement phase", "first-fire": "fire segment", "advance-fire": "fire segment"}


class Initiative(Entry, frozen=True, kw_only=True, tag="initiative"):
    side: str | None = None  # The winner, where the dice are not logged.
    moves: Literal["first", "second"] | None = None


def begin(scene: Scene, entry: Phase) -> None:
    phase = PHASES.named(entry.phase)
    before = scene.state
    scene.summary = f"Turn {entry.round}: {PHASES.labels[phase]}."
    if before.phase and PHASES.moment(entry.round, phase) <= PHASES.now(before):
        scene.warn(f"The battle had already reached the {PHASES.labels[before.phase].lower()} of turn {before.round}.")
    if PHASES.moment(entry.round, phase) == PHASES.now(before):
        return  # Both players may have logged it.
    if before.phase == "end" and entry.round > before.round:
        victory.settle(scene)
    if victory.VERDICT in scene.state.marks and entry.round > before.round:
        scene.warn(f"{victory.told(scene.state)} End the battle, unless you have agreed to play on.")
    PHASES.warn_if_past_the_end(scene, entry.round)
    scene.do(PhaseBegun(entry.round, phase))
    if entry.round > before.round:
        _start_turn(scene, follows=entry.round == before.round + 1)
    if phase in _REMINDERS:
        for unit in scene.state.survivors():
            scene.remind(unit.id, _REMINDERS[phase])
    datacards.announce_moves(scene)
    upkeep.begin_phase(scene)


def take_initiative(scene: Scene, entry: Initiative) -> None:
    scene.summary = "Initiative."
    if entry.side is None or entry.side != scene.state.marks.get(units.INITIATIVE):  # Else it only says who moves.
        units.expect(scene, "orders", "Initiative")
    last = scene.state.marks.get(_LAST_INITIATIVE)
    on_a_tie = scene.state.opponent_of(last) if last else None
    winner = scene.side(entry.side or roll_off(scene, "initiative", "initiative", tie_goes_to=on_a_tie))
    scene.mark(None, units.INITIATIVE, winner.id)
    mover = {"first": winner.id, "second": scene.state.opponent_of(winner.id)}.get(entry.moves or "")
    scene.mark(None, MOVES_FIRST, mover)
    scene.summary = f"{winner.name} has the initiative" + (f", and moves {entry.moves}." if entry.moves else ".")


def _start_turn(scene: Scene, *, follows: bool) -> None:
    state = scene.state
    scene.mark(None, _LAST_INITIATIVE, state.marks.get(units.INITIATIVE) if follows else None)
    for holder, marks in ((None, state.marks), *((unit.id, unit.marks) for unit in state.units.values())):
        for mark in marks:
            if mark.startswith(units.TURN) or mark == FACE_DOWN:
                scene.mark(holder, mark, None)
    scene.renew_boons()


def _next_phase_forms(state: State) -> Iterator[EntryForm]:
    """The psychic phase is passed over unless somebody has a weapon for it."""
    onward = PHASES.onward(state)
    weapons = (weapon for unit in state.survivors() for weapon in unit.figures.weapons.values())
    if onward.entry["phase"] == "psychic" and not any(
        each.special == "weirdboy" or "psychic" in each.traits for each in weapons
    ):
        onward = replace(
            onward, label=f"Next: {PHASES.labels['first-fire']}", entry=onward.entry | {"phase": "first-fire"}
        )
    yield onward


def skip_form(state: State) -> EntryForm:
    phases = tuple(Option(*named) for named in PHASES.labels.items())
    fields = (
        Field(name="round", label="Turn", kind="number", value=state.round, required=True),
        Field(name="phase", label="Phase", options=phases, value="end", required=True),
    )
    return EntryForm("Skip ahead", {"type": "phase"}, fields)


def _initiative_forms(state: State) -> Iterator[EntryForm]:
    winner = state.marks.get(units.INITIATIVE)
    if state.phase == "orders" and winner is None:
        sides = tuple(Option(side.id, f"{side.name} won") for side in state.setup.sides)
        won_by = Field(name="side", label="Won by", options=sides, required=True, control="buttons")
        yield EntryForm("Initiative", PHASES.during(state), (won_by,), inline=True)
        yield EntryForm("Enter the dice", {}, inline=True)
    elif state.phase == "movement" and winner and MOVES_FIRST not in state.marks:
        choices = (Option("first", "Move first"), Option("second", "Move second"))
        moves = Field(name="moves", label="The winner moves", options=choices, required=True, control="buttons")
        yield EntryForm("Who moves first", {"side": winner, **PHASES.during(state)}, (moves,), inline=True)


PHASE = EntryKind(Phase, begin, battle_forms=_next_phase_forms)
INITIATIVE = EntryKind(Initiative, take_initiative, questions=("initiative",), battle_forms=_initiative_forms)
