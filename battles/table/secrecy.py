"""The secrets on the battle page: the reader's own, those in the open, and those that an undo could not hide again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from battles.entries.exposure import exposed_secrets, no_longer_secret, unrevealed
from battles.log_cache import History
from battles.selectors import logger_names
from rules_core.battle.hands import Secret
from rules_core.battle.secrecy import told
from rules_core.battle.state import State
from rules_core.engine.log import Log
from rules_core.names import name_key


class SecretsShown(NamedTuple):
    hidden: list[str]
    revealed: list[str]
    exposed: list[str]


def secrets_shown(history: History, log: Log[Any]) -> SecretsShown:
    """`log` is the reader's copy of `history`."""
    state = log.state
    exposed = exposed_secrets(log)
    seen = [secret for secrets in exposed.values() for secret in secrets]
    return SecretsShown(
        hidden=[_line(state, secret) for secret in unrevealed(state) if secret not in seen],
        revealed=[_line(state, secret) for secret in _once_each(state.revealed)],
        exposed=[_notice(history, state, number, secrets) for number, secrets in exposed.items()],
    )


def _once_each(revealed: Sequence[Secret]) -> Iterator[Secret]:
    """A card that is played on a unit is shown, and then recorded with its target. That record stands for both."""
    aimed = Counter((each.side, name_key(each.name)) for each in revealed if each.targets)
    for secret in revealed:
        if not secret.targets and aimed[card := (secret.side, name_key(secret.name))]:
            aimed[card] -= 1
        else:
            yield secret


def _line(state: State[Any], secret: Secret) -> str:
    return f"{state.side(secret.side).name}: {told(state, secret)}. {secret.note}".strip()


def _notice(history: History, state: State[Any], number: int, secrets: list[Secret]) -> str:
    who = logger_names(history).get(history.stamps[number - 1].actor_id, "A former player")
    how = f"{who} showed this to everyone, in a step that was then undone."
    return f"{no_longer_secret(state, secrets)} {how}"
