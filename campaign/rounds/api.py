"""Rounds in the API: what is open, pairing the next, and finishing the campaign."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from campaign.founding.api import CampaignDetail, campaign_detail
from campaign.list_guards.seal import seal_for
from campaign.rounds import services
from campaign.rounds.overview import RoundOverview, overview_of
from rules_core.campaign.fixtures.events import Paired, Team
from rules_core.campaign.fixtures.teams import MOST_A_SIDE
from rules_core.campaign.rounds import pairings
from rules_core.campaign.rounds.tables import proposed_tables, table_notes
from sitekit.api import read_body
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import player, request_key


class Proposal(Struct):
    pairings: list[Paired]
    table_notes: list[str]  # Tables that would be shared, and fixed ones that cannot be given.


class Draft(Struct):
    """With no `teams`, the proposal is published. An empty second team gives the first a bye."""

    teams: list[tuple[Annotated[tuple[int, ...], Meta(min_length=1, max_length=MOST_A_SIDE)], Team]] | None = None


class CampaignOverview(APIView):
    permission_classes = [AllowAny]

    @describe("Open pairings, who owes what, and what awaits a ruling", gives=RoundOverview)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, reader = selectors.campaign_to_watch(campaign_id, request.user)
        season = journal.season_now(campaign)
        return Response(overview_of(campaign, season, selectors.names_in(campaign), seal=seal_for(season, reader)))


class RoundPairings(APIView):
    @describe("Propose a round's pairings", gives=Proposal)
    def get(self, request: Request, campaign_id: UUID, number: int) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        season = journal.season_now(campaign)
        services.check_pairable(season, number)
        games = proposed_tables(season, number, pairings.explained(season, number, pairings.propose(season, number)))
        return Response(Proposal(games, table_notes(season, games, selectors.names_in(campaign))))

    @describe("Open and pair a round", takes=Draft, gives=RoundOverview, parameters=[IDEMPOTENCY_KEY])
    def post(self, request: Request, campaign_id: UUID, number: int) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        draft, key = read_body(request, Draft).teams, request_key(request)
        services.pair_round(campaign=campaign, actor=player(request), number=number, draft=draft, key=key)
        return Response(overview_of(campaign, journal.read_season(campaign), selectors.names_in(campaign)))


class CampaignEnd(APIView):
    @describe("Finish the campaign")
    def post(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        services.finish(campaign=campaign, actor=player(request))
        return Response(status=204)

    @describe("Reopen the campaign")
    def delete(self, request: Request, campaign_id: UUID) -> Response:
        campaign = selectors.place_to_organise(campaign_id, request.user).campaign
        services.reopen(campaign=campaign, actor=player(request))
        return Response(status=204)


class NextRound(Struct):
    round: int


class Rounds(APIView):
    @describe("Open the next round", takes=NextRound, gives=CampaignDetail)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        member = selectors.place_to_organise(campaign_id, request.user)
        number = read_body(request, NextRound).round
        services.open_round(campaign=member.campaign, actor=player(request), number=number)
        return Response(campaign_detail(member.campaign, member))
