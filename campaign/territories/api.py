"""The map in the API. Stakes and awards are sent as events, to `campaign.story.api`."""

from uuid import UUID

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from sitekit.schema import describe


class HeldTerritory(Struct):
    name: str
    holder: int | None
    staked_on: int | None


class CampaignMap(Struct):
    territories: list[HeldTerritory]


class MapView(APIView):
    @describe("Who holds each territory", gives=CampaignMap)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        season = journal.season_now(campaign)
        territories = season.territories
        staked = {name: fixture.id for name, fixture in territories.contested(season.schedule.fixtures).items()}
        holdings = [HeldTerritory(name, territories.holders.get(name), staked.get(name)) for name in territories.names]
        return Response(CampaignMap(holdings))
