"""Giving a pairing's result. A report is turned into entries and events, which are judged like any others."""

import datetime
import secrets
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from django.core.exceptions import PermissionDenied
from msgspec import Meta, Struct
from msgspec.structs import replace

from battles.entries.services import record_entries
from battles.results.amendments import amending_entries
from battles.results.entries import check_ended, losses_struck_out, other_killers, result_entries
from campaign import journal
from campaign.actions import act, act_on, write_as
from campaign.battle_logs import strikes_back_to
from campaign.days import check_day
from campaign.fixtures.detail import FixtureDetail, fixture_detail
from campaign.fixtures.lineup import Lineups
from campaign.fixtures.services import begin
from campaign.list_guards.seal import seal_for
from campaign.models import Member
from campaign.results.stand_in_losses import EnemyLost, losses_of
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.events import Dated
from rules_core.campaign.fixtures.fixture import Fixture
from rules_core.campaign.fixtures.list_events import StandInsLost
from rules_core.campaign.fixtures.result_events import Amended, Confirmed, Disputed, Remarked, Reported
from rules_core.campaign.forces.seal import SEALED
from rules_core.campaign.forces.stand_ins import MOST_STAND_INS
from rules_core.campaign.results.authority import overrules
from rules_core.campaign.season import Season
from rules_core.documents import Json, check_storable
from rules_core.engine.log import Log
from rules_core.names import listed
from rules_core.refusal import Refusal

MOST_POINTS = 9_999


class ResultReport(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`scores` are in the order of the teams; with forces, the rules count a null one.

    `losses` maps each destroyed unit to its killer, or to null. `not_lost` lists losses logged by mistake.
    `enemies` lists, by class, all else that players with no list lost. Left out, that stays as it is.
    `marching` and `options` apply if no battle has begun.
    `facts` are the entries that the game's result form asks for, such as objectives held. `reason` is an organiser's.
    `date` is the day on which it was played: by default, the one that the result has already, or else today.
    """

    scores: tuple[int | None, int | None] = (None, None)
    losses: dict[str, str | None] = {}
    not_lost: Annotated[list[str], Meta(max_length=500)] = []
    enemies: Annotated[list[EnemyLost], Meta(max_length=MOST_STAND_INS)] | None = None
    facts: Annotated[list[Json], Meta(max_length=500)] = []
    conceded: Literal[0, 1] | None = None
    unfinished: bool = False
    date: datetime.date | None = None
    marching: dict[Annotated[int, Meta(ge=1)], list[str]] = {}
    options: dict[str, str] = {}
    reason: Annotated[str, Meta(max_length=journal.REASON_LENGTH)] = ""


def report_result(*, actor: Member, fixture_id: int, report: ResultReport, key: str | None = None) -> None:
    """Each step carries the key, so a report that was cut short or sent twice ends as one that was sent once."""
    key, detail = key or secrets.token_hex(), fixture_detail(actor.campaign, fixture_id)
    if (member := detail.speaker(actor)) is None:
        raise PermissionDenied("Only this pairing’s players and the organisers may give its result.")
    detail.season.check(Remarked(member, fixture_id))  # Whether players have a say, before any battle is opened.
    check_scores(*report.scores)
    check_storable(report.reason, "The reason")
    if report.date:
        check_day(report.date, actor)
    names_units = report.losses or report.not_lost or report.facts or report.enemies
    sealed = detail.sealed_from(seal_for(detail.season, actor))
    if sealed and (names_units or report.marching.keys() & sealed):
        raise Refusal("lists_sealed", f"{SEALED} Start the battle first, or give only the scores.")
    log = log_to_report_on(detail, actor.number, report.options, report.marching)
    if log:
        _check_losses(log, report)
    if log and detail.unlisted and not detail.battle:
        report = replace(report, scores=_typed_scores(report))
    losses = losses_of(detail, log, report.enemies or ())

    def note_enemies() -> None:
        if log and report.enemies is not None:
            write_as(actor, lambda season: [StandInsLost(member, fixture_id, losses)], key=f"{key} enemies")

    if detail.fixture.claimed:  # First, or the report could confirm losses that it denies.
        note_enemies()
    if overrules(detail.season, detail.fixture, actor.author):
        _report_as_organiser(actor, detail, log, report, key)
    elif log:
        _report_on_log(actor, member, detail, log, report, key)
    else:
        scores = _bare_scores(report)
        events = [*_remarks(member, detail.fixture, report), Reported(member, fixture_id, scores)]
        act(actor=actor, events=events, key=key)
    if not detail.fixture.claimed:
        note_enemies()
    if report.date:
        _date(actor, Dated(member, fixture_id, report.date.isoformat()), key)


def _date(actor: Member, dated: Dated, key: str) -> None:
    def compose(season: Season) -> list[Event]:
        return [] if season.schedule.named(dated.fixture).date == dated.date else [dated]

    act_on(actor=actor, compose=compose, key=f"{key} day")


def log_to_report_on(
    detail: FixtureDetail, member: int, options: Mapping[str, Any], marching: Lineups
) -> Log[Any] | None:
    """The pairing's log, less what the other team has proposed."""
    log = detail.log(options, marching)
    return log and log.upto(_proposed_after(detail.fixture, member, log) or len(log.records))


def _proposed_after(fixture: Fixture, member: int, log: Log[Any]) -> int | None:
    """The last entry before the other team's proposal, which a report ignores. None once players have played on."""
    waiting = fixture.log_proposal
    own = waiting is not None and fixture.team_of(waiting.member) == fixture.team_of(member)
    return fixture.counts_upto if log.state.ended and not own else None


def check_scores(*scores: int | None) -> None:
    if any(abs(score or 0) > MOST_POINTS for score in scores):
        raise Refusal("bad_score", f"A score cannot be more than {MOST_POINTS:,} either way. Check it.")


def _check_losses(log: Log[Any], report: ResultReport) -> None:
    units = log.state.units
    named = (*report.losses, *report.losses.values(), *report.not_lost)
    if unknown := [unit for unit in named if unit is not None and unit not in units]:
        raise Refusal("unknown_unit", f"No unit “{unknown[0]}” is in this battle. Choose {listed(units)}.")
    if both := [unit for unit in report.not_lost if unit in report.losses]:
        raise Refusal("lost_and_not", f"“{both[0]}” is in both “losses” and “not_lost”. Leave it out of one.")


def _report_as_organiser(
    actor: Member, detail: FixtureDetail, log: Log[Any] | None, report: ResultReport, key: str
) -> None:
    fixture = detail.fixture
    terms = Amended(fixture.id, None if log else _bare_scores(report), report.conceded, report.unfinished)
    if log:
        _log_report(actor, detail, log, report, key)
    now = fixture_detail(actor.campaign, fixture.id).fixture
    corrected = fixture.settled and now.version != fixture.version and bool(report.reason)
    if corrected or now.status != "confirmed" or terms != now.terms or _contradicts_a_ruling(now, report):
        act(actor=actor, events=[terms], key=key, reason=report.reason)


def _report_on_log(
    actor: Member, member: int, detail: FixtureDetail, log: Log[Any], report: ResultReport, key: str
) -> None:
    def remark() -> None:
        act_on(
            actor=actor,
            compose=lambda season: _remarks(member, season.schedule.named(detail.fixture.id), report),
            key=f"{key} ending",
        )

    if log.state.ended:  # First, or the entries could confirm a result whose winner the report denies.
        remark()
    logged = _log_report(actor, detail, log, report, key)
    if not log.state.ended:
        remark()
    fixture = fixture_detail(actor.campaign, detail.fixture.id).fixture
    team, units = fixture.team_of(member), logged.state.units
    if fixture.claimed is None or fixture.ruled or fixture.proposal_of(team):
        return
    if killers := other_killers(logged, report.losses):
        reason = " ".join(f"{units[unit].name} was destroyed by {units[by].name}." for unit, by in killers.items())
        act(
            actor=actor, events=[Disputed(member, fixture.id, fixture.version, fixture.claimed)], key=key, reason=reason
        )
    elif _has_scores(report, fixture.claimed) and (team not in fixture.agreed or fixture.dispute):
        act(actor=actor, events=[Confirmed(member, fixture.id, fixture.version)], key=key)


def _log_report(actor: Member, detail: FixtureDetail, log: Log[Any], report: ResultReport, key: str) -> Log[Any]:
    """Ends the battle or amends its result, and gives its log."""
    scores = {side: score for side, score in zip(detail.labels, report.scores, strict=True) if score is not None}
    if not (detail.battle or scores or report.losses or report.facts or report.conceded is not None):
        raise Refusal("no_scores", "That report is empty, and would count as a draw. Type the two scores.")

    def entries(base: Log[Any]) -> list[Json]:
        _check_losses(base, report)
        write = amending_entries if base.state.ended else result_entries
        conceded = report.conceded is not None
        strikes = losses_struck_out(base, report.not_lost)
        said = write(base.play(*strikes), scores=scores, losses=report.losses, facts=report.facts, conceded=conceded)
        return [*strikes, *said]

    def compose(now: Log[Any]) -> list[Json]:
        fixture = journal.season_now(actor.campaign).schedule.named(detail.fixture.id)
        strikes = strikes_back_to(now, _proposed_after(fixture, actor.number, now))
        said = entries(now.play(*strikes))
        return [*strikes, *said] if said else []

    log.play(*entries(log))  # So that a refused report opens no battle.
    battle = detail.battle or begin(
        actor=actor, fixture_id=detail.fixture.id, options=report.options, marching=report.marching, key=key, over=True
    )
    logged = record_entries(battle=battle, actor=actor.account, entries=compose, key=key)
    check_ended(logged.state)
    return logged


def _bare_scores(report: ResultReport) -> tuple[int, int]:
    if report.losses or report.not_lost or report.facts:
        raise Refusal("no_force", "This pairing has no forces, so it has no losses. Give only the scores.")
    return _typed_scores(report)


def _typed_scores(report: ResultReport) -> tuple[int, int]:
    if None in report.scores and report.conceded is None:
        raise Refusal("no_scores", "Both scores are needed, since they cannot be counted while a list is missing.")
    return report.scores[0] or 0, report.scores[1] or 0


def _has_scores(report: ResultReport, scores: tuple[int, int] | None) -> bool:
    return scores is not None and all(said in (None, each) for said, each in zip(report.scores, scores, strict=True))


def _contradicts_a_ruling(fixture: Fixture, report: ResultReport) -> bool:
    return fixture.overruled and not _has_scores(report, fixture.scores)


def _remarks(member: int, fixture: Fixture, report: ResultReport) -> list[Event]:
    team = fixture.team_of(member)
    own = fixture.proposal_of(team)
    said, conceded = (own and own[1].amendment) or fixture.terms, report.conceded
    if conceded is None and said == fixture.terms and fixture.reporter != team and _wins_anyway(fixture):
        conceded = said.conceded
    if (conceded, report.unfinished) == (said.conceded, said.unfinished) and not _contradicts_a_ruling(fixture, report):
        return []
    return [Remarked(member, fixture.id, conceded, report.unfinished)]


def _wins_anyway(fixture: Fixture) -> bool:
    """The team that conceded was behind, so a report that leaves the concession out has the same winner."""
    scores, loser = fixture.claimed, fixture.conceded
    return scores is not None and loser is not None and scores[loser] < scores[1 - loser]
