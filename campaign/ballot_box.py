"""The only code that reads votes. Nobody is given one that is not their own, or any total before the close."""

from msgspec import Struct

from campaign import selectors
from campaign.models import Campaign, Member, Vote
from rules_core.campaign.awards.awards import award_key
from rules_core.campaign.awards.events import VotingClosed
from rules_core.campaign.prizes.voting import CastVote, Electorate, VotingInBrief
from rules_core.campaign.season import Season
from rules_core.names import name_key


class Candidate(Struct, frozen=True):
    member: int
    player: str


class BallotLine(Struct, frozen=True, kw_only=True):
    """`choice` is given only to the voter, so it is null on a paper ballot even once it is `cast`."""

    category: str
    among: str
    candidates: list[Candidate]
    cast: bool
    choice: Candidate | None


class Turnout(Struct, frozen=True):
    voted: int
    players: int


def _votes_in(campaign: Campaign, **filters: Member) -> list[CastVote]:
    votes = Vote.objects.filter(voter__campaign=campaign, **filters)
    return [CastVote(*vote) for vote in votes.values_list("voter__number", "category", "choice")]


def ballot_of(voter: Member, season: Season, *, reader: Member) -> list[BallotLine]:
    """Empty unless voting is open."""
    electorate, names = Electorate(season), selectors.names_in(voter.campaign)
    chosen = {vote.category: vote.choice for vote in electorate.valid(_votes_in(voter.campaign, voter=voter))}
    lines = []
    for key, category in electorate.categories.items():
        numbers = sorted(electorate.candidates(voter.number, category), key=lambda each: (name_key(names[each]), each))
        lines.append(
            BallotLine(
                category=category.name,
                among=category.among,
                candidates=[Candidate(each, names[each]) for each in numbers],
                cast=key in chosen,
                choice=Candidate(chosen[key], names[chosen[key]]) if key in chosen and reader == voter else None,
            )
        )
    return lines


def turnout_of(campaign: Campaign, season: Season) -> Turnout:
    """Lapsed votes count here, or an organiser could learn of one by voiding a game and watching this figure."""
    players = season.attendees()
    return Turnout(len(players.intersection(vote.voter for vote in _votes_in(campaign))), len(players))


def has_votes_to_cast(member: Member, voting: VotingInBrief) -> bool:
    """For the dashboard, which does not fold the log."""
    cast = member.votes.filter(category__in=[award_key(name) for name in voting.categories])
    return cast.count() < voting.due.get(member.number, 0)


def count_and_empty(campaign: Campaign, season: Season) -> list[VotingClosed]:
    """The event that closes voting, if it is open. Call it inside a write, whose failure restores the votes."""
    if not season.awards.open_categories:
        return []
    closing = Electorate(season).closing(_votes_in(campaign))
    Vote.objects.filter(voter__campaign=campaign).delete()
    return [closing]
