"""Which battles count the scoring that release 1.0.0 left to the players, and what the log must note for it."""

from rules_core.titanicus.battle.units.cues import automatic
from rules_core.titanicus.battle.units.titan import TitanScene, TitanState
from rules_core.titanicus.missions import OPEN, USUAL

DEATH_BLOW = "death blow"  # On a Titan: the location whose Critical Damage became Catastrophic.


def counts_later_rules(state: TitanState) -> bool:
    """Any battle that 1.0.0 could not have played. In one that it could, the players may have logged those points."""
    newer_mission = state.mission is not None and state.mission.key not in (USUAL, OPEN)
    return newer_mission or automatic(state)


def note_death_blow(scene: TitanScene, unit_id: str, part: str) -> None:
    if not scene.dice.imagined and not scene.unit(unit_id).loss and counts_later_rules(scene.state):
        scene.mark(unit_id, DEATH_BLOW, part)
