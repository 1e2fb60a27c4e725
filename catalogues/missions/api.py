"""The mission library under /api/v1/. A mission is saved like any other card, in its catalogue."""

from uuid import UUID

from msgspec import Struct
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from catalogues.missions import selectors, services
from rules_core.documents import Json, to_json
from rules_core.registry import rulesets
from sitekit.api import Page, paged
from sitekit.lanes import FILES, in_lane
from sitekit.pictures import uploaded
from sitekit.schema import describe, upload_of
from sitekit.visits import player


class LibraryMission(Struct):
    """`catalogue` is null for one that ships. `card` can be sent as a battle's `mission`."""

    ruleset: str
    catalogue: UUID | None
    card: Json


class StoredPicture(Struct):
    """Give `picture` as a mission's field of that name."""

    picture: str


class Missions(APIView):
    @describe("The missions that ship, and those of your catalogues", gives=Page[LibraryMission])
    def get(self, request: Request) -> Response:
        shelves = (shelf for game in rulesets() for shelf in selectors.shelves_for(request.user, game))
        return Response(paged(request, [each for shelf in shelves for each in shelf.missions], _described))


@in_lane(FILES, "POST")
class MissionPictures(APIView):
    parser_classes = [MultiPartParser]

    @describe("Store a picture for a mission", takes=upload_of("picture"), gives=StoredPicture, status=201)
    def post(self, request: Request) -> Response:
        name = services.store_picture(owner=player(request), upload=uploaded(request), draft=False)
        return Response(StoredPicture(name), status=201)


def _described(listed: selectors.Listed) -> LibraryMission:
    return LibraryMission(listed.ruleset, listed.catalogue.pk if listed.catalogue else None, to_json(listed.mission))
