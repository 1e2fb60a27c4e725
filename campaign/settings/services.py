"""Saving a campaign's settings."""

from django.db import transaction

from campaign import journal
from campaign.members.services import campaign_name
from campaign.models import Member
from eventlog.dispatch import touch
from rules_core.campaign.settings import Configured, Settings


@transaction.atomic
def configure(*, actor: Member, name: str, public: bool, settings: Settings) -> None:
    """Only a change is logged, so saving twice is harmless."""
    campaign = actor.campaign
    campaign.name, campaign.public = campaign_name(name), public
    journal.write(
        campaign,
        lambda season: [] if season.settings == settings else [Configured(settings)],
        actor=actor.account,
    )
    campaign.save(update_fields=["name", "public"])
    touch(campaign.stream_id)  # Its Titans' careers name it.
