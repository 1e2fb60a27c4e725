"""The events of voting and awards. No vote is among them, since every member can read the log."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from rules_core.campaign.events import MOST, Event, OrganiserEvent, Story
from rules_core.names import listed

NAME_LENGTH = 60
MOST_CATEGORIES = 10
MOST_SHARING = 20  # Of an award that is given by hand.
AwardName: TypeAlias = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
Votes: TypeAlias = Annotated[int, Meta(ge=1, le=MOST)]


class VoteCategory(Struct, frozen=True, forbid_unknown_fields=True):
    """With `opponents`, a player chooses among those whom they have played."""

    name: AwardName
    among: Literal["players", "opponents"] = "players"


USUAL_CATEGORIES = (VoteCategory("Best painted"), VoteCategory("Most sporting", "opponents"))


class VoteCount(Struct, frozen=True, forbid_unknown_fields=True):
    """Only the winners' total is kept. A player's nought would tell them how each of their opponents voted."""

    category: AwardName
    winners: tuple[int, ...]
    votes: Votes  # For each winner.
    cast: Votes


class VotingOpened(OrganiserEvent, frozen=True, tag="voting-opened", omit_defaults=False):
    """Sent while voting is open, it changes the categories, and the votes in those that remain are kept."""

    categories: Annotated[tuple[VoteCategory, ...], Meta(min_length=1, max_length=MOST_CATEGORIES)] = USUAL_CATEGORIES

    def words(self, story: Story) -> str:
        return f"Voting opened for {listed((each.name for each in self.categories), 'and')}."


class VotingClosed(Event, frozen=True, tag="voting-closed"):
    """A category in which nobody voted has no count."""

    CANNOT_UNDO = "The votes were destroyed once they were counted. Open a new vote, or give the award by hand."
    counts: tuple[VoteCount, ...] = ()

    def words(self, story: Story) -> str:
        won = (f"{each.category}: {listed(map(story.player, each.winners), 'and')}." for each in self.counts)
        return f"Voting closed. {' '.join(won) or 'Nobody had voted.'}"


class AwardGiven(OrganiserEvent, frozen=True, tag="award-given"):
    """It takes the place of an earlier award of that name. With no `members`, it takes back what was given by hand."""

    name: AwardName
    members: Annotated[tuple[int, ...], Meta(max_length=MOST_SHARING)] = ()

    def words(self, story: Story) -> str:
        if not self.members:
            return f"The award {self.name} was taken back."
        return f"The award {self.name} was given to {listed(map(story.player, self.members), 'and')}."


KINDS = (VotingOpened, VotingClosed, AwardGiven)
