"""Giving a result, in the API. Confirmations and rulings are sent as events, to `campaign.story.api`."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.fixtures.api import FixtureShown, shown_to
from campaign.fixtures.detail import fixture_detail
from campaign.results.services import ResultReport, report_result
from sitekit.api import read_body
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import request_key


class FixtureResult(APIView):
    @describe("Give a pairing's result", takes=ResultReport, gives=FixtureShown, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, campaign_id: UUID, fixture_id: int) -> Response:
        actor, report = selectors.place_to_play(campaign_id, request.user), read_body(request, ResultReport)
        report_result(actor=actor, fixture_id=fixture_id, report=report, key=request_key(request))
        detail = fixture_detail(actor.campaign, fixture_id)
        return Response(shown_to(actor, detail))
