"""What the API answers about a battle's entries."""

from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from battles.entries.exposure import exposed_secrets, no_longer_secret
from rules_core.battle.effects import Outcome
from rules_core.consequences import Consequences
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.engine.summary import Summary, summarise


class Receipt(Summary, frozen=True, kw_only=True):
    """An entry's number and what it did, and the state just after it."""

    number: int
    entry: Json  # With any dice that the site rolled.
    outcome: Outcome
    revised: dict[int, Outcome]  # The earlier outcomes that a correction changes.


class Foreseen(Receipt, frozen=True, kw_only=True):
    """The receipt that an entry would get, and what it would change in the battle's campaign."""

    campaign: Consequences | None


class EntryListed(Struct, frozen=True, kw_only=True):
    number: int
    entry: Json  # As it was logged.
    in_force: Json | None  # As it stands after corrections; null if struck out.
    outcome: Outcome
    by: str | None
    at: datetime


def state_of(log: Log[Any]) -> Summary:
    """With a warning of each exposed secret, which only a battle shared between devices can have."""
    summary = summarise(log)
    exposures = [
        f"Entry {number}: {no_longer_secret(log.state, secrets)} Everyone was shown this before the entry was undone."
        for number, secrets in exposed_secrets(log).items()
    ]
    return replace(summary, warnings=(*summary.warnings, *exposures))


def receipt(log: Log[Any]) -> Receipt:
    """For the log's last entry."""
    last = log.records[-1]
    return Receipt(
        **asdict(state_of(log)), number=len(log.records), entry=last.entry, outcome=last.outcome, revised=last.revised
    )
