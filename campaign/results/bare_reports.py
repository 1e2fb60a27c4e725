"""A `reported` event for a game that lacks a list. Its sender need not know that the first result opened a battle."""

import secrets
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from itertools import groupby

from django.db import transaction

from campaign import journal
from campaign.actions import act, permit
from campaign.models import Member
from campaign.results.services import ResultReport, report_result
from campaign.selectors import names_in
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.events import Dated
from rules_core.campaign.fixtures.result_events import Confirmed, Remarked, Reported
from rules_core.campaign.results.consequences import consequences
from rules_core.campaign.season import Season
from rules_core.consequences import Consequences


def belongs_in_a_log(season: Season, event: Event) -> bool:
    fixture = season.schedule.fixtures.get(event.fixture) if isinstance(event, Reported) else None
    if fixture is None or not (fixture.engaged and fixture.claimed):
        return False
    return any(map(fixture.fought_without_list, fixture.members))


def act_with_reports(*, actor: Member, events: Sequence[Event], key: str | None = None, reason: str = "") -> range:
    """Like `act`, where some of the events belong in a log."""
    key, before = key or secrets.token_hex(), journal.season_now(actor.campaign)
    # A lone report needs no transaction, and so never holds its battle's lock and the campaign's together.
    with transaction.atomic() if len(events) > 1 else nullcontext():
        for step, (logged, run) in enumerate(groupby(events, partial(belongs_in_a_log, before))):
            if not logged:
                act(actor=actor, events=list(run), key=f"{key} {step}", reason=reason)
                continue
            for place, said in enumerate(each for each in run if isinstance(each, Reported)):
                _report(actor, said, f"{key} {step} {place}", reason)
    return range(len(before.events) + 1, len(journal.season_now(actor.campaign).events) + 1)


def preview_with_reports(actor: Member, events: Sequence[Event]) -> Consequences:
    before = journal.season_now(actor.campaign)
    with transaction.atomic():
        act_with_reports(actor=actor, events=events)
        after = journal.season_now(actor.campaign)
        transaction.set_rollback(True)
    return consequences(before, after, names_in(actor.campaign))


def _report(actor: Member, said: Reported, key: str, reason: str) -> None:
    """Gives the scores as the pairing's result. Its losses, and how it stopped, stay as they are."""
    permit(actor, said)
    season = journal.season_now(actor.campaign)
    season.check(Remarked(said.member, said.fixture))  # Whether this member has a say.
    fixture = season.schedule.named(said.fixture)
    if said.member != actor.number and said.scores == fixture.scores:
        act(actor=actor, events=[Confirmed(said.member, fixture.id, fixture.version)], key=key)
    else:
        own = fixture.proposal_of(fixture.team_of(said.member))
        terms = (own and own[1].amendment) or fixture.terms
        report = ResultReport(scores=said.scores, conceded=terms.conceded, unfinished=terms.unfinished, reason=reason)
        report_result(actor=actor, fixture_id=fixture.id, report=report, key=key)
    if said.date:
        act(actor=actor, events=[Dated(said.member, fixture.id, said.date)], key=f"{key} day")
