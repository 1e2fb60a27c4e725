"""Reads and appends a campaign's events."""

import secrets

from django.contrib.auth.models import User
from django.db import transaction

from campaign.models import Campaign
from eventlog import store
from eventlog.models import Stream
from rules_core.league.events import Event


def lock(campaign: Campaign) -> int:
    """Makes other writers wait until this transaction ends, and gives the number of the last event."""
    return Stream.objects.select_for_update().values_list("head", flat=True).get(pk=campaign.stream_id)


@transaction.atomic
def record(campaign: Campaign, event: Event, *, actor: User | None, key: str | None = None) -> None:
    """Appends the event, unless one with this key is there already."""
    store.append(
        stream_id=campaign.stream_id,
        after=lock(campaign),
        name=str(event.__struct_config__.tag),
        body=event,
        actor_id=actor.pk if actor else None,
        key=key or secrets.token_hex(),
    )


def events_of(campaign: Campaign) -> list[Event]:
    return [stored.body for stored in store.read(campaign.stream_id, Event)]
