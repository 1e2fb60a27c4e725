"""The check that this release understands an event. Every read of a stream goes through it."""

from collections.abc import Iterable, Mapping
from typing import Protocol, TypeAlias

Versions: TypeAlias = Mapping[str, int]  # By an event's name, the newest version of it that this release writes.


class Versioned(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def version(self) -> int: ...


class NewerEvent(Exception):
    """Nobody who sends a request can mend this, so it passes the views, and the site answers it in one place."""

    code = "newer_format"


def check_versions(events: Iterable[Versioned], known: Versions) -> None:
    """Refuses an event of an unknown kind or a higher version, which only a newer release can have written."""
    for event in events:
        if event.version > known.get(event.name, -1):
            raise NewerEvent(
                f"A newer Titan Ledger saved part of this (“{event.name}”, version {event.version}). "
                "Nothing is lost: whoever hosts this site must upgrade it."
            )
