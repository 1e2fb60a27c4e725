"""Adding members to a campaign, and naming them."""

import secrets
import unicodedata
from collections.abc import Collection, Iterable
from itertools import chain, count

from django.contrib.auth.models import User
from django.db import transaction

from campaign import journal
from campaign.models import NAME_LENGTH, Campaign, Member
from campaign.models.campaigns import new_invite
from campaign.selectors import names_in
from rules_core.campaign.members.events import Joined, SideTaken
from rules_core.campaign.members.players import check_room
from rules_core.documents import check_storable
from rules_core.refusal import Refusal


@transaction.atomic
def join(*, campaign: Campaign, user: User, invite: str) -> Member:
    """Joining again changes nothing. Whoever joins a campaign that is over has no place in its standings."""
    if not secrets.compare_digest(invite.strip().encode(), campaign.invite.encode()):
        raise Refusal("bad_invite", "That invitation is not for this campaign. Ask its organiser for the link.")
    journal.lock(campaign)
    over = journal.read_season(campaign).schedule.finished
    return campaign.members.filter(user=user).first() or add_user(campaign, user, organiser=False, playing=not over)


def replace_invitation(*, campaign: Campaign) -> None:
    """The old link stops working. Those who have joined stay."""
    campaign.invite = new_invite()
    campaign.save(update_fields=["invite"])


@transaction.atomic
def add_name(campaign: Campaign, actor: User, name: str) -> Member:
    """A place for a player with no account, who can claim it later. A name already there gives its place."""
    name = tidy_name(name, "A player")
    journal.lock(campaign)
    names = names_in(campaign)
    if known := [number for number, each in names.items() if _folded(each) == _folded(name)]:
        return campaign.members.get(number=known[0])
    check_room(len(names), joining=1)
    return add_member(campaign, actor, name=name, claim=new_invite())


@transaction.atomic
def add_names(*, actor: Member, names: Iterable[str], side: str) -> None:
    """A name that is there already keeps its side."""
    campaign, user = actor.campaign, actor.account
    journal.lock(campaign)
    places = new_places(campaign, names_in(campaign).values(), (name for name in names if name.strip()))
    Member.objects.bulk_create(places)
    journal.record_all(campaign, (journal.new_event(Joined(place.number), actor=user) for place in places))
    if side:
        journal.write(campaign, lambda season: [SideTaken(place.number, side) for place in places], actor=user)


def new_places(campaign: Campaign, present: Collection[str], names: Iterable[str]) -> list[Member]:
    """Unsaved places for those of the names that are not `present`, each to be claimed later."""
    taken, places = set(map(_folded, present)), list[Member]()
    for name in (tidy_name(typed, "A player") for typed in names):
        if _folded(name) not in taken:
            taken.add(_folded(name))
            check_room(len(present), joining=len(places) + 1)
            number = len(present) + len(places) + 1
            places.append(Member(campaign=campaign, number=number, name=name, claim=new_invite()))
    return places


def tidy_name(typed: str, whose: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    check_storable(name, "The name")
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refusal("bad_name", f"{whose} needs a name of 1 to {NAME_LENGTH} characters.")
    return name


def free_name(members: Iterable[Member], wanted: str) -> str:
    """Tables and spreadsheets know players by name, so a second Bo is "Bo (2)"."""
    taken = {_folded(member.name) for member in members}
    names = chain([wanted], (f"{wanted} ({number})" for number in count(2)))
    return next(name for name in names if _folded(name) not in taken)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def add_user(campaign: Campaign, user: User, *, organiser: bool, playing: bool) -> Member:
    members = campaign.members.only("campaign", "name")
    check_room(len(members), joining=1)
    name = free_name(members, user.username)
    return add_member(campaign, user, playing=playing, user=user, name=name, organiser=organiser)


def add_member(campaign: Campaign, actor: User, *, playing: bool = True, **fields: object) -> Member:
    member = campaign.members.create(number=campaign.members.count() + 1, **fields)
    journal.record(campaign, Joined(member.number, playing), actor=actor)
    return member
