from msgspec.structs import force_setattr

from rules_core.campaign.events import Amount, Event, MemberEvent, OrganiserEvent, Round
from rules_core.documents import Json
from rules_core.private_parts import public_part


class Joined(Event, frozen=True, tag="joined"):
    member: int
    playing: bool = True  # If not, they are neither paired nor ranked until they return.


class PlaceOffered(Event, frozen=True, tag="place-offered"):
    """A link was made that gives the place away."""

    member: int


class HandedOver(Event, frozen=True, tag="handed-over"):
    """Someone claimed the place, or took it over as a stand-in. Its force and its results stay with it.

    The people are given by their accounts' ids, so that a name goes when its account does.
    """

    member: int
    taken_by: int | None = None
    taken_from: int | None = None
    offered_by: int | None = None
    secrets: bool = False  # Whether its holder sent their secrets with it.


class ForceEntered(Event, frozen=True, tag="force-entered"):
    """A copy, which later edits to the player's force do not reach. It never holds notes or stratagems."""

    member: int
    force: Json

    def __post_init__(self) -> None:
        force_setattr(self, "force", public_part(self.force))  # On reading too, since 1.0.0 logged the notes.


class SideTaken(MemberEvent, frozen=True, tag="side-taken"):
    side: str


class Withdrew(MemberEvent, frozen=True, tag="withdrew"):
    """For a round or for good: the member is not paired until they return."""


class Returned(MemberEvent, frozen=True, tag="returned"):
    pass


class PointsAdjusted(OrganiserEvent, frozen=True, tag="points-adjusted"):
    member: int
    points: Amount
    round: Round
