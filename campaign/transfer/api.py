"""A whole campaign as one file, in the API."""

from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.transfer import campaign_file, export, services
from sitekit.api import read_body
from sitekit.lanes import BULK, in_lane
from sitekit.schema import IDEMPOTENCY_KEY, describe, upload_of
from sitekit.visits import player, request_key


class OwnPlace(Struct):
    player: str = ""


class ImportedCampaign(Struct):
    id: UUID
    name: str


@in_lane(BULK)
class CampaignExport(APIView):
    @describe("The whole campaign as one file", gives={200: OpenApiTypes.OBJECT})
    def get(self, request: Request, campaign_id: UUID) -> HttpResponse:
        return export.campaign_download(selectors.place_to_organise(campaign_id, request.user))


@in_lane(BULK, "POST")
class CampaignImport(APIView):
    @describe(
        "Make a campaign from a campaign file",
        takes=upload_of("file", player="string"),
        gives=ImportedCampaign,
        status=201,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        campaign = services.import_campaign(
            organiser=player(request),
            data=campaign_file.contents_of(request.FILES.get("file")),
            player=read_body(request, OwnPlace).player,
            key=request_key(request),
        )
        return Response(ImportedCampaign(campaign.pk, campaign.name), status=201)
