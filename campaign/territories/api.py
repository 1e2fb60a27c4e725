"""The map in the API. Stakes, awards and edits are sent as events, to `campaign.story.api`."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter
from msgspec import Struct
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from campaign.territories import services
from campaign.territories.drawing import picture_or_404
from rules_core.campaign.territories.history import changes_in, holders_after
from rules_core.campaign.territories.map import Control, Effects
from sitekit.api import query_number
from sitekit.lanes import FILES, in_lane
from sitekit.pictures import served, uploaded
from sitekit.schema import IDEMPOTENCY_KEY, describe, upload_of
from sitekit.visits import request_key

ROUND = OpenApiParameter(
    "round",
    {"type": "integer", "minimum": 0},
    description="The holders as this round ended, or for 0 at the start. By default, as they are now.",
)


class HeldTerritory(Struct):
    """`holder` is a member's number. Where a side holds it, that is null and `side` is given."""

    name: str
    holder: int | None
    staked_on: int | None
    side: str | None
    x: float
    y: float
    neighbours: list[str]
    effects: Effects
    fixtures: list[int]


class ChangeOfHands(Struct):
    """`fixture` is null for an organiser's award."""

    territory: str
    holder: int | None
    side: str | None
    fixture: int | None


class CampaignMap(Struct):
    territories: list[HeldTerritory]
    round: int
    changes: list[ChangeOfHands]
    control: Control
    bordering: bool
    picture: bool


class MapView(APIView):
    @describe("Who holds each territory", gives=CampaignMap, parameters=[ROUND])
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        season, asked = journal.season_now(campaign), query_number(request, "round")
        territories, fixtures, now = season.territories, season.schedule.fixtures, season.schedule.round
        shown, layout = now if asked is None else min(asked, now), territories.chart.layout(territories.names)
        staked = {name: fixture.id for name, fixture in territories.contested(fixtures).items() if shown == now}
        held = [
            HeldTerritory(
                name=name,
                holder=holder.member,
                staked_on=staked.get(name),
                side=holder.side or None,
                x=round(layout.spots[name][0], 1),
                y=round(layout.spots[name][1], 1),
                neighbours=layout.neighbours[name],
                effects=territories.effects_of(name),
                fixtures=[each.id for each in territories.battles_for(name, fixtures)],
            )
            for name, holder in holders_after(territories, shown).items()
        ]
        changes = [
            ChangeOfHands(each.territory, each.after.member, each.after.side or None, each.fixture)
            for each in changes_in(territories, shown)
        ]
        rules, pictured = territories.rules, bool(territories.chart.picture)
        return Response(CampaignMap(held, shown, changes, rules.control, rules.bordering, pictured))


@in_lane(FILES, "POST")
class MapPictureView(APIView):
    parser_classes = [MultiPartParser]

    @describe("The map's picture", gives={(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        return served(request, picture_or_404(campaign))

    @describe("Use a picture as the map", takes=upload_of("picture"), parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, campaign_id: UUID) -> Response:
        actor = selectors.place_to_organise(campaign_id, request.user)
        services.use_picture(actor=actor, upload=uploaded(request), key=request_key(request))
        return Response(status=204)

    @describe("Erase the map's picture, and draw a map in its place")
    def delete(self, request: Request, campaign_id: UUID) -> Response:
        services.remove_picture(actor=selectors.place_to_organise(campaign_id, request.user), key=request_key(request))
        return Response(status=204)
