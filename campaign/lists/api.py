"""Every list, in the API. The lock and the showing are sent as events, to `campaign.story.api`."""

from uuid import UUID

from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from campaign.lists.roll import ListRoll, roll_of
from sitekit.schema import describe


class CampaignLists(APIView):
    permission_classes = [AllowAny]

    @describe("Every player's list, checked", gives=ListRoll)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, reader = selectors.campaign_to_watch(campaign_id, request.user)
        return Response(roll_of(campaign, journal.read_season(campaign), reader))
