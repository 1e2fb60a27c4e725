"""Founding a campaign, and joining it."""

import secrets
import unicodedata
from collections.abc import Iterable
from itertools import chain, count
from typing import cast
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.crypto import salted_hmac

from campaign import journal
from campaign.apps import STREAM_KIND
from campaign.models import NAME_LENGTH, Campaign, Member
from campaign.models.campaigns import new_invite
from catalogues.editions import freeze_shipped
from eventlog.dispatch import touch
from eventlog.store import open_stream
from rules_core.campaign.events import CardsAdopted, Founded, OrganiserEvent
from rules_core.campaign.members import Joined
from rules_core.campaign.settings import Configured, Settings
from rules_core.documents import check_storable
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named


@transaction.atomic
def create_campaign(
    *,
    organiser: User,
    name: str,
    ruleset: str,
    public: bool = False,
    sample: bool = False,
    playing: bool = True,
    decrees: Iterable[OrganiserEvent] = (),
    key: str | None = None,
) -> Campaign:
    """`decrees` are its first settings. A key that this organiser has used before gives the campaign that it made."""
    name = tidy_name(name, "A campaign")
    campaign_id = id_for(organiser.pk, key) if key else uuid4()
    User.objects.select_for_update(no_key=True).get(pk=organiser.pk)  # A double tap waits here for its twin.
    if earlier := Campaign.objects.filter(pk=campaign_id).first():
        return earlier
    campaign = Campaign.objects.create(
        id=campaign_id,
        stream=open_stream(kind=STREAM_KIND),
        name=name,
        ruleset=ruleset,
        edition_id=freeze_shipped(ruleset_named(ruleset).id),
        public=public,
        sample=sample,
    )
    record_founding(campaign, organiser)
    _seat(campaign, organiser, organiser=True, playing=playing)
    journal.write(campaign, lambda season: decrees, actor=organiser)
    return campaign


def record_founding(campaign: Campaign, actor: User) -> None:
    catalogue = str(campaign.catalogue_id) if campaign.catalogue_id else None
    journal.record(campaign, Founded(campaign.ruleset), actor=actor)
    journal.record(campaign, CardsAdopted(campaign.edition_id, catalogue, campaign.catalogue_version), actor=actor)


def id_for(founder: object, key: str) -> UUID:
    """The same for a request that is sent again, and not to be guessed."""
    return UUID(bytes=salted_hmac("campaign id", f"{founder}:{key}").digest()[:16], version=4)


@transaction.atomic
def configure(*, actor: Member, name: str, public: bool, settings: Settings) -> None:
    """Only a change is logged, so saving twice is harmless."""
    campaign = actor.campaign
    campaign.name, campaign.public = tidy_name(name, "A campaign"), public
    journal.write(
        campaign,
        lambda season: [] if season.settings == settings else [Configured(settings)],
        actor=cast(User, actor.user),
    )
    campaign.save(update_fields=["name", "public"])
    touch(campaign.stream_id)  # Its Titans' careers name it.


@transaction.atomic
def join(*, campaign: Campaign, user: User, invite: str) -> Member:
    """Joining again changes nothing. Whoever joins a campaign that is over has no place in its standings."""
    if not secrets.compare_digest(invite.strip().encode(), campaign.invite.encode()):
        raise Refusal("bad_invite", "That invitation is not for this campaign. Ask its organiser for the link.")
    journal.lock(campaign)
    over = journal.read_season(campaign).schedule.finished
    return campaign.members.filter(user=user).first() or _seat(campaign, user, organiser=False, playing=not over)


def replace_invitation(*, campaign: Campaign) -> None:
    """The old link stops working. Those who have joined stay."""
    campaign.invite = new_invite()
    campaign.save(update_fields=["invite"])


@transaction.atomic
def add_name(campaign: Campaign, actor: User, name: str) -> Member:
    """A place for a player with no account, who can claim it later. A name already there gives its place."""
    name = tidy_name(name, "A player")
    journal.lock(campaign)
    known = (member for member in campaign.members.defer("force") if _folded(member.name) == _folded(name))
    return next(known, None) or add_member(campaign, actor, name=name, claim=new_invite())


def tidy_name(typed: str, whose: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    check_storable(name, "The name")
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refusal("bad_name", f"{whose} needs a name of 1 to {NAME_LENGTH} characters.")
    return name


def free_name(members: Iterable[Member], wanted: str) -> str:
    """Tables and sheets know players by name, so a second Bo is "Bo (2)"."""
    taken = {_folded(member.name) for member in members}
    names = chain([wanted], (f"{wanted} ({number})" for number in count(2)))
    return next(name for name in names if _folded(name) not in taken)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _seat(campaign: Campaign, user: User, *, organiser: bool, playing: bool) -> Member:
    name = free_name(campaign.members.defer("force"), user.username)
    return add_member(campaign, user, playing=playing, user=user, name=name, organiser=organiser)


def add_member(campaign: Campaign, actor: User, *, playing: bool = True, **fields: object) -> Member:
    member = campaign.members.create(number=campaign.members.count() + 1, **fields)
    journal.record(campaign, Joined(member.number, playing), actor=actor)
    return member
