"""Campaigns in the API: listing them, founding one, and starting its next season."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.founding.next_season import start_next_season
from campaign.founding.services import create_campaign
from campaign.models import NAME_LENGTH, Campaign, Member
from rules_core.campaign.settings import Configured, Settings
from rules_core.documents import Json
from sitekit.api import Page, paged, read_body
from sitekit.lanes import BULK, in_lane
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import player, request_key


class NewCampaign(Struct):
    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
    ruleset: str
    public: bool = False
    settings: Settings | None = None
    playing: bool = True  # If not, its creator organises, and is not paired or ranked.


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


class Campaigns(APIView):
    @describe("Your campaigns", gives=Page[CampaignSummary])
    def get(self, request: Request) -> Response:
        return Response(paged(request, selectors.campaigns_of(player(request)), _summary))

    @describe("Found a campaign", takes=NewCampaign, gives=CampaignDetail, status=201, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request) -> Response:
        body, user = read_body(request, NewCampaign), player(request)
        campaign = create_campaign(
            organiser=user,
            name=body.name,
            ruleset=body.ruleset,
            public=body.public,
            playing=body.playing,
            first_events=[Configured(body.settings)] if body.settings else [],
            key=request_key(request),
        )
        return Response(campaign_detail(campaign, selectors.place_of(campaign, user)), status=201)


class OneCampaign(APIView):
    permission_classes = [AllowAny]

    @describe("A campaign and its members", gives=CampaignDetail)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return Response(campaign_detail(*selectors.campaign_to_watch(campaign_id, request.user)))


def _summary(campaign: Campaign) -> CampaignSummary:
    return CampaignSummary(campaign.pk, campaign.name, campaign.ruleset, campaign.round, campaign.public)


def campaign_detail(campaign: Campaign, viewer: Member | None) -> CampaignDetail:
    invite = campaign.invite if viewer and viewer.organiser else None
    members = [
        MemberSummary(each.number, each.name, each.organiser, bool(each.user_id), selectors.force_seen_by(each, viewer))
        for each in campaign.members.all()
    ]
    return CampaignDetail(
        campaign.pk, campaign.name, campaign.ruleset, campaign.round, campaign.public, invite, members
    )


class NewSeason(Struct):
    """Sending the same `name` again gives the campaign that it made."""

    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]


@in_lane(BULK, "POST")
class NextSeason(APIView):
    @describe("Start the next season", takes=NewSeason, gives=CampaignDetail, status=201)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        actor = selectors.place_to_organise(campaign_id, request.user)
        campaign = start_next_season(actor=actor, name=read_body(request, NewSeason).name)
        return Response(campaign_detail(campaign, selectors.place_of(campaign, request.user)), status=201)
