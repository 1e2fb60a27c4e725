"""The phases of a round. What falls due as each begins is in `turn/new_phase.py`."""

from rules_core.battle.phases import Phases

PHASES = Phases(
    {
        "strategy": "Strategy",
        "movement": "Movement",
        "damage-control": "Damage Control",
        "combat": "Combat",
        "end": "End",
    }
)
