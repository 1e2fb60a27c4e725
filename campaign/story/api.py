"""A campaign's log: read it, or add what a member or an organiser may say."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, Union
from uuid import UUID

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import journal, selectors
from campaign.actions import act_on
from campaign.list_guards.seal import seal_for
from campaign.results.bare_reports import act_with_reports, belongs_in_a_log, preview_with_reports
from campaign.results.previews import preview
from campaign.season_cache import ANY_EVENT
from rules_core.campaign.events import Event, MemberEvent, OrganiserEvent, retracted_among
from rules_core.campaign.kinds import KINDS
from rules_core.campaign.season import Season
from rules_core.campaign.settings import Configured
from rules_core.campaign.settings_changes import replaced
from rules_core.consequences import Consequences
from rules_core.documents import Json
from sitekit.api import Page, paged, read_body, sent_field
from sitekit.schema import IDEMPOTENCY_KEY, describe
from sitekit.visits import request_key

if TYPE_CHECKING:
    SendableEvent: TypeAlias = OrganiserEvent | MemberEvent
    AnyEvent: TypeAlias = Event
else:
    SendableEvent = Union[tuple(kind for kind in KINDS if issubclass(kind, OrganiserEvent | MemberEvent))]  # noqa: UP007
    AnyEvent = ANY_EVENT


class NewEvents(Struct):
    """All of the events are recorded, or none. Members can read the reason, but a dispute's or a proposal's
    is only for its pairing's players and the organisers.
    """

    events: Annotated[list[SendableEvent], Meta(min_length=1, max_length=200)]
    reason: str = ""


class EventNumbers(Struct):
    """Empty where the request's `Idempotency-Key` was used before."""

    numbers: list[int]


class LoggedEvent(Struct):
    number: int
    at: datetime
    by: str | None
    event: AnyEvent
    reason: str
    retracted: bool


class CampaignEvents(APIView):
    @describe("The campaign's log", gives=Page[LoggedEvent])
    def get(self, request: Request, campaign_id: UUID) -> Response:
        campaign, member = selectors.campaign_to_watch(campaign_id, request.user)
        history, reasons = journal.history_of(campaign), journal.reasons_of(campaign, member)
        names, struck = selectors.names_of_actors(history), retracted_among([stored.body for stored in history])

        def logged(stored: Any) -> LoggedEvent:
            number = stored.number
            by = names.get(stored.actor_id)
            return LoggedEvent(number, stored.at, by, stored.body, reasons.get(number, ""), number in struck)

        season = journal.read_season(campaign)
        seal = seal_for(season, member)
        return Response(paged(request, [each for each in history if not seal.hides_event(each.body, season)], logged))

    @describe(
        "Add to the campaign's log", takes=NewEvents, gives=EventNumbers, status=201, parameters=[IDEMPOTENCY_KEY]
    )
    def post(self, request: Request, campaign_id: UUID) -> Response:
        actor, body = selectors.place_to_play(campaign_id, request.user), read_body(request, NewEvents)
        compose = partial(_as_meant, body.events, sent_field(request, "events"))
        key, season = request_key(request), journal.season_now(actor.campaign)
        if any(belongs_in_a_log(season, event) for event in body.events):
            numbers = act_with_reports(actor=actor, events=list(compose(season)), key=key, reason=body.reason)
        else:
            numbers = act_on(actor=actor, compose=compose, key=key, reason=body.reason)
        return Response(EventNumbers(list(numbers)), status=201)


def _as_meant(events: Sequence[Event], sent: Sequence[Json], season: Season) -> Iterator[Event]:
    """A `configured` event keeps the settings that its sender may not know, as a PUT of them does."""
    settings = season.settings
    for event, fields in zip(events, sent, strict=True):
        if isinstance(event, Configured):
            settings = replaced(settings, fields["settings"])
        yield Configured(settings) if isinstance(event, Configured) else event


class EventsPreview(APIView):
    @describe("What events would change", takes=NewEvents, gives=Consequences)
    def post(self, request: Request, campaign_id: UUID) -> Response:
        actor = selectors.place_to_play(campaign_id, request.user)
        events, season = read_body(request, NewEvents).events, journal.season_now(actor.campaign)
        foresee = preview_with_reports if any(belongs_in_a_log(season, event) for event in events) else preview
        return Response(foresee(actor, list(_as_meant(events, sent_field(request, "events"), season))))
