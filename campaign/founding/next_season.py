"""Founds the campaign that follows another."""

from collections.abc import Iterator

from django.contrib.auth.models import User
from django.db import transaction

from campaign import journal
from campaign.apps import STREAM_KIND
from campaign.forces.services import carry_over
from campaign.founding.services import id_for, record_founding
from campaign.members.services import add_member, campaign_name
from campaign.models import Campaign, Member
from campaign.models.campaigns import new_invite
from eventlog.dispatch import project_stream
from eventlog.store import open_stream
from legions.careers.services import bring_up_to_date
from rules_core.campaign.armoury.events import EconomySet
from rules_core.campaign.crews.events import CrewRulesSet
from rules_core.campaign.events import Event
from rules_core.campaign.members.events import SideTaken
from rules_core.campaign.season import Season
from rules_core.campaign.settings import Configured, ObjectivesSet
from rules_core.refusal import Refusal


def start_next_season(*, actor: Member, name: str) -> Campaign:
    """The same name again gives the campaign that it made, whichever organiser sends it."""
    journal.score_waiting_battles(actor.campaign)
    bring_up_to_date(list(actor.campaign.members.exclude(user=None).values_list("user", flat=True)))
    name, old = campaign_name(name), actor.campaign
    campaign_id = id_for(f"season after {old.pk}", name)
    with transaction.atomic():
        journal.lock(old)  # A double tap waits here for its twin.
        if (campaign := Campaign.objects.filter(pk=campaign_id).first()) is None:
            campaign = Campaign.objects.create(
                id=campaign_id,
                stream=open_stream(kind=STREAM_KIND),
                name=name,
                ruleset=old.ruleset,
                edition_id=old.edition_id,
                catalogue_id=old.catalogue_id,
                catalogue_version=old.catalogue_version,
                public=old.public,
            )
            _carry_on(old, campaign, actor.account)
    if not campaign.members.filter(user=actor.user).exists():
        raise Refusal("name_taken", f"A season called {name} has been started without you. Choose another name.")
    project_stream(campaign.stream_id)  # So that its first page shows its players.
    return campaign


def _carry_on(old: Campaign, campaign: Campaign, actor: User) -> None:
    season = journal.read_season(old)
    record_founding(campaign, actor)
    journal.write(campaign, lambda _: _settings_of(season), actor=actor)
    for place in old.members.order_by("number"):
        player = season.members[place.number]
        if not (player.active or place.user_id or place.claim):  # It was given up, and nobody can return to it.
            continue
        fields = {"user": place.user, "organiser": place.organiser, "claim": None if place.user_id else new_invite()}
        member = add_member(campaign, actor, playing=player.active, name=place.name, **fields)
        if player.side in season.settings.sides:
            journal.record(campaign, SideTaken(member.number, player.side), actor=actor)
        if place.force:
            carry_over(place, member, actor)


def _settings_of(season: Season) -> Iterator[Event]:
    yield Configured(season.settings)
    yield CrewRulesSet(season.barracks.rules)
    yield EconomySet(season.armoury.settings, renamed={})
    if season.objectives:
        yield ObjectivesSet(season.objectives)
