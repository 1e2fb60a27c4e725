"""How a mission's number of rounds ends a battle. The players may always play on, with a warning."""

from typing import Any

from rules_core.battle.phases import Phases
from rules_core.battle.scene import Scene
from rules_core.battle.state import State


def in_last_round(state: State[Any]) -> bool:
    return state.last_round is not None and state.round >= state.last_round


def is_played_out(state: State[Any], phases: Phases) -> bool:
    """Whether the next phase would begin a round that the mission does not have."""
    return in_last_round(state) and phases.following(state)[0] > state.round


def warn_if_past_the_end(scene: Scene[Any], number: int, phases: Phases) -> None:
    """For an entry that is about to move the battle to this round."""
    mission = scene.state.mission
    if mission and mission.rounds and number > max(mission.rounds, scene.state.round):
        scene.warn(f"{mission.name} ends after {phases.round_word} {mission.rounds}.")
