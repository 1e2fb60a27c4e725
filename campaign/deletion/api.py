"""What deleting a campaign would take, and a player's agreement to it, in the API."""

from uuid import UUID

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.deletion.services import Deletion, answer, deletion_of
from sitekit.api import read_body
from sitekit.schema import describe


class DeletionAnswer(Struct):
    """It holds until another game is recorded."""

    agreed: bool


class CampaignDeletion(APIView):
    @describe("What deleting the campaign would take", gives=Deletion)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return Response(deletion_of(selectors.place_to_play(campaign_id, request.user)))

    @describe("Agree to its deletion, or no longer", takes=DeletionAnswer, gives=Deletion)
    def put(self, request: Request, campaign_id: UUID) -> Response:
        actor = selectors.place_to_play(campaign_id, request.user)
        answer(actor=actor, agrees=read_body(request, DeletionAnswer).agreed)
        return Response(deletion_of(actor))
