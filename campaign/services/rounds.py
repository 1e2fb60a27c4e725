"""Closing one round and opening the next."""

from collections.abc import Iterator, Sequence

from django.contrib.auth.models import User
from django.db import transaction

from campaign import journal
from campaign.models import Campaign
from rules_core.league.events import Event
from rules_core.league.fixtures import Paired
from rules_core.league.schedule import RoundOpened
from rules_core.league.season import Season
from rules_core.refusal import Refusal


def open_round(
    *, campaign: Campaign, actor: User, number: int, pairings: Sequence[Paired] = (), key: str | None = None
) -> None:
    """Moves on to round `number`, unless it is already open, and publishes its pairings."""

    def compose(season: Season) -> Iterator[Event]:
        current = season.schedule.round
        if number not in (current, current + 1):
            raise Refusal("bad_round", f"The campaign is in round {current}, so the next is {current + 1}.")
        if number > current:
            yield from (*season.schedule.unopposed(), RoundOpened(number))
        yield from pairings

    journal.score_waiting_battles(campaign)
    with transaction.atomic():
        if journal.write(campaign, compose, actor=actor, key=key):
            campaign.round = number
            campaign.save(update_fields=["round"])
