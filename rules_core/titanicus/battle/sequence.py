"""Rounds and phases. A log may have gaps, so these rules only ever warn."""

from rules_core.battle.entries import Phase
from rules_core.battle.phases import Phases
from rules_core.titanicus.battle.missions import mission_of
from rules_core.titanicus.battle.titan import Table

PHASES = Phases(
    {
        "strategy": "Strategy",
        "movement": "Movement",
        "damage-control": "Damage Control",
        "combat": "Combat",
        "end": "End",
    }
)


def begin(scene: Table, entry: Phase) -> None:
    before, mission = scene.state, mission_of(scene.state)
    PHASES.begin(scene, entry)
    if mission.rounds and entry.round > max(mission.rounds, before.round):
        scene.warn(f"{mission.name} ends after round {mission.rounds}.")
