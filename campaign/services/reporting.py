"""Giving a pairing's result. The first report stands for now; a second one confirms it or disputes it."""

import secrets
from collections.abc import Iterator
from typing import Annotated, Any, Literal, cast

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from msgspec import Meta, Struct

from battles.results import check_ended, killers_named, result_entries
from battles.selectors import current_log
from battles.services.recording import record_composed, record_entries
from campaign.models import Member
from campaign.pairing_sheet import PairingSheet, pairing_sheet
from campaign.services.acting import act
from campaign.services.fighting import begin
from rules_core.battle.log import Log
from rules_core.documents import Json
from rules_core.league.events import Event
from rules_core.league.fixtures import Confirmed, Disputed, Remarked, Reported
from rules_core.names import listed
from rules_core.refusal import Refusal

MOST_POINTS = 9_999


class Report(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`scores` are in the order of the teams; with forces, the rules count a null one.

    `losses` maps each destroyed unit to its killer, or to null. `marching` and `options` apply if no battle has begun.
    `facts` are the entries that the game's result form asks for, such as objectives held.
    """

    scores: tuple[int | None, int | None] = (None, None)
    losses: dict[str, str | None] = {}
    facts: Annotated[list[Json], Meta(max_length=500)] = []
    conceded: Literal[0, 1] | None = None
    unfinished: bool = False
    marching: dict[Annotated[int, Meta(ge=1)], list[str]] = {}
    options: dict[str, str] = {}


def report_result(*, actor: Member, fixture_id: int, report: Report, key: str | None = None) -> None:
    """Each step carries the key, so a report that was cut short or sent twice ends as one that was sent once."""
    key, sheet = key or secrets.token_hex(), pairing_sheet(actor.campaign, fixture_id)
    if (member := sheet.speaker(actor)) is None:
        raise PermissionDenied("Only this pairing’s players and the organisers may give its result.")
    sheet.season.check(Remarked(member, fixture_id))  # Whether players have a say, before any battle is opened.
    check_scores(*report.scores)
    if log := sheet.log(report.options, report.marching):
        _check_losses(log, report)
        if not log.state.ended:
            _end_battle(actor, sheet, log, report, key)
            sheet = pairing_sheet(actor.campaign, fixture_id)
        events, reason = _compared(actor, member, sheet, report, key)
    else:
        events, reason = _bare(member, sheet, report), ""
    act(actor=actor, events=events, key=key, reason=reason)


def check_scores(*scores: int | None) -> None:
    if any(abs(score or 0) > MOST_POINTS for score in scores):
        raise Refusal("bad_score", f"A score cannot be more than {MOST_POINTS:,} either way. Check it.")


def _check_losses(log: Log[Any], report: Report) -> None:
    units = log.state.units
    if unknown := [unit for pair in report.losses.items() for unit in pair if unit is not None and unit not in units]:
        raise Refusal("unknown_unit", f"No unit “{unknown[0]}” is in this battle. Choose {listed(units)}.")


def _end_battle(actor: Member, sheet: PairingSheet, log: Log[Any], report: Report, key: str) -> None:
    scores = {side: score for side, score in zip(sheet.labels, report.scores, strict=True) if score is not None}
    if not (sheet.battle or scores or report.losses or report.facts or report.conceded is not None):
        raise Refusal("no_scores", "That report is empty, and would count as a draw. Type the two scores.")

    def compose(now: Log[Any]) -> list[Json]:
        _check_losses(now, report)
        if now.state.ended:  # The other team's report got in first.
            return []
        conceded = report.conceded is not None
        return result_entries(now, scores=scores, losses=report.losses, facts=report.facts, conceded=conceded)

    log.play(*compose(log))  # So that a refused report opens no battle.
    battle = sheet.battle or begin(
        actor=actor, fixture_id=sheet.fixture.id, options=report.options, marching=report.marching, key=key
    )
    check_ended(record_composed(battle=battle, actor=cast(User, actor.user), compose=compose, key=key).state)


def _compared(actor: Member, member: int, sheet: PairingSheet, report: Report, key: str) -> tuple[list[Event], str]:
    """What the report says of the battle's result as it now stands, and why if it differs."""
    fixture, battle = sheet.fixture, sheet.battle
    if battle is None or fixture.claimed is None:
        raise Refusal("result_changed", "The battle’s log has changed meanwhile. Look at it again.")
    log = current_log(battle)
    first, second = (own if said is None else said for said, own in zip(report.scores, fixture.claimed, strict=True))
    if (differences := list(_differences(log, report))) or (first, second) != fixture.claimed:
        return [Disputed(member, fixture.id, fixture.version, (first, second))], " ".join(differences)
    if killers := killers_named(log, report.losses):
        record_entries(battle=battle, actor=cast(User, actor.user), entries=killers, key=f"{key} killers")
        fixture = pairing_sheet(actor.campaign, fixture.id).fixture
    agreed = fixture.team_of(member) not in fixture.yet_to_agree() and fixture.status != "disputed"
    confirmed = [] if agreed else [Confirmed(member, fixture.id, fixture.version)]
    return [*_remarks(member, sheet, report), *confirmed], ""


def _differences(log: Log[Any], report: Report) -> Iterator[str]:
    """A loss or a killer that the report leaves out contradicts nothing."""
    units = log.state.units
    for unit, killer in report.losses.items():
        loss = units[unit].loss
        if loss is None or (killer and loss.by and killer != loss.by):
            yield f"{units[unit].name} was destroyed" + (f" by {units[killer].name}." if killer else ".")


def _bare(member: int, sheet: PairingSheet, report: Report) -> list[Event]:
    if report.losses or report.facts:
        raise Refusal("no_force", "This pairing has no forces, so it has no losses. Give only the scores.")
    if None in report.scores and report.conceded is None:
        raise Refusal("no_scores", "Both scores are needed, since there are no forces to count them from.")
    first, second = report.scores
    return [*_remarks(member, sheet, report), Reported(member, sheet.fixture.id, (first or 0, second or 0))]


def _remarks(member: int, sheet: PairingSheet, report: Report) -> list[Event]:
    remark = sheet.fixture.remark
    standing = (remark[1].conceded, remark[1].unfinished) if remark else (None, False)
    if (report.conceded, report.unfinished) == standing:
        return []
    return [Remarked(member, sheet.fixture.id, report.conceded, report.unfinished)]
