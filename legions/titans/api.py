"""Legions, Titans and crews. Each is private to its owner."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct
from msgspec.structs import asdict
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from legions.careers.lives import Life, ToldChapter, life_of, listed_lives
from legions.careers.services import release
from legions.models import NAME_LENGTH, Legion
from legions.titans import deletion, services
from legions.titans.selectors import legions_of, own_legion, own_titan, titans_of
from rules_core.crews.ladder import LADDER
from rules_core.crews.records import WrittenCrew
from rules_core.forms import Option
from rules_core.registry import rulesets
from sitekit.api import Page, paged, read_body
from sitekit.schema import describe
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

    @describe("The games, and the Titans that a legion can keep", gives=Page[GameRow])
    def get(self, request: Request) -> Response:
        return Response(paged(request, rulesets(), lambda game: GameRow(game.id, game.name, game.forces.machines())))


class Legions(APIView):
    @describe("Your legions", gives=Page[LegionRow])
    def get(self, request: Request) -> Response:
        return Response(paged(request, legions_of(request.user), _legion_row))

    @describe("Found a legion", takes=NewLegion, gives=LegionRow, status=201)
    def post(self, request: Request) -> Response:
        legion = services.create_legion(owner=player(request), **asdict(read_body(request, NewLegion)))
        return Response(_legion_row(legion), status=201)


class OneLegion(APIView):
    @describe("A legion", gives=LegionRow)
    def get(self, request: Request, legion_id: UUID) -> Response:
        return Response(_legion_row(own_legion(request.user, legion_id)))

    @describe("Rename a legion", takes=LegionName, gives=LegionRow)
    def patch(self, request: Request, legion_id: UUID) -> Response:
        legion = own_legion(request.user, legion_id)
        return Response(_legion_row(services.rename_legion(legion=legion, name=read_body(request, LegionName).name)))


class Titans(APIView):
    @describe("A legion's Titans", gives=Page[TitanRow])
    def get(self, request: Request, legion_id: UUID) -> Response:
        lives = listed_lives(titans_of(own_legion(request.user, legion_id)).select_related("replaces"))
        return Response(paged(request, lives, _titan_row))

    @describe("Add a Titan", takes=NewTitan, gives=TitanRow, status=201)
    def post(self, request: Request, legion_id: UUID) -> Response:
        titan = services.add_titan(legion=own_legion(request.user, legion_id), **asdict(read_body(request, NewTitan)))
        return Response(_titan_row(life_of(titan)), status=201)


class OneTitan(APIView):
    @describe("A Titan and its crew", gives=TitanRow)
    def get(self, request: Request, legion_id: UUID, tag: str) -> Response:
        return Response(_titan_row(life_of(own_titan(request.user, legion_id, tag))))

    @describe("Change a Titan or its crew", takes=TitanChange, gives=TitanRow)
    def patch(self, request: Request, legion_id: UUID, tag: str) -> Response:
        titan = own_titan(request.user, legion_id, tag)
        titan = services.update_titan(titan=titan, **asdict(read_body(request, TitanChange)))
        return Response(_titan_row(life_of(titan)))

    @describe("Delete a Titan that is in no force and has no career")
    def delete(self, request: Request, legion_id: UUID, tag: str) -> Response:
        deletion.delete_titan(titan=own_titan(request.user, legion_id, tag))
        return Response(status=204)


class Release(APIView):
    @describe("Free a crew from its campaign", gives=TitanCareer)
    def post(self, request: Request, legion_id: UUID, tag: str) -> Response:
        titan = own_titan(request.user, legion_id, tag)
        release(titan=titan)
        return Response(career_of(life_of(titan)))


def _legion_row(legion: Legion) -> LegionRow:
    return LegionRow(legion.pk, legion.name, legion.ruleset)


def _titan_row(life: Life) -> TitanRow:
    titan, crew = life.titan, life.titan.crew
    replaces = titan.replaces.tag if titan.replaces else None
    level = LADDER.title_at(crew.experience)
    typed = (titan.tag, titan.name, titan.kind, crew.princeps, crew.written, level, titan.retired)
    return TitanRow(*typed, replaces, career_of(life))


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
