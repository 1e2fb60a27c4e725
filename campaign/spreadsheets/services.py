"""Previewing, importing and undoing spreadsheets. An import is the events whose keys name its first event."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Generic, NamedTuple, TypeVar

from django.db import transaction
from msgspec import Struct

from campaign import journal
from campaign.actions import act_on
from campaign.battle_logs import restore_logs
from campaign.members.services import new_places
from campaign.models import NAME_LENGTH, Campaign, Member
from campaign.selectors import names_in
from campaign.spreadsheets.grids import CellGrid
from campaign.spreadsheets.plan import Plan, grids_to_import, plan_import
from campaign.spreadsheets.questions import BadRow, OpenQuestion
from campaign.spreadsheets.results.games import Spreadsheet, games_in
from eventlog import store
from eventlog.dispatch import project_stream
from eventlog.store import Stored
from eventlog.turns import keep_from_dispatchers
from rules_core.campaign.crews.events import OpeningBalance
from rules_core.campaign.events import Event, Retracted, RoundOpened, retracted_among
from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.fixtures.result_events import Amended, Ruled
from rules_core.campaign.members.events import Joined, Withdrew
from rules_core.campaign.season import Season
from rules_core.campaign.standings import Place
from rules_core.refusal import Refusal
from sitekit.names import mended

Report = TypeVar("Report")

MOST_TRIES = 10
_MARK = "sheet"  # No client can send such a key, since theirs begin with their user's id.


class Additions(NamedTuple, Generic[Report]):
    """What an import adds to the season, and what its caller is told."""

    places: list[Member]
    events: Sequence[Event]
    report: Report


class SpreadsheetPreview(Struct):
    """`columns` gives each role's column, from 1. `standings` are the campaign's as they would be."""

    headings: list[str]
    first_row: list[str]
    columns: dict[str, int]
    complete: bool
    questions: list[OpenQuestion]
    bad_rows: list[BadRow]
    new_players: list[str]
    added: int
    known: int
    standings: list[Place[str]]


class SpreadsheetImport(Struct):
    id: int
    at: datetime
    events: list[int]
    undone: bool
    games: int
    crews: int


def preview_spreadsheet(
    *, campaign: Campaign, data: bytes, answers: Mapping[str, str], encoding: str = ""
) -> SpreadsheetPreview:
    season = journal.season_now(campaign)
    return _preview(season, *_planned(season, _names(campaign, season), grids_to_import(data, encoding), answers))


def import_spreadsheet(
    *, actor: Member, data: bytes, answers: Mapping[str, str], skip_bad: bool = False, encoding: str = ""
) -> SpreadsheetPreview:
    """Adds only what the campaign lacks, so sending a spreadsheet twice adds nothing."""
    campaign, grids = actor.campaign, grids_to_import(data, encoding)

    def decide(season: Season) -> Additions[SpreadsheetPreview]:
        names = _names(campaign, season)
        spreadsheet, plan = _planned(season, names, grids, answers)
        if not spreadsheet.table.complete:
            raise Refusal("no_columns", "Choose the columns that hold both players and their scores.")
        if doubts := spreadsheet.doubts.open():
            raise Refusal("open_question", f"Answer this first. {doubts[0].text}")
        if (bad := spreadsheet.doubts.bad_rows) and not skip_bad:
            raise Refusal("bad_rows", f"Row {bad[0].row}: {bad[0].message} Or choose to leave bad rows out.")
        preview = _preview(season, spreadsheet, plan)
        if not plan.added:
            return Additions([], [], preview)
        return Additions(new_places(campaign, names.values(), plan.newcomers), [*plan.rounds, *plan.events], preview)

    preview = record_import(actor, decide)
    restore_logs(actor)
    return preview


def record_import(actor: Member, decide: Callable[[Season], Additions[Report]]) -> Report:
    """Checks and logs one import. It is decided outside the lock, and again if the campaign has moved meanwhile."""
    for _ in range(MOST_TRIES):
        journal.score_waiting_battles(actor.campaign)
        with suppress(store.StreamMoved):
            return _try_import(actor, decide)
    raise Refusal("busy", "The campaign kept changing during the import, so nothing was saved. Try again.")


def _try_import(actor: Member, decide: Callable[[Season], Additions[Report]]) -> Report:
    campaign = actor.campaign
    tip, season = store.tip(campaign.stream_id), journal.read_season(campaign)
    places, events, report = decide(season)
    draft = season.copy()
    joinings = journal.added(draft, [Joined(place.number) for place in places], None)
    logged, first = [journal.new_event(event, actor=actor.user) for event in joinings], len(draft.events) + 1
    for index, event in enumerate(journal.added(draft, events, actor.author)):
        reason = "Imported from a sheet." if index == 0 or isinstance(event, Ruled | Amended) else ""
        logged.append(journal.new_event(event, actor=actor.user, key=f"{_MARK} {first} {index}", reason=reason))
    if logged:
        batch = store.batch_after(tip, logged)
        with transaction.atomic():
            store.append_batch(campaign.stream_id, batch)
            Member.objects.bulk_create(places)
            journal.note_round(campaign, draft)
            keep_from_dispatchers(campaign.stream_id)
        project_stream(campaign.stream_id)
    return report


def imports_of(campaign: Campaign) -> list[SpreadsheetImport]:
    """Newest first."""
    history = journal.history_of(campaign)
    struck = retracted_among([stored.body for stored in history])
    batches: defaultdict[str, list[Stored[Event]]] = defaultdict(list)
    for stored in history:
        if stored.key.startswith(f"{_MARK} "):
            batches[stored.key.rpartition(" ")[0]].append(stored)
    return [_described(batch, struck) for batch in reversed(batches.values())]


def _described(batch: Sequence[Stored[Event]], struck: set[int]) -> SpreadsheetImport:
    numbers = [stored.number for stored in batch]
    games = {each.number if isinstance(each.body, Paired) else getattr(each.body, "fixture", None) for each in batch}
    crews = sum(isinstance(stored.body, OpeningBalance) for stored in batch)
    undone = all(stored.number in struck or isinstance(stored.body, RoundOpened) for stored in batch)
    return SpreadsheetImport(numbers[0], batch[0].at, numbers, undone, len(games - {None}), crews)


def undo_import(*, actor: Member, import_id: int) -> None:
    """Undoing it again changes nothing."""
    reason = "Undid an import from a sheet."
    act_on(actor=actor, compose=lambda season: undoing(actor.campaign, season, import_id), reason=reason)


def undoing(campaign: Campaign, season: Season, import_id: int) -> list[Event]:
    """The events that undo an import. Unclaimed names left with no games and no force are withdrawn."""
    batch = next((each for each in imports_of(campaign) if each.id == import_id), None)
    if batch is None:
        raise Refusal("unknown_import", f"This campaign has no import {import_id}. Use an “id” from its imports.")
    openings = season.openings()
    if not (standing := tuple(each for each in batch.events if each not in season.retracted and each not in openings)):
        return []
    after = season.after(Retracted(standing))
    # Its rounds close again, but for those that something else now needs.
    needed = max([after.last_round_used(), *(opened for at, opened in openings.items() if at not in batch.events)])
    retraction = Retracted((*(at for at, opened in openings.items() if opened > needed), *standing))
    unclaimed = set(campaign.members.filter(user=None, force__isnull=True).values_list("number", flat=True))
    pairings = [event for number in standing if isinstance(event := season.events[number - 1], Paired)]
    named = {member for paired in pairings for team in paired.teams for member in team}
    fought = {member for fixture in after.schedule.fixtures.values() for member in fixture.members}
    idle = sorted(named & unclaimed - fought)
    return [retraction, *(Withdrew(number) for number in idle if after.members[number].active)]


def _names(campaign: Campaign, season: Season) -> dict[int, str]:
    """As a sheet has them, and without anyone who has joined since the season was read."""
    names = mended(names_in(campaign), longest=NAME_LENGTH)
    return {number: name for number, name in names.items() if number in season.members}


def _planned(
    season: Season, names: Mapping[int, str], grids: Sequence[CellGrid], answers: Mapping[str, str]
) -> tuple[Spreadsheet, Plan]:
    spreadsheet = games_in(grids, answers, names.values())
    return spreadsheet, plan_import(spreadsheet, season, names)


def _preview(season: Season, spreadsheet: Spreadsheet, plan: Plan) -> SpreadsheetPreview:
    places = season.after(*plan.opening(), *plan.events).standings(plan.names)
    return SpreadsheetPreview(
        headings=spreadsheet.table.headings,
        first_row=spreadsheet.table.lines[0].cells if spreadsheet.table.lines else [],
        columns={role: index + 1 for role, index in spreadsheet.table.columns.items()},
        complete=spreadsheet.table.complete,
        questions=spreadsheet.doubts.shown(),
        bad_rows=sorted(spreadsheet.doubts.bad_rows, key=lambda bad: bad.row),
        new_players=plan.newcomers,
        added=plan.added,
        known=plan.known,
        standings=[Place(place.rank, plan.names[place.player], place.tally) for place in places],
    )
