"""What a campaign's log holds. Members appear by id, never by name."""

from typing import TypeAlias

from msgspec import Struct

from rules_core.documents import Json


class _Event(Struct, frozen=True, omit_defaults=True):
    """Its tag is its stable name."""


class Founded(_Event, frozen=True, tag="founded"):
    ruleset: str


class CardsAdopted(_Event, frozen=True, tag="cards-adopted"):
    """Pins the cards for battles started from now on. With no `catalogue`, they are shipped ones."""

    edition: str
    catalogue: str | None = None
    version: int | None = None


class Joined(_Event, frozen=True, tag="joined"):
    member: int


class ForceEntered(_Event, frozen=True, tag="force-entered"):
    """A copy, which later edits to the player's force do not reach."""

    member: int
    force: Json


class RoundOpened(_Event, frozen=True, tag="round-opened"):
    round: int


class Counted(_Event, frozen=True, tag="counted"):
    """Fixes a battle's place in the campaign. Order matters to crews, so a correction keeps this place."""

    battle: str
    members: dict[str, int]  # By side.


Event: TypeAlias = Founded | CardsAdopted | Joined | ForceEntered | RoundOpened | Counted
