"""Starting the next season."""

from typing import Annotated
from uuid import UUID

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.api.campaigns import CampaignDetail, detail
from campaign.models import NAME_LENGTH
from campaign.next_season.services import start_next_season
from sitekit.api import read_body
from sitekit.schema import schema_for


class NewSeason(Struct):
    """Sending the same `name` again gives the campaign that it made."""

    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]


class NextSeason(APIView):
    @extend_schema(
        summary="Start the next season", request=schema_for(NewSeason), responses={201: schema_for(CampaignDetail)}
    )
    def post(self, request: Request, campaign_id: UUID) -> Response:
        actor = selectors.place_to_organise(campaign_id, request.user)
        campaign = start_next_season(actor=actor, name=read_body(request, NewSeason).name)
        return Response(detail(campaign, selectors.place_of(campaign, request.user)), status=201)
