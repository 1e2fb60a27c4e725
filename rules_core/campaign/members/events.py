"""The events about members: joining, changing hands, entering a force, taking a side and dropping out."""

from msgspec.structs import force_setattr

from rules_core.campaign.events import Amount, Event, MemberEvent, OrganiserEvent, Round, Story
from rules_core.documents import Json
from rules_core.private_parts import public_part


class Joined(Event, frozen=True, tag="joined"):
    member: int
    playing: bool = True  # If not, they are neither paired nor ranked until they return.

    def words(self, story: Story) -> str:
        return f"{story.player(self.member)} joined{'' if self.playing else ', but not as a player'}."


class PlaceOffered(Event, frozen=True, tag="place-offered"):
    """A link was made that gives the place away."""

    member: int

    def words(self, story: Story) -> str:
        return f"A link was made that gives {story.player(self.member)}’s place away."


class HandedOver(Event, frozen=True, tag="handed-over"):
    """Someone claimed the place, or took it over as a stand-in. Its force and its results stay with it.

    The people are given by their accounts' ids, so that a name goes when its account does.
    """

    member: int
    taken_by: int | None = None
    taken_from: int | None = None
    offered_by: int | None = None
    secrets: bool = False  # Whether its holder sent their secrets with it.

    def words(self, story: Story) -> str:
        if self.taken_by is None:
            return f"{story.player(self.member)}’s place was claimed or handed over."
        holder, sender = (story.account(each) or "a former player" for each in (self.taken_from, self.offered_by))
        place = f"took {holder}’s place" if self.taken_from else f"claimed {story.player(self.member)}’s place"
        secrets = ", with its secrets" if self.secrets else ""
        link = f", by a link from {sender}" if self.offered_by else ""
        return f"{story.account(self.taken_by) or 'A former player'} {place}{secrets}{link}."


class ForceEntered(Event, frozen=True, tag="force-entered"):
    """A copy, which later edits to the player's force do not reach. It never holds notes or stratagems."""

    member: int
    force: Json

    def __post_init__(self) -> None:
        force_setattr(self, "force", public_part(self.force))  # On reading too, since 1.0.0 logged the notes.

    def words(self, story: Story) -> str:
        return f"{story.player(self.member)} entered a force."


class SideTaken(MemberEvent, frozen=True, tag="side-taken"):
    side: str

    def words(self, story: Story) -> str:
        return f"{story.player(self.member)} {f'took the side {self.side}' if self.side else 'left their side'}."


class Withdrew(MemberEvent, frozen=True, tag="withdrew"):
    """The member is not paired or challenged until they return."""

    def words(self, story: Story) -> str:
        return f"{story.player(self.member)} withdrew."


class Returned(MemberEvent, frozen=True, tag="returned"):
    def words(self, story: Story) -> str:
        return f"{story.player(self.member)} returned."


class Away(MemberEvent, frozen=True, tag="away"):
    """The member is not paired in this round, and gets no bye."""

    round: Round

    def words(self, story: Story) -> str:
        return f"{story.player(self.member)} is away for round {self.round}."


class Present(MemberEvent, frozen=True, tag="present"):
    """Takes back an `away`."""

    round: Round

    def words(self, story: Story) -> str:
        return f"{story.player(self.member)} can play in round {self.round} after all."


class PointsAdjusted(OrganiserEvent, frozen=True, tag="points-adjusted"):
    member: int
    points: Amount
    round: Round

    def words(self, story: Story) -> str:
        return f"{story.player(self.member)}’s points for round {self.round} were adjusted by {self.points:+}."


KINDS = (Joined, PlaceOffered, HandedOver, ForceEntered, SideTaken, Withdrew, Returned, Away, Present, PointsAdjusted)
