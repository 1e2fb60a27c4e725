"""A campaign, its members and its tables."""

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

from campaign import selectors
from campaign.crews.forces import enter_force
from campaign.models import NAME_LENGTH, Campaign, CrewRecord, Member
from campaign.services import membership, places, rounds
from rules_core.campaign.settings import Configured, Settings
from rules_core.documents import Json
from sitekit.api import PAGE_PARAMETERS, Page, paged, read_body
from sitekit.schema import IDEMPOTENCY_KEY, schema_for


class NewCampaign(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
    ruleset: str
    public: bool = False
    settings: Settings | None = None
    playing: bool = True  # If not, its creator organises, and is not paired or ranked.


class Invitation(Struct):
    """`invite` is the campaign's invitation, or the claim to one of its places."""

    invite: str
    side: str = ""


class EnteredForce(Struct):
    """`same` says, for a unit's id, which unit it is of those that the campaign knows. Null is a new one."""

    force: Json
    same: Annotated[dict[str, str | None], Meta(max_length=500)] = {}


class NextRound(Struct):
    round: int


class CampaignSummary(Struct):
    id: UUID
    name: str
    ruleset: str
    round: int
    public: bool


class MemberSummary(Struct):
    number: int
    name: str
    organiser: bool
    has_account: bool
    force: Json | None


class CampaignDetail(CampaignSummary):
    """Only organisers are shown the invitation."""

    invite: str | None
    members: list[MemberSummary]


class CrewRow(Struct):
    player: str
    unit: str
    name: str
    kind: str
    experience: int
    level: str
    honours: list[str]
    rolls_owed: int
    alive: bool
    battles: int
    kills: int


class Campaigns(APIView):
    @extend_schema(summary="Your campaigns", parameters=PAGE_PARAMETERS, responses=schema_for(Page[CampaignSummary]))
    def get(self, request: Request) -> Response:
        return Response(paged(request, selectors.campaigns_of(cast(User, request.user)), _summary))

    @extend_schema(
        summary="Found a campaign",
        parameters=[IDEMPOTENCY_KEY],
        request=schema_for(NewCampaign),
        responses={201: schema_for(CampaignDetail)},
    )
    def post(self, request: Request) -> Response:
        body, user = read_body(request, NewCampaign), cast(User, request.user)
        campaign = membership.create_campaign(
            organiser=user,
            name=body.name,
            ruleset=body.ruleset,
            public=body.public,
            playing=body.playing,
            decrees=[Configured(body.settings)] if body.settings else [],
            key=request.headers.get("Idempotency-Key"),
        )
        return Response(detail(campaign, selectors.place_of(campaign, user)), status=201)


class OneCampaign(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="A campaign and its members", responses=schema_for(CampaignDetail))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return Response(detail(*selectors.campaign_to_watch(campaign_id, request.user)))


class Join(APIView):
    @extend_schema(summary="Join by invitation", request=schema_for(Invitation), responses=schema_for(CampaignDetail))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        campaign = get_object_or_404(Campaign, pk=campaign_id)
        body = read_body(request, Invitation)
        member = places.accept(campaign=campaign, user=cast(User, request.user), invite=body.invite, side=body.side)
        return Response(detail(campaign, member))


class OwnForce(APIView):
    @extend_schema(summary="Enter your force", request=schema_for(EnteredForce), responses=schema_for(CampaignDetail))
    def put(self, request: Request, campaign_id: UUID) -> Response:
        member = selectors.place_to_play(campaign_id, request.user)
        body = read_body(request, EnteredForce)
        enter_force(member=member, actor=cast(User, request.user), force=body.force, same=body.same)
        return Response(detail(member.campaign, member))


class Rounds(APIView):
    @extend_schema(summary="Open the next round", request=schema_for(NextRound), responses=schema_for(CampaignDetail))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        member = selectors.place_to_organise(campaign_id, request.user)
        number = read_body(request, NextRound).round
        rounds.open_round(campaign=member.campaign, actor=cast(User, request.user), number=number)
        return Response(detail(member.campaign, member))


class CampaignCrews(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="Crews, best first", parameters=PAGE_PARAMETERS, responses=schema_for(Page[CrewRow]))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        return Response(paged(request, selectors.crews_of(campaign), _crew))


def _summary(campaign: Campaign) -> CampaignSummary:
    return CampaignSummary(campaign.pk, campaign.name, campaign.ruleset, campaign.round, campaign.public)


def detail(campaign: Campaign, viewer: Member | None) -> CampaignDetail:
    invite = campaign.invite if viewer and viewer.organiser else None
    members = [
        MemberSummary(each.number, each.name, each.organiser, bool(each.user_id), selectors.force_seen_by(each, viewer))
        for each in campaign.members.all()
    ]
    return CampaignDetail(
        campaign.pk, campaign.name, campaign.ruleset, campaign.round, campaign.public, invite, members
    )


def _crew(row: CrewRecord) -> CrewRow:
    figures = {name: getattr(row, name) for name in CrewRow.__struct_fields__ if name != "player"}
    return CrewRow(player=row.member.name, **figures)
