"""Who plays in a campaign, on which side and with what."""

from dataclasses import dataclass, field, replace

from msgspec.structs import force_setattr

from rules_core.campaign.events import Amount, Event, MemberEvent, OrganiserEvent, Round
from rules_core.campaign.settings import Settings
from rules_core.documents import Json
from rules_core.names import listed
from rules_core.private_parts import public_part
from rules_core.refusal import Refusal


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


@dataclass
class Player:
    joined_in: int  # A round.
    active: bool = True
    side: str = ""
    force: Json | None = None
    adjustments: list[PointsAdjusted] = field(default_factory=list)


class Members(dict[int, Player]):
    """By number, in the order of joining."""

    def copy(self) -> "Members":
        return Members({number: replace(each, adjustments=list(each.adjustments)) for number, each in self.items()})

    def active(self) -> list[int]:
        return [number for number, player in self.items() if player.active]

    def named(self, number: int) -> Player:
        if number not in self:
            raise Refusal("unknown_member", f"This campaign has no member {number}. Use a member’s “number”.")
        return self[number]

    def check(self, event: Event, settings: Settings) -> None:
        if isinstance(event, MemberEvent | PointsAdjusted):
            self.named(event.member)
        if isinstance(event, SideTaken) and event.side not in ("", *settings.sides):
            cure = f"Choose {listed(settings.sides)}" if settings.sides else "An organiser can add sides"
            raise Refusal("unknown_side", f"This campaign has no side “{event.side}”. {cure}.")

    def apply(self, event: Event, round_number: int) -> None:
        match event:
            case Joined(member):
                self[member] = Player(joined_in=round_number, active=event.playing)
            case ForceEntered(member, force):
                self[member].force = force
            case SideTaken(member, side):
                self[member].side = side
            case Withdrew(member) | Returned(member):
                self[member].active = isinstance(event, Returned)
            case PointsAdjusted(member):
                self[member].adjustments.append(event)
