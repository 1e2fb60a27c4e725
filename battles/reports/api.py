"""The report routes of the API."""

from uuid import UUID

from msgspec import Struct
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles import selectors
from battles.access import battle_to_log, battle_to_watch
from battles.models import Battle
from battles.reports.report_cache import current_report
from battles.reports.services import battle_behind, public_address, publish_report, revoke_report
from rules_core.report.moments import Moment, moment_of
from rules_core.report.report import BattleReport
from rules_core.report.words import chat_text
from sitekit.lanes import FILES, in_lane
from sitekit.schema import describe


class ToldReport(Struct, frozen=True):
    """`text` is for a chat."""

    report: BattleReport
    text: str


class ReportLink(Struct, frozen=True):
    """`url` is null while the report has no public link."""

    url: str | None


def _told(battle: Battle) -> Response:
    report = current_report(battle)
    return Response(ToldReport(report, chat_text(report)))


@in_lane(FILES)
class WatchersReport(APIView):
    @describe(gives=ToldReport)
    def get(self, request: Request, battle_id: UUID) -> Response:
        """Score by round, kills, damage by weapon and luck, after all corrections."""
        battle, _ = battle_to_watch(battle_id, request.user)
        return _told(battle)


class WatchersMoment(APIView):
    @describe(gives=Moment)
    def get(self, request: Request, battle_id: UUID, number: int) -> Response:
        """An entry, and every terminal just after it, with what it changed."""
        battle, _ = battle_to_watch(battle_id, request.user)
        return Response(moment_of(selectors.current_log(battle), number))


class Sharing(APIView):
    @describe(gives=ReportLink)
    def get(self, request: Request, battle_id: UUID) -> Response:
        """The report's public link."""
        return Response(ReportLink(public_address(battle_to_log(battle_id, request.user), request)))

    @describe(gives=ReportLink)
    def put(self, request: Request, battle_id: UUID) -> Response:
        """Make the public link, unless there is one."""
        publish_report(battle=battle_to_log(battle_id, request.user))
        return self.get(request, battle_id)

    @describe()
    def delete(self, request: Request, battle_id: UUID) -> Response:
        """Revoke the public link for good."""
        revoke_report(battle=battle_to_log(battle_id, request.user))
        return Response(status=204)


@in_lane(FILES)
class PublicReport(APIView):
    permission_classes = [AllowAny]

    @describe(gives=ToldReport)
    def get(self, request: Request, token: str) -> Response:
        """The report behind a public link."""
        return _told(battle_behind(token))


class PublicMoment(APIView):
    permission_classes = [AllowAny]

    @describe(gives=Moment)
    def get(self, request: Request, token: str, number: int) -> Response:
        """A moment of the battle behind a public link."""
        return Response(moment_of(selectors.current_log(battle_behind(token)), number))
