"""Which of a side's secrets one person may read. A stand-in may not read all that was logged before they came."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from rules_core.battle.hands import Secret


class Sight(NamedTuple):
    """They read the secrets, and the notes on them, that were logged after these entries."""

    secrets_after: int = 0
    notes_after: int = 0


Sights: TypeAlias = Mapping[str, Sight]  # By side.


def seen(secrets: Iterable[Secret], sights: Sights) -> tuple[Secret, ...]:
    return tuple(
        secret if secret.entry > sight.notes_after else replace(secret, note="")
        for secret in secrets
        if (sight := sights.get(secret.side)) and secret.entry > sight.secrets_after
    )
