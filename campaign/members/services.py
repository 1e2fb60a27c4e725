"""Adding members to a campaign, and naming them."""

import secrets
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from itertools import chain, count

from django.contrib.auth.models import User
from django.db import transaction

from campaign import journal
from campaign.models import NAME_LENGTH, Campaign, Member
from campaign.models.campaigns import new_invite
from campaign.selectors import names_in
from rules_core.campaign.members.events import Joined, SideTaken
from rules_core.campaign.members.players import check_room
from rules_core.refusal import Refusal
from sitekit.names import folded, player_name, thing_name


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
    name = player_name(name, longest=NAME_LENGTH)
    journal.lock(campaign)
    names = names_in(campaign)
    if known := [number for number, each in names.items() if _caseless(each) == _caseless(name)]:
        return campaign.members.get(number=known[0])
    _check_told_apart(name, {folded(each): each for each in names.values()})
    check_room(len(names), joining=1)
    return add_member(campaign, actor, name=name, claim=new_invite())


@transaction.atomic
def add_names(*, actor: Member, names: Iterable[str], side: str) -> None:
    """A name that is there already keeps its side."""
    campaign, user = actor.campaign, actor.account
    journal.lock(campaign)
    checked = (player_name(name, longest=NAME_LENGTH) for name in names if name.strip())
    places = new_places(campaign, names_in(campaign).values(), checked)
    Member.objects.bulk_create(places)
    journal.record_all(campaign, (journal.new_event(Joined(place.number), actor=user) for place in places))
    if side:
        journal.write(campaign, lambda season: [SideTaken(place.number, side) for place in places], actor=user)


def new_places(campaign: Campaign, present: Collection[str], names: Iterable[str]) -> list[Member]:
    """Unsaved places for those of the names that are not `present`, each to be claimed later."""
    taken, places = set(map(_caseless, present)), list[Member]()
    by_fold = {folded(name): name for name in present}
    for name in names:
        if _caseless(name) not in taken:
            _check_told_apart(name, by_fold)
            taken.add(_caseless(name))
            by_fold[folded(name)] = name
            check_room(len(present), joining=len(places) + 1)
            number = len(present) + len(places) + 1
            places.append(Member(campaign=campaign, number=number, name=name, claim=new_invite()))
    return places


def _check_told_apart(name: str, by_fold: Mapping[str, str]) -> None:
    if other := by_fold.get(folded(name)):
        cause = f"A sheet would take {name} for {other}, as they differ only in spacing."
        raise Refusal("name_taken", f"{cause} Choose a name that tells them apart.")


def campaign_name(typed: str) -> str:
    return unicodedata.normalize("NFC", thing_name(typed, "A campaign", longest=NAME_LENGTH))


def free_name(members: Iterable[Member], wanted: str) -> str:
    """Tables and spreadsheets know players by name, so a second Bo is "Bo (2)"."""
    taken = {folded(member.name) for member in members}
    names = chain([wanted], (f"{wanted} ({number})" for number in count(2)))
    return next(name for name in names if folded(name) not in taken)


def _caseless(name: str) -> str:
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
