"""The secrets on the battle page: the reader's own, those in the open, and those that an undo could not hide again."""

from collections import defaultdict
from typing import Any, NamedTuple

from battles.history import History
from battles.selectors import logger_names
from rules_core.battle.effects import Revealed
from rules_core.battle.hands import Secret
from rules_core.battle.log import Log
from rules_core.battle.secrecy import told
from rules_core.battle.state import State
from rules_core.names import listed


class SecretsShown(NamedTuple):
    hidden: list[str]
    revealed: list[str]
    exposed: list[str]


def secrets_shown(history: History, log: Log[Any]) -> SecretsShown:
    """`log` is the reader's copy of `history`."""
    state = log.state
    unrevealed = [secret for side in state.setup.sides for secret in state.hidden(side.id)]
    revealing = _first_revealed(log) if unrevealed else {}
    exposed: dict[int, list[Secret]] = defaultdict(list)
    for secret in unrevealed:
        if secret.id in revealing:
            exposed[revealing[secret.id]].append(secret)
    return SecretsShown(
        hidden=[_line(state, secret) for secret in unrevealed if secret.id not in revealing],
        revealed=[_line(state, secret) for secret in state.revealed],
        exposed=[_notice(history, state, number, secrets) for number, secrets in exposed.items()],
    )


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


def _line(state: State[Any], secret: Secret) -> str:
    return f"{state.side(secret.side).name}: {told(state, secret)}. {secret.note}".strip()


def _notice(history: History, state: State[Any], number: int, secrets: list[Secret]) -> str:
    who = logger_names(history).get(history.stamps[number - 1].actor_id, "A former player")
    what = listed((f"{told(state, secret)} of {state.side(secret.side).name}" for secret in secrets), "and")
    return f"No longer secret: {what}. {who} logged entry {number}, which showed this to everyone before it was undone."
