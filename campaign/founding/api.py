"""Campaigns in the API: listing them, founding or deleting one, and starting its next season."""

from typing import Annotated
from uuid import UUID

from django.contrib.auth.models import User
from msgspec import Meta, Struct
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from campaign.deletion.services import delete_campaign
from campaign.founding.next_season import start_next_season
from campaign.founding.services import create_campaign
from campaign.founding.starts import Start, campaigns_to_copy
from campaign.list_guards.seal import seal_for
from campaign.models import NAME_LENGTH, Campaign, Member
from rules_core.campaign.founding.presets import PRESETS, preset_named
from rules_core.campaign.settings import Settings
from rules_core.documents import Json
from rules_core.refusal import Refusal
from sitekit.api import Page, paged, read_body, sent_field
from sitekit.lanes import BULK, in_lane
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import player, request_key


class NewCampaign(Struct):
    """It may start from a `preset`, or as a `copy_of` the settings of a campaign that you organise, which then gives
    the `ruleset`. Whatever `settings` holds is changed from there.
    """

    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
    ruleset: str | None = None
    preset: Annotated[str, Meta(examples=list(PRESETS))] | None = None
    copy_of: UUID | None = None
    public: bool = False
    settings: Settings | None = None
    playing: bool | None = None  # If false, its creator is not paired or ranked. By default, false only for an event.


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
        start = _start_of(body, user)
        campaign = create_campaign(
            organiser=user,
            name=body.name,
            ruleset=body.ruleset,
            public=body.public,
            playing=start.organiser_plays if body.playing is None else body.playing,
            start=start,
            changes=sent_field(request, "settings") if body.settings else None,
            key=request_key(request),
        )
        return Response(campaign_detail(campaign, selectors.place_of(campaign, user)), status=201)


def _start_of(body: NewCampaign, user: User) -> Start:
    if body.copy_of is None:
        return Start(preset=None if body.preset is None else preset_named(body.preset))
    if body.preset is not None:
        raise Refusal("two_starts", "Give “preset” or “copy_of”, and not both.")
    if earlier := campaigns_to_copy(user).filter(pk=body.copy_of).first():
        return Start(earlier=earlier)
    raise Refusal("unknown_campaign", "“copy_of” must be the id of a campaign that you organise.")


class OneCampaign(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @describe("A campaign and its members", gives=CampaignDetail)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return Response(campaign_detail(*selectors.campaign_to_watch(campaign_id, request.user)))

    @describe("Delete it for good, if all who took part agree", status=204)
    def delete(self, request: Request, campaign_id: UUID) -> Response:
        delete_campaign(actor=selectors.place_to_organise(campaign_id, request.user))
        return Response(status=204)


def _summary(campaign: Campaign) -> CampaignSummary:
    return CampaignSummary(campaign.pk, campaign.name, campaign.ruleset, campaign.round, campaign.public)


def campaign_detail(campaign: Campaign, viewer: Member | None) -> CampaignDetail:
    invite = campaign.invite if viewer and viewer.organiser else None
    seal = seal_for(journal.read_season(campaign), viewer)

    def force_of(member: Member) -> Json | None:
        return None if seal.hides(member.number) else selectors.force_seen_by(member, viewer)

    members = [
        MemberSummary(each.number, each.name, each.organiser, bool(each.user_id), force_of(each))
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
