"""Takes each webhook's turn to send, and records how it went. A lease keeps every other process away meanwhile."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaign.models import Outcome, Webhook
from campaign.webhooks.addresses import Address, allowed_address
from campaign.webhooks.messages import next_draft
from campaign.webhooks.payloads import payload_for
from campaign.webhooks.sending import Reply
from rules_core.documents import Json
from rules_core.refusal import Refusal

LEASE = timedelta(minutes=2)  # Far longer than a request can take.
GAP_SECONDS = 1  # Slack takes one message a second.
LONGEST_BACKOFF = 600
MOST_FAILURES = 150  # About a day.

_RETRIED = (Outcome.FAILING, Outcome.LIMITED)
_SWITCHING_OFF = (Outcome.GONE, Outcome.GIVEN_UP, Outcome.NOT_ALLOWED)

logger = logging.getLogger(__name__)


class Delivery(NamedTuple):
    hook: Webhook
    address: Address
    payload: Json
    progress: dict[str, Any]


def take_deliveries() -> Iterator[Delivery]:
    """The next message of each webhook that has one. The caller must `send` it and then `finish` it."""
    due = _free(timezone.now()).filter(Q(test_waiting=True) | Q(cursor__lt=F("campaign__stream__head")))
    for hook_id in list(due.values_list("pk", flat=True)):
        if (hook := _leased(hook_id)) is None:
            continue
        try:
            delivery = _prepare(hook)
        except Exception:  # One campaign's damaged log must not stop the others' messages.
            logger.exception("Could not write the message for %s.", hook)
            _record(hook, Reply(Outcome.FAILING), {})
            continue
        if delivery:
            yield delivery


def finish(delivery: Delivery, reply: Reply) -> None:
    _record(delivery.hook, reply, {} if reply.outcome in _RETRIED else delivery.progress)


def _free(now: datetime) -> QuerySet[Webhook]:
    unleased, rested = Q(leased_until=None) | Q(leased_until__lte=now), Q(not_before=None) | Q(not_before__lte=now)
    return Webhook.objects.filter(unleased, rested, active=True)


def _leased(hook_id: UUID) -> Webhook | None:
    """None if another process was first. The update has no join, or PostgreSQL could let two processes both win."""
    now = timezone.now()
    won = _free(now).filter(pk=hook_id).update(leased_until=now + LEASE)
    return Webhook.objects.select_related("campaign").filter(pk=hook_id).first() if won else None


def _prepare(hook: Webhook) -> Delivery | None:
    try:
        address = allowed_address(hook.url)  # The site's list may have changed since it was added.
    except Refusal:
        _record(hook, Reply(Outcome.NOT_ALLOWED), {"test_waiting": False})
        return None
    message, progress = next_draft(hook)
    if message is None:
        _release(hook, progress)
        return None
    return Delivery(hook, address, payload_for(address.service, message), progress)


def _record(hook: Webhook, reply: Reply, progress: dict[str, Any]) -> None:
    failures = hook.failures + 1 if reply.outcome in _RETRIED else 0
    outcome = Outcome.GIVEN_UP if failures >= MOST_FAILURES else reply.outcome
    backoff = 0 if reply.outcome == Outcome.LIMITED and reply.wait else min(2**failures, LONGEST_BACKOFF)
    now = timezone.now()
    changes = {"outcome": outcome, "status": reply.status, "tried": now, "failures": failures}
    changes["not_before"] = now + timedelta(seconds=max(GAP_SECONDS, reply.wait, backoff))
    _release(hook, progress | changes | {"active": outcome not in _SWITCHING_OFF})


def _release(hook: Webhook, changes: dict[str, Any]) -> None:
    Webhook.objects.filter(pk=hook.pk, leased_until=hook.leased_until).update(leased_until=None, **changes)
