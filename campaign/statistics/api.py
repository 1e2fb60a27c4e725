from uuid import UUID

from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.selectors import campaign_to_watch
from campaign.statistics.selectors import statistics_for
from rules_core.campaign.statistics.figures import Statistics
from sitekit.schema import describe


class CampaignStatistics(APIView):
    permission_classes = [AllowAny]

    @describe("Results by Legio, maniple and mission, with the games behind each figure", gives=Statistics)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return Response(statistics_for(*campaign_to_watch(campaign_id, request.user)))
