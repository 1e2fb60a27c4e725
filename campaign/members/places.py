"""Who holds a place in a campaign: names, claims, stand-ins, organisers and dropping out."""

from collections.abc import Iterator
from typing import Literal, TypeAlias
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction

from battles.models import Seat
from campaign import journal
from campaign.actions import act_on
from campaign.crews.enrolments import release
from campaign.members.handovers import change_holder
from campaign.members.services import free_name, join
from campaign.models import NAME_LENGTH, Campaign, Combatant, Member
from eventlog.dispatch import touch
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.result_events import Ruled
from rules_core.campaign.fixtures.table_events import LONGEST_CLUB, ClubNamed
from rules_core.campaign.fixtures.teams import MOST_NAMED, allies_name
from rules_core.campaign.members.events import HandedOver, SideTaken, Withdrew
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal
from sitekit.names import player_name, thing_name

Walkover: TypeAlias = Literal["forfeit", "bye", "void"]


def campaign_behind(link: str) -> Campaign | None:
    """The campaign of an invitation, or of the link to one of its places."""
    return Campaign.objects.filter(invite=link).first() or Campaign.objects.filter(members__claim=link).first()


@transaction.atomic
def accept(*, campaign: Campaign, user: User, invite: str, side: str = "", club: str = "") -> Member:
    """Joins by either kind of link."""
    if campaign.members.filter(claim=invite.strip()).exists():
        member = claim_place(campaign=campaign, user=user, claim=invite.strip())
    else:
        member = join(campaign=campaign, user=user, invite=invite)
    if side:
        journal.write(campaign, lambda season: [SideTaken(member.number, side)], actor=user, key="first side")
    if club.strip():
        named = ClubNamed(member.number, thing_name(club, "A club", longest=LONGEST_CLUB))
        journal.write(campaign, lambda season: [named], actor=user, key="first club")
    return member


@transaction.atomic
def rename(*, member: Member, name: str) -> None:
    """For a place with no account. The log knows a place by its number, so this is no event."""
    name = player_name(name, longest=NAME_LENGTH)
    journal.lock(member.campaign)
    member.refresh_from_db(fields=["user", "name"])
    if member.user_id is not None:
        raise Refusal("has_account", f"{member.name} has an account. Only an unclaimed place can be renamed.")
    if free_name(member.campaign.members.exclude(pk=member.pk).defer("force"), name) != name:
        raise Refusal("name_taken", f"Another player here is called {name}. Choose a name that tells them apart.")
    member.name = name
    member.save(update_fields=["name"])
    show_new_name(member)


def show_new_name(member: Member) -> None:
    """Updates the copies of a member's name: on the seats of its battles, and in the campaign's projections."""
    for battle_id, side in member.combats.values_list("battle", "side"):
        team = Combatant.objects.filter(battle=battle_id, side=side).order_by("pk")
        if not _goes_by_its_side(member.campaign, battle_id):
            label = allies_name(list(team.values_list("member__name", flat=True)))
            Seat.objects.filter(battle=battle_id, side=side).update(label=label)
    touch(member.campaign.stream_id)


def _goes_by_its_side(campaign: Campaign, battle_id: UUID) -> bool:
    if Combatant.objects.filter(battle=battle_id).count() <= MOST_NAMED + 1:
        return False
    return bool(journal.read_season(campaign).schedule.by_battle[str(battle_id)].side_names)


@transaction.atomic
def claim_place(*, campaign: Campaign, user: User, claim: str) -> Member:
    """The force and the results stay with the place. A stand-in brings their own name to it, and does not organise."""
    journal.lock(campaign)
    member = campaign.members.filter(claim=claim).first()
    if member is None:
        raise Refusal("bad_claim", "That link has been used or replaced. Ask an organiser for a new one.")
    if member.user_id == user.pk:
        return member
    own = campaign.members.filter(user=user).first()
    organises = bool(own and own.organiser)
    if own:
        _vacate(own, user)
    if member.organiser and not organises:
        _check_not_last_organiser(member)
    if member.user_id is not None:
        member.name = free_name(campaign.members.exclude(pk=member.pk), user.username)
    member.organiser = organises
    member.save(update_fields=["name", "organiser"])
    handed = HandedOver(member.number, user.pk, member.user_id, member.offered_by_id, member.offers_secrets)
    # A place with no account holds only secrets that were logged or imported for whoever claims it.
    change_holder(member, user, secrets=member.offers_secrets or member.user_id is None)
    show_new_name(member)
    release(member.enrolments.filter(until=None))  # The last holder's Titans keep what they have earned so far.
    journal.record(campaign, handed, actor=user)
    return member


def _vacate(own: Member, user: User) -> None:
    """For someone who joined afresh before finding that their name was already there."""
    fixtures = journal.read_season(own.campaign).schedule.fixtures.values()
    if any(own.number in fixture.members for fixture in fixtures):
        raise Refusal("has_a_place", f"You already have games here as {own.name}, and nobody can hold two places.")
    own.organiser = False
    own.save(update_fields=["organiser"])
    change_holder(own, None, secrets=False)
    journal.record(own.campaign, Withdrew(own.number), actor=user)


@transaction.atomic
def appoint(*, member: Member, organiser: bool) -> None:
    journal.lock(member.campaign)
    if not organiser:
        _check_not_last_organiser(member)
    elif member.user_id is None:
        raise Refusal("no_account", f"{member.name} has no account. Send them their claim link first.")
    member.organiser = organiser
    member.save(update_fields=["organiser"])


def _check_not_last_organiser(member: Member) -> None:
    if not member.campaign.members.filter(organiser=True, user__isnull=False).exclude(pk=member.pk).exists():
        raise Refusal("last_organiser", f"{member.name} is the only organiser. Make someone else an organiser first.")


def drop_out(*, actor: Member, number: int, open_games: Walkover | None, key: str | None, reason: str = "") -> None:
    """Results stay. Games not yet fought go to the opponent as `open_games` says, or else wait."""

    def compose(season: Season) -> Iterator[Event]:
        if season.members.named(number).active:
            yield Withdrew(number)
        if open_games:
            for fixture in season.schedule.open_games_of(number):
                opponent: Literal[0, 1] = 1 if fixture.team_of(number) == 0 else 0
                yield Ruled(fixture.id, open_games, winner=None if open_games == "void" else opponent)

    act_on(actor=actor, compose=compose, key=key, reason=reason)
