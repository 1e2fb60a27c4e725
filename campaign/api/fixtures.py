"""Pairings: read them, start their battles and give their results. Confirming and ruling are events."""

from typing import Annotated
from uuid import UUID

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from battles.entries import replies
from battles.selectors import current_log
from campaign import journal, selectors
from campaign.api.events import Saying
from campaign.organising.previews import preview
from campaign.pairing_sheet import pairing_sheet
from campaign.selectors import names_in
from campaign.services.fighting import begin
from campaign.services.reporting import Report, report_result
from rules_core.campaign.changes import Consequences
from rules_core.campaign.fixtures import Disputed, Fixture, Ruled, Status
from rules_core.campaign.results.events import Proposed
from rules_core.campaign.wording import Names, faults_in, outcome_of, team_names
from sitekit.api import PAGE_PARAMETERS, Page, paged, query_number, read_body
from sitekit.schema import IDEMPOTENCY_KEY, number_parameter, schema_for

_ROUND = number_parameter("round", "Only this round.", least=1, most=999)


class ProposalListed(Struct):
    """Answer it with a `proposal-accepted`, `proposal-refused` or `proposal-withdrawn` event that names its `id`."""

    id: int
    proposal: Proposed


class FixtureShown(Struct, kw_only=True):
    """`winner` and `conceded` are a team, 0 or 1. A confirmation, a dispute or a ruling names the `version`."""

    id: int
    round: int
    teams: list[list[int]]
    names: list[str]
    status: Status
    outcome: str
    scores: tuple[int, int] | None
    winner: int | None
    conceded: int | None
    version: int
    battle: str | None
    marching: dict[int, tuple[str, ...]]
    challenger: int | None
    faults: list[str]  # Of the forces that took the field.
    dispute: Disputed | None
    ruling: Ruled | None
    proposals: list[ProposalListed]


class Beginning(Struct, forbid_unknown_fields=True):
    """`marching` gives unit ids by member number. `options` are those of a `start` entry, such as `mission`."""

    marching: dict[Annotated[int, Meta(ge=1)], list[str]] = {}
    options: dict[str, str] = {}


def shown(fixture: Fixture, names: Names) -> FixtureShown:
    return FixtureShown(
        id=fixture.id,
        round=fixture.round,
        teams=[list(team) for team in fixture.teams],
        names=team_names(fixture, names),
        status=fixture.status,
        outcome=outcome_of(fixture, names),
        scores=fixture.scores,
        winner=fixture.winner,
        conceded=fixture.conceded,
        version=fixture.version,
        battle=fixture.battle,
        marching=fixture.marching,
        challenger=fixture.paired.challenger,
        faults=faults_in(fixture.faults, names),
        dispute=fixture.dispute[1] if fixture.dispute and fixture.status == "disputed" else None,
        ruling=fixture.ruling[1] if fixture.ruling else None,
        proposals=[ProposalListed(*each) for each in fixture.proposals.items()],
    )


class Fixtures(APIView):
    @extend_schema(
        summary="The pairings", parameters=[*PAGE_PARAMETERS, _ROUND], responses=schema_for(Page[FixtureShown])
    )
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, _ = selectors.campaign_to_watch(campaign_id, request.user)
        schedule, names = journal.season_now(campaign).schedule, names_in(campaign)
        only = query_number(request, "round", least=1, most=999)
        fixtures = schedule.in_round(only) if only else list(schedule.fixtures.values())
        return Response(paged(request, fixtures, lambda fixture: shown(fixture, names)))


class OneFixture(APIView):
    @extend_schema(summary="One pairing", responses=schema_for(FixtureShown))
    def get(self, request: Request, campaign_id: UUID, fixture_id: int) -> Response:
        sheet = pairing_sheet(selectors.campaign_to_watch(campaign_id, request.user)[0], fixture_id)
        return Response(shown(sheet.fixture, sheet.names))


class FixtureBattle(APIView):
    @extend_schema(
        summary="Start a pairing's battle",
        parameters=[IDEMPOTENCY_KEY],
        request=schema_for(Beginning),
        responses={201: schema_for(replies.BattleOpened)},
    )
    def post(self, request: Request, campaign_id: UUID, fixture_id: int) -> Response:
        actor, body = selectors.place_to_play(campaign_id, request.user), read_body(request, Beginning)
        key = request.headers.get("Idempotency-Key")
        battle = begin(actor=actor, fixture_id=fixture_id, options=body.options, marching=body.marching, key=key)
        return Response(replies.opened(battle, current_log(battle)), status=201)


class FixtureResult(APIView):
    @extend_schema(
        summary="Give a pairing's result",
        parameters=[IDEMPOTENCY_KEY],
        request=schema_for(Report),
        responses=schema_for(FixtureShown),
    )
    def post(self, request: Request, campaign_id: UUID, fixture_id: int) -> Response:
        actor, report = selectors.place_to_play(campaign_id, request.user), read_body(request, Report)
        report_result(actor=actor, fixture_id=fixture_id, report=report, key=request.headers.get("Idempotency-Key"))
        sheet = pairing_sheet(actor.campaign, fixture_id)
        return Response(shown(sheet.fixture, sheet.names))


class EventsPreview(APIView):
    @extend_schema(summary="What events would change", request=schema_for(Saying), responses=schema_for(Consequences))
    def post(self, request: Request, campaign_id: UUID) -> Response:
        actor = selectors.place_to_play(campaign_id, request.user)
        return Response(preview(actor, read_body(request, Saying).events))
