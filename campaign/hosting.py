"""Where the battles app meets campaigns: who may start and see a battle, and what its result sets off."""

from collections.abc import Mapping
from typing import Any, Literal
from uuid import UUID

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied

from battles.models import Battle, BattleResult
from campaign import journal
from campaign.models import Campaign, CrewRecord, Member
from campaign.selectors import Visitor, place_of, place_to_play
from eventlog.dispatch import touch
from rules_core.crews.records import CrewSheet
from rules_core.documents import Json
from rules_core.forces import Identity
from rules_core.league.events import Counted
from rules_core.refusal import Refusal
from rules_core.ruleset import Ruleset


class CampaignHost:
    def admit(
        self, campaign_id: str, *, creator: User, start: Json, players: Mapping[str, User | None]
    ) -> tuple[UUID, Ruleset[Any], Json]:
        starter = place_to_play(_as_id(campaign_id), creator)
        campaign = starter.campaign
        if start["ruleset"] != campaign.ruleset:
            raise Refusal("wrong_ruleset", f"{campaign.name} plays {campaign.game.name}.")
        members = {side: _member(campaign, player or creator) for side, player in players.items()}
        if len(set(members.values())) < len(members):
            raise Refusal("one_player", "A campaign battle needs two of its players. Name each side’s “player”.")
        if starter not in members.values() and not starter.organiser:
            raise PermissionDenied("Only an organiser may start a battle between other players.")
        sides = [side | {"force": _with_records(side["force"], members[side["id"]])} for side in start["sides"]]
        return campaign.pk, campaign.game, start | {"sides": sides}

    def role(self, campaign_id: UUID, user: Visitor) -> Literal["organiser", "viewer"] | None:
        campaign = Campaign.objects.get(pk=campaign_id)
        member = place_of(campaign, user)
        if member and member.organiser:
            return "organiser"
        return "viewer" if member or campaign.public else None

    def link(self, campaign_id: UUID) -> tuple[str, str]:
        campaign = Campaign.objects.get(pk=campaign_id)
        return campaign.name, campaign.get_absolute_url()


def count_battle(*, battle: Battle, result: BattleResult, was_ended: bool, **_: Any) -> None:
    """Gives a finished battle its place in the campaign, and has the campaign recomputed whenever it changes."""
    if battle.campaign_id is None or not (result.ended or was_ended):
        return
    campaign = Campaign.objects.get(pk=battle.campaign_id)
    places: dict[int | None, int] = dict(campaign.members.values_list("user", "pk"))
    members = {seat.side: places[seat.player_id] for seat in battle.seats.all()}
    journal.record(campaign, Counted(str(battle.pk), members), actor=None, key=f"counted {battle.pk}")
    touch(campaign.stream_id)


def _as_id(typed: str) -> UUID:
    try:
        return UUID(typed)
    except ValueError:
        raise Refusal(
            "unknown_campaign", f"“{typed}” is not a campaign’s id. Use the “id” that it was given."
        ) from None


def _member(campaign: Campaign, player: User) -> Member:
    member = place_of(campaign, player)
    if member is None:
        raise Refusal("not_a_member", f"{player.username} has not joined {campaign.name}. Send them its invitation.")
    return member


def _with_records(force: Json, member: Member) -> Json:
    """The force with each crew as the campaign knows it, whatever the file says."""
    ruleset = member.campaign.game
    records = {
        record.unit: Identity(crew=CrewSheet(record.experience, tuple(record.honours)))
        for record in CrewRecord.objects.filter(member=member)
    }
    return ruleset.forces.relabel({"ruleset": ruleset.id, **force}, records) if records else force
