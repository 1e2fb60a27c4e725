"""Founding a campaign."""

from collections.abc import Iterable
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.crypto import salted_hmac

from campaign import journal
from campaign.apps import STREAM_KIND
from campaign.founding.starts import DEFAULTS, Start
from campaign.members.services import add_user, campaign_name
from campaign.models import Campaign
from eventlog.store import open_stream
from rules_core.campaign.events import CardsAdopted, Founded, OrganiserEvent
from rules_core.documents import Json


@transaction.atomic
def create_campaign(
    *,
    organiser: User,
    name: str,
    ruleset: str | None = None,
    start: Start = DEFAULTS,
    changes: Json | None = None,
    public: bool = False,
    sample: bool = False,
    playing: bool = True,
    first_events: Iterable[OrganiserEvent] = (),
    key: str | None = None,
) -> Campaign:
    """It has the settings of its `start` with these `changes`, and then `first_events`.

    A key that this organiser has used before gives the campaign that it made.
    """
    name = campaign_name(name)
    campaign_id = id_for(organiser.pk, key) if key else uuid4()
    User.objects.select_for_update(no_key=True).get(pk=organiser.pk)  # A double tap waits here for its twin.
    if earlier := Campaign.objects.filter(pk=campaign_id).first():
        return earlier
    campaign = Campaign.objects.create(
        id=campaign_id,
        stream=open_stream(kind=STREAM_KIND),
        name=name,
        public=public,
        sample=sample,
        **start.game_and_cards(ruleset),
    )
    record_founding(campaign, organiser)
    add_user(campaign, organiser, organiser=True, playing=playing)
    start.write(campaign, organiser, changes)
    journal.write(campaign, lambda season: first_events, actor=organiser)
    return campaign


def record_founding(campaign: Campaign, actor: User) -> None:
    catalogue = str(campaign.catalogue_id) if campaign.catalogue_id else None
    journal.record(campaign, Founded(campaign.ruleset), actor=actor)
    journal.record(campaign, CardsAdopted(campaign.edition_id, catalogue, campaign.catalogue_version), actor=actor)


def id_for(founder: object, key: str) -> UUID:
    """The same for a request that is sent again, and not to be guessed."""
    return UUID(bytes=salted_hmac("campaign id", f"{founder}:{key}").digest()[:16], version=4)
