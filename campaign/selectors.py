"""Reading campaigns, and who may."""

from collections.abc import Sequence
from typing import Any, TypeAlias
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Campaign, CrewRecord, Member, Standing
from eventlog.dispatch import MAX_FAILURES, is_behind, waiting_streams
from eventlog.store import Stored
from rules_core.campaign.forces.seal import NO_SEAL, Seal
from rules_core.campaign.members.events import HandedOver
from rules_core.documents import Json

Visitor: TypeAlias = User | AnonymousUser


def campaigns_of(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(members__user=user)


def sample_campaigns() -> QuerySet[Campaign]:
    return Campaign.objects.filter(sample=True).order_by("created")


def place_of(campaign: Campaign, user: Visitor) -> Member | None:
    return campaign.members.filter(user=user.pk).first() if user.is_authenticated else None


def campaign_to_watch(campaign_id: UUID, user: Visitor) -> tuple[Campaign, Member | None]:
    """A stranger must not learn that a private campaign exists."""
    campaign = get_object_or_404(Campaign.objects.select_related("stream"), pk=campaign_id)
    member = place_of(campaign, user)
    if member is None and not campaign.public:
        raise Http404
    return campaign, member


def place_to_play(campaign_id: UUID, user: Visitor) -> Member:
    _, member = campaign_to_watch(campaign_id, user)
    if member is None:
        raise PermissionDenied("Only this campaign’s players may do that. Ask its organiser for an invitation.")
    return member


def place_to_organise(campaign_id: UUID, user: Visitor) -> Member:
    member = place_to_play(campaign_id, user)
    if not member.organiser:
        raise PermissionDenied("Only this campaign’s organisers may do that.")
    return member


def force_seen_by(member: Member, viewer: Member | None) -> Json | None:
    """Nobody else, not even an organiser, sees a player's notes and stratagems."""
    force: Json | None = member.force
    return force | member.private if force and member == viewer else force


def members_by_number(campaign: Campaign) -> dict[int, Member]:
    return {member.number: member for member in campaign.members.defer("force")}


def names_in(campaign: Campaign) -> dict[int, str]:
    return dict(campaign.members.values_list("number", "name"))


def standings_of(campaign: Campaign) -> QuerySet[Standing]:
    return Standing.objects.filter(campaign=campaign).select_related("member").defer("member__force")


def crews_of(campaign: Campaign, seal: Seal = NO_SEAL) -> QuerySet[CrewRecord]:
    crews = CrewRecord.objects.filter(campaign=campaign).select_related("member").defer("member__force")
    return crews.filter(member__number=seal.reader or 0) if seal.on else crews


def is_catching_up(campaign: Campaign) -> bool:
    """Whether a worker still has news to compute. A stalled log does not count, since waiting would not help."""
    if is_behind(campaign.stream) and campaign.stream.failures < MAX_FAILURES:
        return True
    return waiting_streams().filter(battle__campaign_id=campaign.pk).exists()


def names_of_actors(history: Sequence[Stored[Any]]) -> dict[int | None, str]:
    """By user id. Someone whose account has gone is absent."""
    ids = {stored.actor_id for stored in history}
    ids |= {stored.body.taken_from for stored in history if isinstance(stored.body, HandedOver)}
    return dict(User.objects.filter(pk__in=list(filter(None, ids))).values_list("pk", "username"))
