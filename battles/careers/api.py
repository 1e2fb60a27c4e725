"""Agreeing a one-off's result, so that one's own Titans' careers take it."""

from uuid import UUID

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.access import battle_to_log
from battles.careers import services
from sitekit.api import read_body
from sitekit.schema import describe
from sitekit.visits import player


class Agreed(Struct, forbid_unknown_fields=True):
    """`upto` is the number of the battle's last entry, as you saw it."""

    upto: int


class ResultAgreement(APIView):
    @describe("Agree a one-off's result", takes=Agreed)
    def post(self, request: Request, battle_id: UUID) -> Response:
        battle = battle_to_log(battle_id, request.user)
        services.agree(battle=battle, user=player(request), upto=read_body(request, Agreed).upto)
        return Response(status=204)
