"""Standings, pairings and the dashboard, as the workers last computed them."""

from uuid import UUID

import msgspec
from msgspec import Struct
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import selectors
from campaign.clock.readings import clock_news
from campaign.dashboard import queries
from campaign.dashboard.chat import chat_text
from campaign.dashboard.editions import edition_of
from campaign.dashboard.figures import Dashboard, PairingRow, TableRow
from campaign.dashboard.stalls import Stall, stalls_in, try_again
from campaign.posts.api import CampaignPost, shown
from campaign.posts.selectors import latest_posts
from eventlog.news import Position
from sitekit.api import Page, paged, query_number
from sitekit.live import GIVES_EVENTS, LiveView, News
from sitekit.schema import describe, number_parameter

AFTER_ROUND = number_parameter("round", "Leave out later rounds.", least=1)
IN_ROUND = number_parameter("round", "Only this round.", least=1)


class DashboardWithPosts(Dashboard, kw_only=True):
    """`next_battle`, `duties`, `playing`, `side` and `needs_force` are those of the member who asks."""

    posts: list[CampaignPost]


class StandingRow(Struct):
    rank: int
    player: str
    played: int
    won: int
    drawn: int
    lost: int
    points: int
    vp_for: int
    vp_against: int


class Standings(Struct):
    standings: list[StandingRow]


class FullStandings(Struct):
    standings: list[TableRow]


class ClubChat(Struct):
    text: str


class CampaignStandings(APIView):
    permission_classes = [AllowAny]

    @describe("The standings", gives=Standings, parameters=[AFTER_ROUND])
    def get(self, request: Request, campaign_id: UUID) -> Response:
        rows = _table(request, campaign_id)
        return Response(Standings([msgspec.convert(row, StandingRow, from_attributes=True) for row in rows]))


class CampaignFullStandings(APIView):
    permission_classes = [AllowAny]

    @describe("The standings with byes, forfeits and ranks by round", gives=FullStandings, parameters=[AFTER_ROUND])
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return Response(FullStandings(_table(request, campaign_id)))


class CampaignBattles(APIView):
    permission_classes = [AllowAny]

    @describe("Pairings and their results, latest first", gives=Page[PairingRow], parameters=[IN_ROUND])
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        fixtures, names = queries.fixtures_of(campaign).reverse(), selectors.names_in(campaign)
        if number := query_number(request, "round", least=1):
            fixtures = fixtures.filter(round=number)
        return Response(paged(request, fixtures, lambda fixture: queries.pairing_row(fixture, names)))


class CampaignDashboard(APIView):
    permission_classes = [AllowAny]

    @describe("Who leads, who plays next, what you owe and the newest posts", gives=DashboardWithPosts)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
        figures = msgspec.structs.asdict(queries.dashboard_of(campaign, member))
        return Response(DashboardWithPosts(**figures, posts=list(map(shown, latest_posts(campaign, member)))))


class CampaignChat(APIView):
    permission_classes = [AllowAny]

    @describe("Pairings, standings and reminders for the club chat", gives=ClubChat)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        return Response(ClubChat(chat_text(campaign, address=request.build_absolute_uri(campaign.get_absolute_url()))))


def _table(request: Request, campaign_id: UUID) -> list[TableRow]:
    campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
    queries.check_sees_ladder(queries.summary_of(campaign), member)
    return queries.table_of(campaign, query_number(request, "round", least=1))


class Stalled(Struct):
    stalls: list[Stall]


class Stalls(APIView):
    @describe("The battles that could not be computed", gives=Stalled)
    def get(self, request: Request, campaign_id: UUID) -> Response:
        return Response(Stalled(stalls_in(selectors.place_to_organise(campaign_id, request.user).campaign)))


class Retry(APIView):
    @describe("Have them computed again")
    def post(self, request: Request, campaign_id: UUID) -> Response:
        try_again(campaign=selectors.place_to_organise(campaign_id, request.user).campaign)
        return Response(status=204)


class CampaignLive(LiveView):
    @describe(gives=GIVES_EVENTS)
    def get(self, request: Request, campaign_id: UUID) -> News:
        """An event stream that says when there is news. Each message's `head` is the number of the last event."""
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        stream = campaign.stream
        follows = {stream.pk: Position(stream.head, stream.erasures, stream.done)}
        clock = clock_news(campaign.pk)[0] if "clock" in request.query_params else ""
        return News(head=stream.head, edition=edition_of(campaign), follows=follows, clock=clock)
