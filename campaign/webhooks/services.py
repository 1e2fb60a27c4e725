"""Adding, testing and removing webhooks. Nothing here makes a request: `courier` does that."""

from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from django.db import transaction

from campaign import journal
from campaign.models import Campaign, Outcome, Webhook
from campaign.webhooks.addresses import Address, allowed_address, is_loopback
from campaign.webhooks.notices import fixtures_in_brief
from rules_core.refusal import Refusal
from sitekit.rates import Allowance, Rate

MOST_WEBHOOKS = 5
TEST_RATE = Rate(most=5, seconds=60)


def add_webhook(*, campaign: Campaign, url: str, site: str) -> Webhook:
    """It hears only of what happens from now on. Adding the same address again changes nothing."""
    url = url.strip()
    site, start = _site_for_links(site, allowed_address(url)), _from_now(campaign)
    with transaction.atomic():
        journal.lock(campaign)
        if known := campaign.webhooks.filter(url=url).first():
            return known
        if campaign.webhooks.count() >= MOST_WEBHOOKS:
            raise Refusal("too_many", f"A campaign can have {MOST_WEBHOOKS} webhooks. Remove one first.")
        return campaign.webhooks.create(url=url, site=site, **start)


def queue_test(*, hook: Webhook, site: str) -> None:
    """It also switches the webhook on again, without what it missed. A pause that the service asked for stands."""
    site = _site_for_links(site, allowed_address(hook.url))
    Allowance("tests", hook.campaign_id, TEST_RATE).spend()
    row = Webhook.objects.filter(pk=hook.pk)
    if not hook.active:
        afresh = {"active": True, "failures": 0, "outcome": Outcome.NONE, "status": None, "tried": None}
        row.filter(active=False).update(**afresh, **_from_now(hook.campaign))
    row.filter(outcome__in=(Outcome.NONE, Outcome.FAILING)).update(not_before=None)
    row.update(test_waiting=True, site=site)
    hook.refresh_from_db()


def remove_webhook(*, campaign: Campaign, webhook_id: UUID) -> None:
    campaign.webhooks.filter(pk=webhook_id).delete()


def switch_off_restored() -> None:
    """A restored site would repeat what was sent after its backup, and a trial copy would post to the real channel."""
    restored = {"outcome": Outcome.RESTORED, "status": None, "tried": None, "test_waiting": False}
    Webhook.objects.filter(active=True).update(active=False, leased_until=None, **restored)


def _from_now(campaign: Campaign) -> dict[str, Any]:
    season = journal.season_now(campaign)
    return {"cursor": len(season.events), "told": fixtures_in_brief(season)}


def _site_for_links(site: str, receiver: Address) -> str:
    """A link to localhost is left out, as it would lead a chat's readers nowhere."""
    return "" if is_loopback(urlsplit(site).hostname or "") and not is_loopback(receiver.host) else site.rstrip("/")
