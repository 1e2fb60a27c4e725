"""Secrets that an undo could not hide again, because everyone has seen them."""

from collections import defaultdict
from typing import Any

from rules_core.battle.effects import Revealed
from rules_core.battle.hands import Secret
from rules_core.battle.secrecy import told
from rules_core.battle.state import State
from rules_core.engine.log import Log
from rules_core.names import listed


def unrevealed(state: State[Any]) -> list[Secret]:
    return [secret for side in state.setup.sides for secret in state.hidden(side.id)]


def exposed_secrets(log: Log[Any]) -> dict[int, list[Secret]]:
    """By the number of the entry that showed them before it was undone."""
    held = unrevealed(log.state)
    revealing = _first_revealed(log) if held else {}
    exposed: dict[int, list[Secret]] = defaultdict(list)
    for secret in held:
        if secret.id in revealing:
            exposed[revealing[secret.id]].append(secret)
    return dict(exposed)


def no_longer_secret(state: State[Any], secrets: list[Secret]) -> str:
    what = listed((f"{told(state, secret)} of {state.side(secret.side).name}" for secret in secrets), "and")
    return f"No longer secret: {what}."


def _first_revealed(log: Log[Any]) -> dict[str, int]:
    """By secret id, the number of the entry that first showed it, whether or not that entry still stands."""
    numbers: dict[str, int] = {}
    for number in log.secretive:
        record = log.records[number - 1]
        for outcome in (record.outcome, *record.revised.values()):
            for effect in outcome.effects:
                if isinstance(effect, Revealed):
                    numbers.setdefault(effect.secret.id, number)
    return numbers
