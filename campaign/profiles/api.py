"""A player's page, in the API."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from campaign.profiles.profile import Profile, profile_of
from sitekit.schema import describe


class PlayersPage(APIView):
    @describe("A player's page", gives=Profile)
    def get(self, request: Request, campaign_id: UUID, number: int) -> Response:
        campaign, reader = selectors.campaign_to_watch(campaign_id, request.user)
        place = get_object_or_404(campaign.members, number=number)
        return Response(profile_of(place, journal.season_now(campaign), selectors.names_in(campaign), reader))
