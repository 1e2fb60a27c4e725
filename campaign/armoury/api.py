"""Armouries in the API. Settings, repairs and grants are sent as events, to `campaign.story.api`."""

from uuid import UUID

from django.http import Http404
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from campaign.armoury.services import note_damage, pay_for_refit
from campaign.list_guards.seal import check_unsealed
from campaign.story.api import EventNumbers
from rules_core.campaign.armoury.armoury import Overspend
from rules_core.campaign.armoury.events import Refit
from rules_core.campaign.armoury.prices import Economy
from rules_core.campaign.armoury.refits import refit_due
from rules_core.campaign.armoury.stores import LedgerLine
from rules_core.campaign.fixtures.result_events import TrackDamage
from sitekit.api import read_body
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import request_key


class RefitDue(Struct):
    entered: int
    price: int
    changes: tuple[Refit, ...]


class MemberArmoury(Struct):
    member: int
    balance: int
    strength: int
    damage: dict[str, dict[str, int]]
    wrecks: list[str]
    last_game: int | None
    refit: RefitDue | None
    owed: list[str]
    flags: list[Overspend]
    ledger: list[LedgerLine]


class SurvivorsDamage(Struct, forbid_unknown_fields=True):
    """By unit and track, as they left the member's `last_game`."""

    fixture: int
    damage: dict[str, TrackDamage]


class RefitPayment(Struct, forbid_unknown_fields=True):
    entered: int


class EconomyView(APIView):
    @describe("The settings for damage, armouries and territories", gives=Economy)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        return Response(journal.read_season(campaign).armoury.settings)


class ArmouryView(APIView):
    @describe("A member's armoury", gives=MemberArmoury)
    def get(self, request: Request, campaign_id: UUID, number: int) -> Response:
        campaign, reader = selectors.campaign_to_watch(campaign_id, request.user)
        season, rules = journal.season_now(campaign), campaign.game.forces
        if number not in season.members:
            raise Http404
        check_unsealed(season, reader, number)
        armoury, store = season.armoury, season.armoury.stores[number]
        refit = refit_due(armoury, number, rules)
        return Response(
            MemberArmoury(
                member=number,
                balance=store.balance,
                strength=armoury.strength(number, rules),
                damage=armoury.damage(number),
                wrecks=list(store.wrecks()),
                last_game=store.last_game,
                refit=RefitDue(refit.entered, armoury.price(refit), refit.changes) if refit else None,
                owed=season.repairs_owed(number),
                flags=[flag for flag in armoury.flags() if flag.member == number],
                ledger=store.lines,
            )
        )


class DamageView(APIView):
    @describe(
        "Add survivors' damage", takes=SurvivorsDamage, gives=EventNumbers, status=201, parameters=[IDEMPOTENCY_KEY]
    )
    def post(self, request: Request, campaign_id: UUID, number: int) -> Response:
        actor, body = selectors.place_to_play(campaign_id, request.user), read_body(request, SurvivorsDamage)
        numbers = note_damage(
            actor=actor, member=number, fixture=body.fixture, damage=body.damage, key=request_key(request)
        )
        return Response(EventNumbers(list(numbers)), status=201)


class RefitView(APIView):
    @describe("Pay for a refit", takes=RefitPayment, gives=EventNumbers, status=201, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, campaign_id: UUID, number: int) -> Response:
        actor, body = selectors.place_to_play(campaign_id, request.user), read_body(request, RefitPayment)
        key = request_key(request)
        return Response(
            EventNumbers(list(pay_for_refit(actor=actor, member=number, entered=body.entered, key=key))), status=201
        )
