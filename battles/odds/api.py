"""The odds routes of the API. They store nothing, so whoever may watch a battle may ask."""

from typing import Any, cast
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles import selectors
from battles.access import battle_to_watch
from rules_core.battle.odds_rules import Choice
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.odds.exact import Trial, odds_of, odds_table
from rules_core.odds.shapes import Odds, Row
from rules_core.registry import rulesets
from sitekit.api import Page, paged
from sitekit.codec import JsonParser
from sitekit.lanes import ODDS, in_lane
from sitekit.schema import describe

_ATTACK = next(
    shape for game in rulesets() for shape in game.battles.actions if shape.__struct_config__.tag == "attack"
)


def _log(request: Request, battle_id: UUID) -> Log[Any]:
    battle, _ = battle_to_watch(battle_id, request.user)
    return selectors.log_seen_by(battle, request.user)


class RowPage(Page[Row], frozen=True):
    """Part of a table. `uncounted` holds the attacks that have no row because their dice can fall in too many ways."""

    uncounted: list[Choice]


@in_lane(ODDS)
class AttackOdds(APIView):
    parser_classes = [JsonParser]

    @describe(takes=_ATTACK, gives=Odds)
    def post(self, request: Request, battle_id: UUID) -> Response:
        """The exact odds of an attack with no answers, were it the next entry."""
        return Response(odds_of(_log(request, battle_id), cast(Json, request.data)))


@in_lane(ODDS)
class OddsTable(APIView):
    parser_classes = [JsonParser]

    @describe(takes=_ATTACK, gives=RowPage)
    def post(self, request: Request, battle_id: UUID) -> Response:
        """The odds for each weapon and aim of this attack's unit, at the same target."""
        log, like = _log(request, battle_id), cast(Json, request.data)
        Trial(log, like)  # Refuses a body that is no attack.
        table = odds_table(log, like)
        page = paged(request, table.rows, lambda row: row)
        return Response(RowPage(page.count, page.next, page.results, table.uncounted))
