"""Offering a challenge. Accepting, declining and withdrawing one are events."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.challenges.services import offer
from campaign.fixtures.api import FixtureShown, shown_to
from campaign.fixtures.detail import fixture_detail
from sitekit.api import read_body
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import request_key


class NewChallenge(Struct, forbid_unknown_fields=True):
    """`opponent` is a member's number. `units` are those of your force that march: by default, all but its wrecks.

    A `friendly` challenge is for experience alone.
    """

    opponent: int
    units: Annotated[list[Annotated[str, Meta(max_length=200)]], Meta(max_length=500)] | None = None
    friendly: bool = False


class Challenges(APIView):
    @describe("Challenge a player", takes=NewChallenge, gives=FixtureShown, status=201, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, campaign_id: UUID) -> Response:
        actor, body = selectors.place_to_play(campaign_id, request.user), read_body(request, NewChallenge)
        key = request_key(request)
        fixture_id = offer(actor=actor, opponent=body.opponent, units=body.units, friendly=body.friendly, key=key)
        detail = fixture_detail(actor.campaign, fixture_id)
        return Response(shown_to(actor, detail), status=201)
