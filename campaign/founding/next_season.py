"""Founds the campaign that follows another."""

from collections.abc import Iterator, Sequence

from django.contrib.auth.models import User
from django.db import transaction

from campaign import journal
from campaign.apps import STREAM_KIND
from campaign.forces.services import carry_over
from campaign.founding.services import id_for, record_founding
from campaign.founding.starts import Start
from campaign.members.services import campaign_name
from campaign.models import Campaign, Member
from campaign.models.campaigns import new_invite
from eventlog.dispatch import project_stream
from eventlog.store import open_stream
from eventlog.turns import keep_from_dispatchers, take_turns
from legions.careers.services import bring_up_to_date
from rules_core.campaign.events import Event
from rules_core.campaign.members.events import Joined, SideTaken
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal
from sitekit.lanes import with_progress


def start_next_season(*, actor: Member, name: str) -> Campaign:
    """The same name again gives the campaign that it made, whichever organiser sends it.

    The forces follow in short transactions, so that nobody's tap waits. Sending it again finishes one cut short.
    """
    journal.score_waiting_battles(actor.campaign)
    bring_up_to_date(list(actor.campaign.members.exclude(user=None).values_list("user", flat=True)))
    name, old = campaign_name(name), actor.campaign
    campaign_id, places = id_for(f"season after {old.pk}", name), list(old.members.order_by("number"))
    last, start = journal.read_season(old), Start(earlier=old)
    # A place that was given up stays behind, since nobody can return to it.
    places = [place for place in places if last.members[place.number].active or place.user_id or place.claim]
    for place in places:
        if place.force:
            old.game.forces.check(place.force)  # One that the cards cannot read is refused before anything is saved.
    with transaction.atomic():
        journal.lock(old)  # A double tap waits here for its twin.
        if (campaign := Campaign.objects.filter(pk=campaign_id).first()) is None:
            campaign = Campaign.objects.create(
                id=campaign_id,
                stream=open_stream(kind=STREAM_KIND),
                name=name,
                public=old.public,
                **start.game_and_cards(old.ruleset),
            )
            record_founding(campaign, actor.account)
            start.write(campaign, actor.account)
            _carry_places(campaign, last, places, actor.account)
    if not campaign.members.filter(user=actor.user).exists():
        raise Refusal("name_taken", f"A season called {name} has been started without you. Choose another name.")
    take_turns(_carrying_forces(campaign, last, places, actor.account))
    project_stream(old.stream_id)
    project_stream(campaign.stream_id)  # So that its first page shows its players.
    return campaign


def _carry_places(campaign: Campaign, last: Season, places: Sequence[Member], actor: User) -> None:
    members, events = [], list[Event]()
    for number, place in enumerate(places, start=1):
        player, claim = last.members[place.number], None if place.user_id else new_invite()
        fields = {"user_id": place.user_id, "name": place.name, "organiser": place.organiser, "claim": claim}
        members.append(Member(campaign=campaign, number=number, colours=place.colours, **fields))
        events.append(Joined(number, player.active))
        if player.side in last.settings.sides:
            events.append(SideTaken(number, player.side))
    Member.objects.bulk_create(members)
    journal.record_all(campaign, (journal.new_event(event, actor=actor) for event in events))


def _carrying_forces(campaign: Campaign, last: Season, places: Sequence[Member], actor: User) -> Iterator[None]:
    season = journal.read_season(campaign)  # No force bears on another's entry, so one reading serves them all.
    for place in with_progress([place for place in places if place.force], "Carrying forces over"):
        journal.lock(campaign)
        if member := campaign.members.filter(name=place.name, user=place.user_id, force__isnull=True).first():
            carry_over(place, member, actor, last=last, season=season)
            keep_from_dispatchers(place.campaign.stream_id, campaign.stream_id)
        yield
