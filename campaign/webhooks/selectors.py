"""Webhooks as their organisers see them, which is never with the whole address."""

from datetime import datetime
from uuid import UUID

from msgspec import Struct

from campaign.models import Outcome, Webhook
from campaign.webhooks.addresses import Service, address_of

SHOWN_CHARACTERS = 4
_LONG_ENOUGH = 40  # A shorter secret cannot spare any.


class ShownWebhook(Struct, frozen=True):
    """`address` is the host and at most the last four characters. `status` is the last answer's HTTP status."""

    id: UUID
    service: Service
    address: str
    created: datetime
    active: bool
    test_waiting: bool
    outcome: str
    outcome_text: str
    status: int | None
    tried: datetime | None


def shown(hook: Webhook) -> ShownWebhook:
    address = address_of(hook.url)
    ending = address.target[-SHOWN_CHARACTERS:] if len(address.target) >= _LONG_ENOUGH else ""
    return ShownWebhook(
        id=hook.pk,
        service=address.service,
        address=f"{address.host}/…{ending}",
        created=hook.created,
        active=hook.active,
        test_waiting=hook.test_waiting,
        outcome=str(hook.outcome),
        outcome_text=Outcome(hook.outcome).label,
        status=hook.status,
        tried=hook.tried,
    )


def has_stopped_webhook(campaign_id: UUID) -> bool:
    return Webhook.objects.filter(campaign=campaign_id, active=False).exists()
