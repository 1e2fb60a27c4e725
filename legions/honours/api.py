"""Taking an honour under /api/v1/."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from legions.careers.lives import life_of
from legions.honours.services import choose_honours, roll_for_honours
from legions.titans.api import TitanCareer, career_of
from legions.titans.selectors import own_titan
from rules_core.campaign.crews import events as said
from rules_core.campaign.crews.lives import OWNER
from rules_core.campaign.events import Event
from sitekit.api import read_body
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import request_key


class HonourChoice(Struct, forbid_unknown_fields=True):
    """`total` is a roll of real dice, and `honour` spends the oldest roll. With neither, the site rolls."""

    total: said.TwoDice | None = None
    honour: Annotated[str, Meta(min_length=1, max_length=200)] | None = None


class Honours(APIView):
    @describe(
        "Roll for or pick an honour, outside any campaign",
        takes=HonourChoice,
        gives=TitanCareer,
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, legion_id: UUID, tag: str) -> Response:
        titan, body = own_titan(request.user, legion_id, tag), read_body(request, HonourChoice)
        events: list[Event] = [said.HonourRolled(OWNER, tag, body.total)] if body.total else []
        events += [said.HonourPicked(OWNER, tag, body.honour)] if body.honour else []
        if events:
            choose_honours(titan=titan, compose=lambda *_: events, key=request_key(request))
        else:
            roll_for_honours(titan=titan)
        return Response(career_of(life_of(titan)))
