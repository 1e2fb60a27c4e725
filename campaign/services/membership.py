"""Founding a campaign, joining it and entering a force."""

import secrets

from django.contrib.auth.models import User
from django.db import transaction

from campaign import journal
from campaign.apps import STREAM_KIND
from campaign.models import NAME_LENGTH, Campaign, Member
from catalogues.editions import freeze_shipped
from eventlog.store import open_stream
from rules_core.documents import Json
from rules_core.league.events import CardsAdopted, Founded
from rules_core.league.members import ForceEntered, Joined
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named


@transaction.atomic
def create_campaign(
    *, organiser: User, name: str, ruleset: str, public: bool = False, sample: bool = False
) -> Campaign:
    name = " ".join(name.split())
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refusal("bad_name", f"A campaign needs a name of 1 to {NAME_LENGTH} characters.")
    campaign = Campaign.objects.create(
        stream=open_stream(kind=STREAM_KIND),
        name=name,
        ruleset=ruleset,
        edition_id=freeze_shipped(ruleset_named(ruleset).id),
        public=public,
        sample=sample,
    )
    journal.record(campaign, Founded(campaign.ruleset), actor=organiser)
    journal.record(campaign, CardsAdopted(campaign.edition_id), actor=organiser)
    _add_member(campaign, organiser, organiser=True)
    return campaign


@transaction.atomic
def join(*, campaign: Campaign, user: User, invite: str) -> Member:
    """Joining again changes nothing."""
    if not secrets.compare_digest(invite.strip().encode(), campaign.invite.encode()):
        raise Refusal("bad_invite", "That invitation is not for this campaign. Ask its organiser for the link.")
    journal.lock(campaign)
    return campaign.members.filter(user=user).first() or _add_member(campaign, user, organiser=False)


def _add_member(campaign: Campaign, user: User, *, organiser: bool) -> Member:
    number = campaign.members.count() + 1
    member = campaign.members.create(number=number, user=user, name=user.username, organiser=organiser)
    journal.record(campaign, Joined(number), actor=user)
    return member


@transaction.atomic
def enter_force(*, member: Member, actor: User, force: Json) -> None:
    """Takes a copy of the force that this member fights with from now on."""
    ruleset = member.campaign.game
    if force.get("ruleset") != ruleset.id:
        raise Refusal("wrong_ruleset", f"This campaign plays {ruleset.name}. Enter a force for that game.")
    if not ruleset.forces.muster(force):
        raise Refusal("empty_force", "That force has no units yet. Add some, then enter it.")
    journal.lock(member.campaign)
    member.refresh_from_db(fields=["force"])
    if member.force != force:
        member.force = force
        member.save(update_fields=["force"])
        journal.record(member.campaign, ForceEntered(member.number, force), actor=actor)
