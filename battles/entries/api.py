"""Logging an entry, previewing one, and reading the log and its state, through the API."""

from functools import reduce
from operator import or_
from typing import cast
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from msgspec.structs import asdict
from rest_framework.exceptions import ParseError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles import selectors
from battles.access import battle_to_log, battle_to_watch
from battles.entries import replies
from battles.entries.clashes import Clash
from battles.entries.limits import check_entries
from battles.entries.services import consequences_of, preview_by, record_entries
from battles.log_cache import history_of
from rules_core.battle.entries import SHARED_ENTRIES, Start
from rules_core.documents import Json
from rules_core.engine.summary import Summary
from rules_core.registry import rulesets
from sitekit.api import LARGEST_QUERY_NUMBER, Conflict, Error, Page, paged, query_number
from sitekit.codec import JsonParser
from sitekit.lanes import TAPS, in_lane
from sitekit.schema import IDEMPOTENCY_KEY, describe, schema_for
from sitekit.visits import player, request_key

_SHARED = [shape for shape in SHARED_ENTRIES if shape is not Start]
_ENTRY_UNIONS = [reduce(or_, shapes) for shapes in (_SHARED, *(game.battles.actions for game in rulesets()))]
_ANY_ENTRY = {"application/json": schema_for(*_ENTRY_UNIONS)}
_ROLL = OpenApiParameter("roll", bool, description="Have the site roll the dice that the entry lacks.")


def _entry_number(name: str, least: int, description: str) -> OpenApiParameter:
    bounds = {"type": "integer", "minimum": least, "maximum": LARGEST_QUERY_NUMBER}
    return OpenApiParameter(name, bounds, description=description)


def _wants_roll(request: Request) -> bool:
    typed = request.query_params.get("roll", "false").lower()
    if typed not in ("true", "false", "1", "0"):
        raise ParseError("`roll` must be true or false.", "invalid")
    return typed in ("true", "1")


class BattleState(APIView):
    @describe(gives=Summary, parameters=[_entry_number("upto", 1, "The state just after this entry.")])
    def get(self, request: Request, battle_id: UUID) -> Response:
        """The battle's state, as `titanledger replay --json` prints it."""
        battle, _ = battle_to_watch(battle_id, request.user)
        log, upto = selectors.log_seen_by(battle, request.user), query_number(request, "upto", least=1)
        return Response(replies.state_of(log.upto(upto) if upto else log))


@in_lane(TAPS, "POST")
class Entries(APIView):
    parser_classes = [JsonParser]

    @describe(gives=Page[replies.EntryListed])
    def get(self, request: Request, battle_id: UUID) -> Response:
        """The log, oldest entry first."""
        battle, _ = battle_to_watch(battle_id, request.user)
        history = history_of(battle)
        log, in_force, names = history.log, history.log.standing, selectors.logger_names(history)

        def listed(index: int) -> replies.EntryListed:
            return replies.EntryListed(
                number=index + 1,
                entry=log.records[index].entry,
                in_force=in_force[index],
                outcome=log.outcomes[index],
                by=names.get(history.stamps[index].actor_id),
                at=history.stamps[index].at,
            )

        return Response(paged(request, range(len(log.records)), listed))

    @describe(
        takes=_ANY_ENTRY,
        gives={201: schema_for(replies.Receipt), 409: schema_for(Error)},
        parameters=[
            IDEMPOTENCY_KEY,
            _ROLL,
            _entry_number("seen", 0, "The last entry that you have seen, to be told of a clash."),
        ],
    )
    def post(self, request: Request, battle_id: UUID) -> Response:
        """Log an entry. 409 means that a track which it changes has changed since entry `seen`."""
        try:
            log = record_entries(
                battle=battle_to_log(battle_id, request.user),
                actor=player(request),
                entries=[cast(Json, request.data)],
                key=request_key(request),
                seen=query_number(request, "seen"),
                roll=_wants_roll(request),
            )
        except Clash as clash:
            raise Conflict(clash.message) from None
        return Response(replies.receipt(log), status=201)


class EntryPreview(APIView):
    parser_classes = [JsonParser]

    @describe(takes=_ANY_ENTRY, gives=replies.Foreseen)
    def post(self, request: Request, battle_id: UUID) -> Response:
        """The reply that an entry or a correction would get. Nothing is logged."""
        battle, _ = battle_to_watch(battle_id, request.user)
        log = selectors.log_seen_by(battle, request.user)
        check_entries(entries := [cast(Json, request.data)])
        after = preview_by(battle, request.user, log, entries)
        return Response(replies.Foreseen(**asdict(replies.receipt(after)), campaign=consequences_of(battle, after)))
