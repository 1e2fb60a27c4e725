"""What a campaign's log is made of. Each part of a campaign declares its own events from these.

Members appear by their number in the campaign, never by name. An event's tag is its stable name.
"""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

Amount: TypeAlias = Annotated[int, Meta(ge=-99_999, le=99_999)]
Round: TypeAlias = Annotated[int, Meta(ge=1, le=999)]


class Event(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Written by the site alone, unless it is a `OrganiserEvent` or a `MemberEvent`."""


class OrganiserEvent(Event, frozen=True):
    """An organiser may send it."""


class MemberEvent(Event, frozen=True):
    """The member may send it, or an organiser for them."""

    member: int


class Founded(Event, frozen=True, tag="founded"):
    ruleset: str


class CardsAdopted(Event, frozen=True, tag="cards-adopted"):
    """Pins the cards for battles started from now on. With no `catalogue`, they are shipped ones."""

    edition: str
    catalogue: str | None = None
    version: int | None = None


class Retracted(OrganiserEvent, frozen=True, tag="retracted"):
    """Undoes earlier events, by number. Retracting a retraction restores them."""

    events: Annotated[tuple[int, ...], Meta(min_length=1)]


def kinds_of(base: type[Event]) -> tuple[type[Event], ...]:
    """The tagged events under `base`, among the modules loaded."""
    own = (base,) if base.__struct_config__.tag else ()
    return own + tuple(kind for child in base.__subclasses__() for kind in kinds_of(child))


def retracted_among(events: Sequence[Event]) -> set[int]:
    """The numbers of the events that no longer stand."""
    struck: set[int] = set()
    for number in range(len(events), 0, -1):
        event = events[number - 1]
        if isinstance(event, Retracted) and number not in struck:
            struck.update(event.events)
    return struck


class RoundOpened(Event, frozen=True, tag="round-opened"):
    round: Round


class Finished(OrganiserEvent, frozen=True, tag="finished"):
    """The campaign is over. Results can still be corrected, and retracting this reopens it."""


Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=200)]


Label: TypeAlias = Annotated[str, Meta(max_length=200)]
