"""Opening and closing the vote, voting, and giving an award by hand."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaign import journal
from campaign.actions import act, permit_for, write_as
from campaign.ballot_box import count_and_empty
from campaign.models import Member, Vote
from rules_core.campaign.awards.awards import award_key
from rules_core.campaign.awards.events import (
    MOST_CATEGORIES,
    MOST_SHARING,
    NAME_LENGTH,
    AwardGiven,
    VoteCategory,
    VotingOpened,
)
from rules_core.campaign.prizes.voting import Electorate
from rules_core.refusal import Refusal
from sitekit.names import thing_name


def open_voting(*, organiser: Member, categories: Iterable[VoteCategory], key: str) -> None:
    named = tuple(
        VoteCategory(thing_name(each.name, "A category", longest=NAME_LENGTH), each.among) for each in categories
    )
    if not 0 < len(named) <= MOST_CATEGORIES:
        raise Refusal("bad_categories", f"A vote has 1 to {MOST_CATEGORIES} categories, and this has {len(named)}.")
    act(actor=organiser, events=[VotingOpened(named)], key=key)


def close_voting(*, organiser: Member, key: str) -> None:
    write_as(organiser, lambda season: count_and_empty(organiser.campaign, season), key=key)


def voter_for(actor: Member, number: int | None) -> Member:
    """The actor, or the player with no account whose paper vote an organiser enters."""
    if number is None or number == actor.number:
        return actor
    permit_for(actor, number)
    journal.read_season(actor.campaign).members.named(number)
    voter = actor.campaign.members.get(number=number)
    if voter.user_id is not None:
        raise PermissionDenied(f"{voter.name} has an account, so nobody else can vote for them.")
    return voter


def vote(*, voter: Member, category: str, choice: int | None) -> None:
    """Replaces the voter's earlier vote in the category. With no `choice`, it only withdraws that."""
    journal.season_now(voter.campaign)
    with transaction.atomic():
        journal.lock_places(voter)  # So that no vote arrives between the count and the close.
        electorate = Electorate(journal.read_season(voter.campaign))
        found = electorate.category_named(category)
        if choice is None:
            voter.votes.filter(category=award_key(category)).delete()
        else:
            electorate.check(voter.number, found, choice)
            Vote.objects.update_or_create(voter=voter, category=award_key(category), defaults={"choice": choice})


def give_award(*, organiser: Member, name: str, members: Iterable[int], key: str) -> None:
    """With no `members`, it is taken back."""
    if len(winners := tuple(sorted(set(members)))) > MOST_SHARING:
        raise Refusal("too_many_winners", f"Up to {MOST_SHARING} players can share an award.")
    act(actor=organiser, events=[AwardGiven(thing_name(name, "An award", longest=NAME_LENGTH), winners)], key=key)
