"""Listing and starting battles through the API."""

from datetime import datetime
from typing import Any, cast
from uuid import UUID

from msgspec import Struct
from msgspec.structs import asdict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles import selectors
from battles.models import Battle
from battles.selectors import BattleScore
from battles.starting.services import start_battle
from rules_core.battle.entries import Start
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.engine.summary import Summary, summarise
from sitekit.api import Page, paged
from sitekit.codec import JsonParser
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import player, request_key


class BattleOpened(Summary, frozen=True, kw_only=True):
    """A new battle's id and page, and its opening state."""

    id: UUID
    url: str


class BattleSide(Struct, frozen=True):
    id: str
    force: str
    player: str | None


class BattleListed(Struct, frozen=True, kw_only=True):
    id: UUID
    title: str
    ruleset: str
    campaign: UUID | None
    created_at: datetime
    sides: list[BattleSide]
    result: BattleScore


class Battles(APIView):
    parser_classes = [JsonParser]

    @describe(gives=Page[BattleListed])
    def get(self, request: Request) -> Response:
        """The battles that you started or play in, newest first."""
        return Response(paged(request, selectors.battles_of(player(request)), _listed))

    @describe(takes=Start, gives=BattleOpened, status=201, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request) -> Response:
        """Start a battle. A side with no `player` is yours to run."""
        battle = start_battle(creator=player(request), entry=cast(Json, request.data), key=request_key(request))
        return Response(opened(battle, selectors.log_seen_by(battle, request.user)), status=201)


def opened(battle: Battle, log: Log[Any]) -> BattleOpened:
    return BattleOpened(**asdict(summarise(log.upto(1))), id=battle.pk, url=battle.get_absolute_url())


def _listed(battle: Battle) -> BattleListed:
    return BattleListed(
        id=battle.pk,
        title=battle.title,
        ruleset=battle.ruleset,
        campaign=battle.campaign_id,
        created_at=battle.created,
        sides=[
            BattleSide(seat.side, seat.force_name, seat.player.username if seat.player else None)
            for seat in battle.seats.all()
        ],
        result=selectors.score_of(battle),
    )
