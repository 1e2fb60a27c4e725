"""A Titan's career as the API gives it, and the two things that its owner can do to it."""

from typing import Annotated
from uuid import UUID

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from legions.careers import services
from legions.careers.reading import Life, ToldChapter, life_of
from legions.selectors import own_titan
from rules_core.campaign.crews import events as said
from rules_core.campaign.crews.lives import OWNER
from rules_core.campaign.events import Event
from sitekit.api import read_body
from sitekit.schema import IDEMPOTENCY_KEY, schema_for


class TitanCareer(Struct):
    """The Titan as it stands now. `rolls` are the 2D6 totals that await a pick, outside any campaign."""

    experience: int
    level: str
    honours: list[str]
    rolls_owed: int
    rolls: list[int]
    alive: bool
    lost: bool
    battles: int
    kills: int
    due: str
    chapters: list[ToldChapter]


class HonourChoice(Struct, forbid_unknown_fields=True):
    """`total` is a roll of real dice, and `honour` spends the oldest roll. With neither, the site rolls."""

    total: said.TwoDice | None = None
    honour: Annotated[str, Meta(min_length=1, max_length=200)] | None = None


def career_of(life: Life) -> TitanCareer:
    career = life.career
    return TitanCareer(
        experience=career.crew.experience,
        level=career.level,
        honours=list(career.crew.sheet.honours),
        rolls_owed=career.rolls_owed,
        rolls=[roll.total for roll in life.fold.veteran.unspent.values()],
        alive=career.alive,
        lost=career.lost,
        battles=life.battles,
        kills=life.kills,
        due=life.due,
        chapters=life.chapters,
    )


class Honours(APIView):
    @extend_schema(
        summary="Roll for or pick an honour, outside any campaign",
        parameters=[IDEMPOTENCY_KEY],
        request=schema_for(HonourChoice),
        responses=schema_for(TitanCareer),
    )
    def post(self, request: Request, legion_id: UUID, tag: str) -> Response:
        titan, body = own_titan(request.user, legion_id, tag), read_body(request, HonourChoice)
        events: list[Event] = [said.HonourRolled(OWNER, tag, body.total)] if body.total else []
        events += [said.HonourPicked(OWNER, tag, body.honour)] if body.honour else []
        if events:
            services.choose_honours(titan=titan, compose=lambda *_: events, key=request.headers.get("Idempotency-Key"))
        else:
            services.roll_for_honours(titan=titan)
        return Response(career_of(life_of(titan)))


class Release(APIView):
    @extend_schema(summary="Free a crew from its campaign", request=None, responses=schema_for(TitanCareer))
    def post(self, request: Request, legion_id: UUID, tag: str) -> Response:
        titan = own_titan(request.user, legion_id, tag)
        services.release(titan=titan)
        return Response(career_of(life_of(titan)))
