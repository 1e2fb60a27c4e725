"""The round clock in the API. Phones read it here too."""

from uuid import UUID

from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from campaign.clock.readings import ClockReading, reading_of
from campaign.clock.services import CLOCK_MOVED, ClockChange, change_clock
from rules_core.refusal import Refusal
from sitekit.api import Conflict, read_body
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import request_key


class CampaignClock(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @describe("The current round's clock", gives=ClockReading)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        return Response(reading_of(journal.read_season(campaign)), headers={"Cache-Control": "no-store"})

    @describe("Start, pause, extend or reset it", takes=ClockChange, gives=ClockReading, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, campaign_id: UUID) -> Response:
        actor = selectors.place_to_organise(campaign_id, request.user)
        try:
            change_clock(actor=actor, asked=read_body(request, ClockChange), key=request_key(request))
        except Refusal as refusal:
            if refusal.code == CLOCK_MOVED:
                raise Conflict(refusal.message, CLOCK_MOVED) from refusal
            raise
        return Response(reading_of(journal.read_season(actor.campaign)))
