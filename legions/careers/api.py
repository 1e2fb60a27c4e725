"""A Titan's career as the API gives it, and freeing its crew from a campaign."""

from uuid import UUID

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from legions.careers import services
from legions.careers.lives import Life, ToldChapter, life_of
from legions.titans.selectors import own_titan
from sitekit.schema import describe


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


def career_of(life: Life) -> TitanCareer:
    career = life.career
    return TitanCareer(
        experience=career.crew.experience,
        level=career.level,
        honours=list(career.crew.written.honours),
        rolls_owed=career.rolls_owed,
        rolls=[roll.total for roll in life.fold.veteran.unspent.values()],
        alive=career.alive,
        lost=career.lost,
        battles=life.battles,
        kills=life.kills,
        due=life.due,
        chapters=life.chapters,
    )


class Release(APIView):
    @describe("Free a crew from its campaign", gives=TitanCareer)
    def post(self, request: Request, legion_id: UUID, tag: str) -> Response:
        titan = own_titan(request.user, legion_id, tag)
        services.release(titan=titan)
        return Response(career_of(life_of(titan)))
