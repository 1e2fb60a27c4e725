"""Rounds and phases. A log may have gaps, so these rules only ever warn."""

from rules_core.battle.effects import PhaseBegun
from rules_core.battle.entries import Phase
from rules_core.names import listed, name_key
from rules_core.refusal import Refusal
from rules_core.titanicus.battle.missions import mission_of
from rules_core.titanicus.battle.titan import Battle, Table

PHASES = {
    "strategy": "Strategy",
    "movement": "Movement",
    "damage-control": "Damage Control",
    "combat": "Combat",
    "end": "End",
}


def moment(round_number: int, phase: str | None) -> int:
    """Phases counted from the battle's first, which is 0."""
    return (round_number - 1) * len(PHASES) + (list(PHASES).index(phase) if phase else -1)


def now(state: Battle) -> int:
    return moment(state.round, state.phase)


def phase_at(number: int) -> tuple[int, str]:
    return number // len(PHASES) + 1, list(PHASES)[number % len(PHASES)]


def begin(scene: Table, entry: Phase) -> None:
    phase = next((name for name in PHASES if name_key(name) == name_key(entry.phase, ignoring=("phase",))), None)
    if phase is None:
        raise Refusal("unknown_phase", f"There is no phase “{entry.phase}”. Use {listed(PHASES)}.")
    state, mission = scene.state, mission_of(scene.state)
    scene.summary = f"Round {entry.round}: {PHASES[phase]} phase."
    if state.phase and moment(entry.round, phase) <= now(state):
        scene.warn(f"The battle had already reached the {PHASES[state.phase]} phase of round {state.round}.")
    if mission.rounds and entry.round > max(mission.rounds, state.round):
        scene.warn(f"{mission.name} ends after round {mission.rounds}.")
    scene.do(PhaseBegun(entry.round, phase))
