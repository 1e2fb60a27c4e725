"""A kill asks who made it."""

from dataclasses import dataclass
from typing import Any

from battles.table.undo import undo_target
from rules_core.battle.entries import read_entry
from rules_core.battle.state import ASSET_ID, Unit
from rules_core.documents import Json
from rules_core.engine.corrections import action_of
from rules_core.engine.log import Log
from rules_core.forms import Button


@dataclass(frozen=True)
class Unclaimed:
    victim: str
    claims: list[Button]


def fatal_action(log: Log[Any], unit: Unit[Any]) -> int | None:
    """The number of the action that destroyed the unit, though one of its answers may have finished the job."""
    return action_of(log.records[unit.loss.entry - 1].entry, unit.loss.entry) if unit.loss else None


def wants_a_killer(log: Log[Any], unit: Unit[Any]) -> bool:
    """Nobody earns anything for an asset, nor for what an asset or a stratagem destroys."""
    number = fatal_action(log, unit)
    if not (number and unit.loss) or unit.loss.by or unit.id in log.state.assets:
        return False
    entry = log.entry(number) or {}
    by_an_asset = any(str(entry.get(field)).startswith(ASSET_ID) for field in ("unit", "by"))
    by_a_card = bool(log.state.played) and "unit" not in entry  # As it was played, or as a later phase began.
    return not (by_an_asset or by_a_card)


def unclaimed_kill(log: Log[Any]) -> Unclaimed | None:
    """If the last thing done destroyed its unit and named nobody: for each enemy, the correction that credits it."""
    number = undo_target(log)
    entry = log.entry(number) if number else None
    victim = log.state.units.get(entry.get("unit") or "") if entry else None
    if not (entry and victim and wants_a_killer(log, victim)) or fatal_action(log, victim) != number:
        return None
    if not hasattr(read_entry(entry, log.ruleset.battles.actions), "by"):
        return None

    def crediting(killer: str) -> Json:
        return {"type": "correct", "entry": number, "with": entry | {"by": killer}}

    enemies = (unit for unit in log.state.units.values() if unit.side != victim.side)
    return Unclaimed(victim.name, [Button(enemy.name, crediting(enemy.id)) for enemy in enemies])
