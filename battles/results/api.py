"""A battle's score, through the API."""

from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles import selectors
from battles.access import battle_to_watch
from sitekit.schema import describe


class CurrentScore(APIView):
    @describe(gives=selectors.BattleScore)
    def get(self, request: Request, battle_id: UUID) -> Response:
        """The score as the worker last computed it."""
        battle, _ = battle_to_watch(battle_id, request.user)
        return Response(selectors.score_of(battle))
