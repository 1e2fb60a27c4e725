"""Opening a round, publishing its pairings, and ending the campaign."""

from collections.abc import Iterator, Sequence

from django.contrib.auth.models import User
from django.db import transaction
from msgspec.structs import replace

from campaign import journal
from campaign.ballot_box import count_and_empty
from campaign.models import Campaign
from rules_core.campaign.events import Event, Finished, Retracted, RoundOpened
from rules_core.campaign.fixtures.events import Paired, Teams
from rules_core.campaign.rounds.pairings import explained, movable_in, propose
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal


def open_round(*, campaign: Campaign, actor: User, number: int) -> None:
    """Moves on to round `number` with nobody paired, unless it is already open."""
    journal.score_waiting_battles(campaign)
    journal.write(campaign, lambda season: _opening(season, number), actor=actor)


def pair_round(
    *, campaign: Campaign, actor: User, number: int, draft: Sequence[Teams] | None = None, key: str | None = None
) -> None:
    """Opens the round with the draft, or else the proposal, in place of its pairings that can still be changed."""

    def withdraw_changed(season: Season) -> Iterator[Event]:
        kept = set(wanted)
        if changed := tuple(fixture.id for fixture in movable_in(season, number) if fixture.teams not in kept):
            yield Retracted(changed)

    def publish(season: Season) -> Iterator[Event]:
        yield from _opening(season, number)
        published = {fixture.teams for fixture in season.schedule.games_in(number)}
        yield from explained(season, number, [teams for teams in wanted if teams not in published])

    standing = journal.season_now(campaign)
    if draft is not None and len(draft) > len(standing.members):
        raise Refusal("bad_draft", f"There are {len(draft):,} pairings, but only {len(standing.members):,} players.")
    wanted = propose(standing, number) if draft is None else draft
    with transaction.atomic():
        # Two writes, since a batch is not checked against its own retractions.
        journal.write(campaign, withdraw_changed, actor=actor, key=key and f"{key} changes")
        journal.write(campaign, publish, actor=actor, key=key)


def pair_teams(*, campaign: Campaign, actor: User, paired: Paired, key: str | None = None) -> None:
    """Opens the battle's round if need be. Unless it is extra, it replaces its players' pairings that can change."""
    players = {*paired.teams[0], *paired.teams[1]}

    def withdraw_theirs(season: Season) -> Iterator[Event]:
        theirs = tuple(each.id for each in movable_in(season, paired.round) if players.intersection(each.members))
        if theirs and not paired.extra and not _has_published(season, paired):
            yield Retracted(theirs)

    def publish(season: Season) -> list[Event]:
        return [] if _has_published(season, paired) else [*_opening(season, paired.round), paired]

    journal.score_waiting_battles(campaign)
    with transaction.atomic():
        journal.write(campaign, withdraw_theirs, actor=actor, key=key and f"{key} changes")
        journal.write(campaign, publish, actor=actor, key=key)


def _has_published(season: Season, paired: Paired) -> bool:
    unbegun = (each.paired for each in season.schedule.games_in(paired.round) if not each.begun)
    return any(replace(each, table=paired.table) == paired for each in unbegun)


def check_pairable(season: Season, number: int) -> None:
    current = season.schedule.round
    if season.schedule.finished:
        raise Refusal("finished", "The campaign is over. An organiser can reopen it.")
    if number not in (current, current + 1):
        raise Refusal("bad_round", f"The campaign is in round {current}, so the next is {current + 1}.")


def finish(*, campaign: Campaign, actor: User) -> None:
    """Closes the last round, so silence confirms its results, and closes the vote."""

    def compose(season: Season) -> list[Event]:
        if season.schedule.finished:
            return []
        return [*season.schedule.unopposed(), *count_and_empty(campaign, season), Finished()]

    journal.score_waiting_battles(campaign)
    journal.write(campaign, compose, actor=actor)


def reopen(*, campaign: Campaign, actor: User) -> None:
    def compose(season: Season) -> list[Event]:
        endings = {number for number, event in enumerate(season.events, start=1) if isinstance(event, Finished)}
        return [Retracted(tuple(sorted(endings - season.retracted)))] if season.schedule.finished else []

    journal.write(campaign, compose, actor=actor)


def _opening(season: Season, number: int) -> list[Event]:
    check_pairable(season, number)
    return [*season.schedule.unopposed(), RoundOpened(number)] if number > season.schedule.round else []
