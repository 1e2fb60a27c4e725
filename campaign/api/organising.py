"""Running a campaign: its settings, rounds and places."""

from typing import Annotated, cast
from uuid import UUID

from django.contrib.auth.models import User
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from campaign.models import Member
from campaign.organising.overview import RoundOverview, overview_of
from campaign.services import handovers, membership, places, rounds
from rules_core.campaign import pairings
from rules_core.campaign.fixtures import Paired, Team
from rules_core.campaign.settings import Settings
from sitekit.api import read_body
from sitekit.schema import IDEMPOTENCY_KEY, schema_for


class Configuration(Struct):
    name: str
    public: bool
    settings: Settings


class Proposal(Struct):
    pairings: list[Paired]


class Draft(Struct):
    """With no `teams`, the proposal is published. An empty second team gives the first a bye."""

    teams: list[tuple[Annotated[tuple[int, ...], Meta(min_length=1, max_length=2)], Team]] | None = None


class NewName(Struct):
    name: str


class OfferedPlace(Struct):
    """`claim` is sent to `join/` as the invitation."""

    number: int
    name: str
    claim: str | None


class Terms(Struct):
    """With `secrets`, your stratagems and unrevealed secrets go with your own place. Another player's never do."""

    secrets: bool = True


class Appointment(Struct):
    organiser: bool


class DropOut(Struct):
    open_games: places.Walkover | None = None
    reason: str = ""


class NewInvitation(Struct):
    invite: str


class CampaignSettings(APIView):
    @extend_schema(summary="A campaign's settings", responses=schema_for(Configuration))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        return Response(Configuration(campaign.name, campaign.public, journal.read_season(campaign).settings))

    @extend_schema(summary="Replace them", request=schema_for(Configuration), responses=schema_for(Configuration))
    def put(self, request: Request, campaign_id: UUID) -> Response:
        actor, body = selectors.place_to_organise(campaign_id, request.user), read_body(request, Configuration)
        membership.configure(actor=actor, name=body.name, public=body.public, settings=body.settings)
        return self.get(request, campaign_id)


class CampaignOverview(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Open pairings, who owes what, and what awaits a ruling", responses=schema_for(RoundOverview)
    )
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        return Response(overview_of(campaign, journal.season_now(campaign), selectors.names_in(campaign)))


class RoundPairings(APIView):
    @extend_schema(summary="Propose a round's pairings", responses=schema_for(Proposal))
    def get(self, request: Request, campaign_id: UUID, number: int) -> Response:
        season = journal.season_now(selectors.place_to_organise(campaign_id, request.user).campaign)
        rounds.check_pairable(season, number)
        return Response(Proposal(pairings.explained(season, number, pairings.propose(season, number))))

    @extend_schema(
        summary="Open and pair a round",
        parameters=[IDEMPOTENCY_KEY],
        request=schema_for(Draft),
        responses=schema_for(RoundOverview),
    )
    def post(self, request: Request, campaign_id: UUID, number: int) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        draft, key = read_body(request, Draft).teams, request.headers.get("Idempotency-Key")
        rounds.pair_round(campaign=campaign, actor=cast(User, request.user), number=number, draft=draft, key=key)
        return Response(overview_of(campaign, journal.read_season(campaign), selectors.names_in(campaign)))


class Ending(APIView):
    @extend_schema(summary="Finish the campaign", request=None, responses={204: None})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        rounds.finish(campaign=campaign, actor=cast(User, request.user))
        return Response(status=204)

    @extend_schema(summary="Reopen the campaign", responses={204: None})
    def delete(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        rounds.reopen(campaign=campaign, actor=cast(User, request.user))
        return Response(status=204)


class ReplacedInvitation(APIView):
    @extend_schema(summary="Replace the invitation", request=None, responses=schema_for(NewInvitation))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        membership.replace_invitation(campaign=campaign)
        return Response(NewInvitation(campaign.invite))


class Names(APIView):
    @extend_schema(
        summary="Add a player with no account", request=schema_for(NewName), responses={201: schema_for(OfferedPlace)}
    )
    def post(self, request: Request, campaign_id: UUID) -> Response:
        actor = selectors.place_to_organise(campaign_id, request.user)
        place = membership.add_name(actor.campaign, cast(User, request.user), read_body(request, NewName).name)
        return Response(OfferedPlace(place.number, place.name, handovers.claim_seen_by(place, actor)), status=201)


class Name(APIView):
    @extend_schema(summary="Rename a player with no account", request=schema_for(NewName), responses={204: None})
    def put(self, request: Request, campaign_id: UUID, number: int) -> Response:
        _, place = _places(request, campaign_id, number)
        places.rename(member=place, name=read_body(request, NewName).name)
        return Response(status=204)


class Offer(APIView):
    @extend_schema(
        summary="Make a link that gives a place away", request=schema_for(Terms), responses=schema_for(OfferedPlace)
    )
    def post(self, request: Request, campaign_id: UUID, number: int) -> Response:
        actor, place = _places(request, campaign_id, number, own=True)
        handovers.offer_place(actor=actor, member=place, secrets=read_body(request, Terms).secrets)
        return Response(OfferedPlace(place.number, place.name, place.claim))

    @extend_schema(summary="Cancel that link", responses={204: None})
    def delete(self, request: Request, campaign_id: UUID, number: int) -> Response:
        handovers.withdraw_offer(member=_places(request, campaign_id, number, own=True)[1])
        return Response(status=204)


class Role(APIView):
    @extend_schema(summary="Appoint or dismiss an organiser", request=schema_for(Appointment), responses={204: None})
    def put(self, request: Request, campaign_id: UUID, number: int) -> Response:
        _, place = _places(request, campaign_id, number)
        places.appoint(member=place, organiser=read_body(request, Appointment).organiser)
        return Response(status=204)


class Withdrawal(APIView):
    @extend_schema(
        summary="Drop out, settling open games",
        parameters=[IDEMPOTENCY_KEY],
        request=schema_for(DropOut),
        responses={204: None},
    )
    def post(self, request: Request, campaign_id: UUID, number: int) -> Response:
        (actor, _), body = _places(request, campaign_id, number, own=True), read_body(request, DropOut)
        key = request.headers.get("Idempotency-Key")
        places.drop_out(actor=actor, number=number, open_games=body.open_games, key=key, reason=body.reason)
        return Response(status=204)


def _places(request: Request, campaign_id: UUID, number: int, *, own: bool = False) -> tuple[Member, Member]:
    """The caller's place and the numbered one. With `own`, a player may name theirs."""
    actor = selectors.place_to_play(campaign_id, request.user)
    if not (own and actor.number == number):
        selectors.place_to_organise(campaign_id, request.user)
    return actor, get_object_or_404(actor.campaign.members, number=number)
