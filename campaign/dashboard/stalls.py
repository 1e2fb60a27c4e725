"""The battles of a campaign that could not be computed, for its organisers to see and try again."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.urls import reverse
from msgspec import Struct

from campaign.models import Campaign
from eventlog import dispatch
from eventlog.models import Stream


class Stall(Struct, frozen=True):
    """A battle that could not be computed or, with no `battle`, the standings. `log` is its name in error logs."""

    battle: UUID | None
    title: str
    cause: str
    log: str
    pairing: str | None  # The page on which an organiser can rule on it.


def stalls_in(campaign: Campaign) -> list[Stall]:
    return [_stall(campaign, stream) for stream in _stalled(campaign).select_related("battle").order_by("pk")]


def try_again(*, campaign: Campaign) -> None:
    dispatch.retry(_stalled(campaign))


def _stalled(campaign: Campaign) -> QuerySet[Stream]:
    return dispatch.stalled_streams().filter(Q(pk=campaign.stream_id) | Q(battle__campaign_id=campaign.pk))


def _stall(campaign: Campaign, stream: Stream) -> Stall:
    # Only the kind of error, since its details could quote a player's secrets.
    cause = stream.error.partition("(")[0]
    if stream.pk == campaign.stream_id:
        return Stall(None, "The standings", cause, str(stream), None)
    battle = stream.battle
    pairing = reverse("campaign:via_battle", args=[campaign.pk, battle.pk, "fixture"])
    return Stall(battle.pk, battle.title, cause, str(stream), pairing)
