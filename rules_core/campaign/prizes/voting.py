"""Who may vote for whom, and the count. The votes are kept outside the log, and handed in."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from rules_core.campaign.awards.awards import award_key
from rules_core.campaign.awards.events import VoteCategory, VoteCount, VotingClosed
from rules_core.campaign.fixtures.fixture import PLAYED
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal


class CastVote(NamedTuple):
    voter: int
    category: str  # Its `award_key`.
    choice: int


class VotingInBrief(Struct, frozen=True):
    categories: list[str]
    due: dict[int, int]  # By member, in how many of them there is somebody to vote for.


class Electorate:
    """The players of a season, as voters and as candidates."""

    def __init__(self, season: Season) -> None:
        self.categories = {award_key(each.name): each for each in season.awards.open_categories}
        self.players = season.attendees()
        self.opponents: defaultdict[int, set[int]] = defaultdict(set)
        for fixture in season.schedule.fixtures.values():
            if fixture.status in (*PLAYED, "unreported"):  # Votes are often cast before the last result is in.
                for team, rivals in (fixture.teams, fixture.teams[::-1]):
                    for member in team:
                        self.opponents[member].update(rivals)

    def candidates(self, voter: int, category: VoteCategory) -> set[int]:
        if voter not in self.players:
            return set()
        return (self.opponents[voter] if category.among == "opponents" else self.players) - {voter}

    def category_named(self, name: str) -> VoteCategory:
        if not self.categories:
            raise Refusal("voting_closed", "Voting is not open, so this vote was not taken.")
        if category := self.categories.get(award_key(name)):
            return category
        raise Refusal("unknown_category", f"There is no vote for “{name}”.")

    def check(self, voter: int, category: VoteCategory, choice: int) -> None:
        if voter not in self.players:
            raise Refusal("not_playing", "Only those who play have a vote.")
        if choice == voter:
            raise Refusal("own_vote", "Nobody can vote for themselves.")
        if choice not in self.candidates(voter, category):
            whom = "an opponent whom the voter has played" if category.among == "opponents" else "one of the players"
            raise Refusal("not_a_candidate", f"A vote for {category.name} must go to {whom}.")

    def valid(self, votes: Iterable[CastVote]) -> list[CastVote]:
        """A vote lapses if its category is dropped, or the game that allowed it is ruled void."""
        current = (vote for vote in votes if vote.category in self.categories)
        return [vote for vote in current if vote.choice in self.candidates(vote.voter, self.categories[vote.category])]

    def closing(self, votes: Iterable[CastVote]) -> VotingClosed:
        valid, counts = self.valid(votes), []
        for key, category in self.categories.items():
            if totals := Counter(vote.choice for vote in valid if vote.category == key):
                most = max(totals.values())
                winners = tuple(sorted(member for member, total in totals.items() if total == most))
                counts.append(VoteCount(category.name, winners, most, totals.total()))
        return VotingClosed(tuple(counts))


def voting_in_brief(season: Season) -> VotingInBrief | None:
    """None unless voting is open."""
    if not (categories := season.awards.open_categories):
        return None
    electorate = Electorate(season)
    due = {voter: sum(bool(electorate.candidates(voter, each)) for each in categories) for voter in electorate.players}
    return VotingInBrief([each.name for each in categories], due)
