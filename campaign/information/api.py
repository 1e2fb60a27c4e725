"""The information page and the dates, in the API."""

from uuid import UUID

from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.information.services import Information, Writing, information_for, write_information
from sitekit.api import read_body
from sitekit.schema import describe


class CampaignInformation(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @describe("A campaign's information, dates and rules in brief", gives=Information)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return Response(information_for(*selectors.campaign_to_watch(campaign_id, request.user)))

    @describe("Replace what is written there", takes=Writing, gives=Information)
    def put(self, request: Request, campaign_id: UUID) -> Response:
        actor = selectors.place_to_organise(campaign_id, request.user)
        write_information(actor=actor, writing=read_body(request, Writing))
        return Response(information_for(actor.campaign, actor))
