"""Saving a campaign's settings. Only a change is logged, so saving twice is harmless."""

from collections.abc import Callable

from django.db import transaction

from campaign import journal
from campaign.members.services import campaign_name
from campaign.models import Member
from eventlog.dispatch import touch
from rules_core.campaign.season import Season
from rules_core.campaign.settings import Configured, Settings


def configure(*, actor: Member, change: Callable[[Settings], Settings]) -> None:
    """`change` is given the settings as they stand under the campaign's lock, so it undoes nobody else's."""

    def compose(season: Season) -> list[Configured]:
        settings = change(season.settings)
        return [] if settings == season.settings else [Configured(settings)]

    journal.write(actor.campaign, compose, actor=actor.account)


@transaction.atomic
def rename_or_publish(*, actor: Member, name: str, public: bool) -> None:
    campaign = actor.campaign
    journal.lock(campaign)
    campaign.name, campaign.public = campaign_name(name), public
    campaign.save(update_fields=["name", "public"])
    touch(campaign.stream_id)  # Its Titans' careers name it.
