"""The only ways in which a campaign changes. Pages, the API and the sample campaign all come through here."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from battles.models import Battle
from battles.services import start_battle, start_entry
from campaign import journal
from campaign.apps import STREAM_KIND
from campaign.models import NAME_LENGTH, Campaign, Member
from catalogues.editions import freeze_shipped
from eventlog.store import open_stream
from rules_core.documents import Json
from rules_core.league.events import CardsAdopted, ForceEntered, Founded, Joined, RoundOpened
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
    member = campaign.members.create(user=user, name=user.username, organiser=organiser)
    journal.record(campaign, Joined(member.pk), actor=user)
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
        journal.record(member.campaign, ForceEntered(member.pk, force), actor=actor)


@transaction.atomic
def open_round(*, campaign: Campaign, actor: User, number: int) -> None:
    """Moves on to round `number`. Naming it makes a second tap harmless."""
    journal.lock(campaign)
    campaign.refresh_from_db(fields=["round"])
    if number == campaign.round:
        return
    if number != campaign.round + 1:
        raise Refusal("bad_round", f"The campaign is in round {campaign.round}, so the next is {campaign.round + 1}.")
    campaign.round = number
    campaign.save(update_fields=["round"])
    journal.record(campaign, RoundOpened(number), actor=actor)


def challenge(
    *, actor: User, challenger: Member, opponent: Member, options: Mapping[str, Any], key: str | None = None
) -> Battle:
    """Starts a battle between the forces that two members have entered."""
    seats = []
    for member in (challenger, opponent):
        if member.force is None:
            raise Refusal("no_force", f"{member.name} has not entered a force yet. They can on the campaign’s page.")
        seats.append((member.user, member.force))
    campaign = challenger.campaign
    entry = start_entry(ruleset=campaign.game, seats=seats, options=options, campaign_id=campaign.pk)
    return start_battle(creator=actor, entry=entry, key=key)
