"""Legions, Titans and crews. Each is private to its owner."""

from typing import Annotated
from uuid import UUID

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from legions.careers.api import TitanCareer, career_of
from legions.careers.lives import Life, life_of, listed_lives
from legions.models import NAME_LENGTH, Legion
from legions.titans import services
from legions.titans.selectors import legions_of, own_legion, own_titan, titans_of
from rules_core.crews.records import WrittenCrew
from rules_core.forms import Option
from rules_core.registry import rulesets
from sitekit.api import PAGE_PARAMETERS, Page, paged, read_body
from sitekit.schema import schema_for
from sitekit.visits import player

Name = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]


class GameRow(Struct):
    id: str
    name: str
    titan_kinds: tuple[Option, ...]


class LegionName(Struct, forbid_unknown_fields=True):
    name: Name


class NewLegion(LegionName):
    ruleset: str


class LegionRow(Struct):
    id: UUID
    name: str
    ruleset: str


class NewTitan(Struct, forbid_unknown_fields=True):
    name: Name
    kind: Name
    princeps: str = ""
    crew: WrittenCrew | None = None


class TitanChange(Struct, forbid_unknown_fields=True):
    name: Name | None = None
    princeps: str | None = None
    crew: WrittenCrew | None = None
    retired: bool | None = None


class TitanRow(Struct):
    """`id` is its unit id in every force and battle. `crew` and `level` are the record that its owner typed.

    A replacement names the lost Titan that it `replaces`, and answers to that one's id too.
    """

    id: str
    name: str
    kind: str
    princeps: str
    crew: WrittenCrew
    level: str
    retired: bool
    replaces: str | None
    career: TitanCareer


class Games(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The games, and the Titans that a legion can keep",
        parameters=PAGE_PARAMETERS,
        responses=schema_for(Page[GameRow]),
    )
    def get(self, request: Request) -> Response:
        return Response(paged(request, rulesets(), lambda game: GameRow(game.id, game.name, game.forces.machines())))


class Legions(APIView):
    @extend_schema(summary="Your legions", parameters=PAGE_PARAMETERS, responses=schema_for(Page[LegionRow]))
    def get(self, request: Request) -> Response:
        return Response(paged(request, legions_of(request.user), _legion_row))

    @extend_schema(summary="Found a legion", request=schema_for(NewLegion), responses={201: schema_for(LegionRow)})
    def post(self, request: Request) -> Response:
        legion = services.create_legion(owner=player(request), **asdict(read_body(request, NewLegion)))
        return Response(_legion_row(legion), status=201)


class OneLegion(APIView):
    @extend_schema(summary="A legion", responses=schema_for(LegionRow))
    def get(self, request: Request, legion_id: UUID) -> Response:
        return Response(_legion_row(own_legion(request.user, legion_id)))

    @extend_schema(summary="Rename a legion", request=schema_for(LegionName), responses=schema_for(LegionRow))
    def patch(self, request: Request, legion_id: UUID) -> Response:
        legion = own_legion(request.user, legion_id)
        return Response(_legion_row(services.rename_legion(legion=legion, name=read_body(request, LegionName).name)))


class Titans(APIView):
    @extend_schema(summary="A legion's Titans", parameters=PAGE_PARAMETERS, responses=schema_for(Page[TitanRow]))
    def get(self, request: Request, legion_id: UUID) -> Response:
        lives = listed_lives(titans_of(own_legion(request.user, legion_id)).select_related("replaces"))
        return Response(paged(request, lives, _titan_row))

    @extend_schema(summary="Add a Titan", request=schema_for(NewTitan), responses={201: schema_for(TitanRow)})
    def post(self, request: Request, legion_id: UUID) -> Response:
        titan = services.add_titan(legion=own_legion(request.user, legion_id), **asdict(read_body(request, NewTitan)))
        return Response(_titan_row(life_of(titan)), status=201)


class OneTitan(APIView):
    @extend_schema(summary="A Titan and its crew", responses=schema_for(TitanRow))
    def get(self, request: Request, legion_id: UUID, tag: str) -> Response:
        return Response(_titan_row(life_of(own_titan(request.user, legion_id, tag))))

    @extend_schema(
        summary="Change a Titan or its crew", request=schema_for(TitanChange), responses=schema_for(TitanRow)
    )
    def patch(self, request: Request, legion_id: UUID, tag: str) -> Response:
        titan = own_titan(request.user, legion_id, tag)
        titan = services.update_titan(titan=titan, **asdict(read_body(request, TitanChange)))
        return Response(_titan_row(life_of(titan)))


def _legion_row(legion: Legion) -> LegionRow:
    return LegionRow(legion.pk, legion.name, legion.ruleset)


def _titan_row(life: Life) -> TitanRow:
    titan, crew = life.titan, life.titan.crew
    replaces = titan.replaces.tag if titan.replaces else None
    typed = (titan.tag, titan.name, titan.kind, crew.princeps, crew.written, crew.level, titan.retired)
    return TitanRow(*typed, replaces, career_of(life))
