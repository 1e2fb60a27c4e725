"""What could not be computed in a campaign."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.organising.stalls import Stall, stalls_in, try_again
from sitekit.schema import schema_for


class Stalled(Struct):
    stalls: list[Stall]


class Stalls(APIView):
    @extend_schema(summary="The battles that could not be computed", responses=schema_for(Stalled))
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return Response(Stalled(stalls_in(selectors.place_to_organise(campaign_id, request.user).campaign)))


class Retry(APIView):
    @extend_schema(summary="Have them computed again", request=None, responses={204: None})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        try_again(campaign=selectors.place_to_organise(campaign_id, request.user).campaign)
        return Response(status=204)
