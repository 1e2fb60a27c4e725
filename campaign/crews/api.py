"""Service records, the roll of honour, the site's dice and pictures. All else is said through the campaign's events."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from campaign.crews import portraits, records
from campaign.crews.dice import roll_for
from campaign.list_guards.seal import check_unsealed, seal_for
from campaign.models import Campaign, CrewRecord
from rules_core.campaign.crews.veterans import Veteran
from rules_core.campaign.season import Season
from rules_core.crews.rules import CrewRules
from sitekit.api import Page, paged, query_number
from sitekit.lanes import FILES, in_lane
from sitekit.pictures import served, uploaded
from sitekit.schema import IDEMPOTENCY_KEY, describe, upload_of
from sitekit.visits import request_key

LIFE = OpenApiParameter(
    "life",
    {"type": "integer", "minimum": 0},
    description="Which of the Titans that have had this id, from 0. By default, the latest.",
)


class CampaignTitan(APIView):
    permission_classes = [AllowAny]

    @describe("A Titan's service record", gives=records.ServiceRecord, parameters=[LIFE])
    def get(self, request: Request, campaign_id: UUID, number: int, unit: str) -> Response:
        return Response(_record(request, selectors.campaign_to_watch(campaign_id, request.user)[0], number, unit))


class CampaignTitanRolls(APIView):
    @describe("Have the site make a Titan's rolls", gives=records.ServiceRecord, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, campaign_id: UUID, number: int, unit: str) -> Response:
        actor = selectors.place_to_play(campaign_id, request.user)
        roll_for(actor=actor, member=number, unit=unit, key=request_key(request))
        return Response(_record(request, actor.campaign, number, unit))


class RollOfHonour(APIView):
    permission_classes = [AllowAny]

    @describe("The roll of honour", gives=Page[records.FallenCrew])
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, reader = selectors.campaign_to_watch(campaign_id, request.user)
        season = journal.season_now(campaign)
        fallen = records.FallenCrews(campaign, season, selectors.names_in(campaign), seal_for(season, reader))
        return Response(paged(request, fallen, lambda crew: crew))


class CampaignCrewRules(APIView):
    permission_classes = [AllowAny]

    @describe("The campaign's rules for crews", gives=CrewRules)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        return Response(journal.read_season(campaign).barracks.rules)


@in_lane(FILES, "POST")
class CampaignTitanPicture(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]
    parser_classes = [MultiPartParser]

    @describe("A Titan's picture", gives={(200, "image/jpeg"): OpenApiTypes.BINARY}, parameters=[LIFE])
    def get(self, request: Request, campaign_id: UUID, number: int, unit: str) -> HttpResponse:
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        veteran = _veteran(request, campaign, journal.season_now(campaign), number, unit)
        return served(request, portraits.jpeg_or_404(campaign, veteran))

    @describe("Set a Titan's picture", takes=upload_of("picture"), parameters=[LIFE])
    def post(self, request: Request, campaign_id: UUID, number: int, unit: str) -> Response:
        return _set_picture(request, campaign_id, number, unit, uploaded(request))

    @describe("Remove a Titan's picture", parameters=[LIFE])
    def delete(self, request: Request, campaign_id: UUID, number: int, unit: str) -> Response:
        return _set_picture(request, campaign_id, number, unit, None)


def _veteran(request: Request, campaign: Campaign, season: Season, number: int, unit: str) -> Veteran:
    check_unsealed(season, selectors.place_of(campaign, request.user), number)
    life = query_number(request, "life")
    return records.veteran_or_404(season.barracks, number, unit, None if life is None else str(life))


def _record(request: Request, campaign: Campaign, number: int, unit: str) -> records.ServiceRecord:
    season = journal.season_now(campaign)
    veteran = _veteran(request, campaign, season, number, unit)
    player = campaign.members.get(number=number).name
    return records.service_record(season, veteran, player, portraits.appearance_of(campaign, veteran))


def _set_picture(request: Request, campaign_id: UUID, number: int, unit: str, upload: bytes | None) -> Response:
    actor = selectors.place_to_play(campaign_id, request.user)
    veteran = _veteran(request, actor.campaign, journal.season_now(actor.campaign), number, unit)
    portraits.set_picture(actor=actor, veteran=veteran, upload=upload)
    return Response(status=204)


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


class CampaignCrews(APIView):
    permission_classes = [AllowAny]

    @describe("Crews, best first", gives=Page[CrewRow])
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, reader = selectors.campaign_to_watch(campaign_id, request.user)
        seal = seal_for(journal.read_season(campaign), reader)
        return Response(paged(request, selectors.crews_of(campaign, seal), _crew))


def _crew(row: CrewRecord) -> CrewRow:
    figures = {name: getattr(row, name) for name in CrewRow.__struct_fields__ if name != "player"}
    return CrewRow(player=row.member.name, **figures)
