"""The page on which a player or an organiser gives a fixture's result."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from battles.results.form import RECOUNT, ResultForm
from battles.selectors import log_seen_by
from campaign import selectors
from campaign.days import note_time_zone
from campaign.fixtures.commands import commands_for
from campaign.fixtures.detail import FixtureDetail, fixture_detail
from campaign.fixtures.forms import read_lineups, read_options
from campaign.forces.staleness import original_of
from campaign.list_guards.seal import seal_for
from campaign.results.forms import DayForm, EndingForm, OverrulingForm
from campaign.results.services import ResultReport, log_to_report_on, report_result
from campaign.results.stand_in_losses import loss_rows, read_losses
from rules_core.campaign.fixtures.wording import faults_in
from rules_core.campaign.results.authority import is_locked, overrules
from rules_core.engine.log import Log
from rules_core.engine.result import result_of
from rules_core.refusal import Refusal
from sitekit.visits import posted, render_page, request_key, show_refusal


@login_required
@require_http_methods(["GET", "POST"])
def report(request: HttpRequest, campaign_id: UUID, fixture_id: int) -> HttpResponse:
    """The query string says who marched, so that the form and its post agree on the units."""
    member, data = selectors.place_to_play(campaign_id, request.user), request.POST
    detail = fixture_detail(member.campaign, fixture_id)
    if detail.speaker(member) is None:
        raise PermissionDenied("Only this pairing’s players and the organisers may give its result.")
    back = redirect("campaign:fixture", campaign_id, fixture_id)
    if not detail.fixture.teams[1] and not data:
        return back
    # Until the battle begins, the form cannot name a sealed list's units, and so takes only the scores.
    sealed = bool(detail.sealed_from(seal_for(detail.season, member)))
    try:
        marching, options = read_lineups(detail, request.GET, member), read_options(detail, request.GET)
        log = None if sealed else log_to_report_on(detail, member.number, options, marching)
    except Refusal as stale:
        messages.error(request, stale.message)
        return back
    fixture = detail.fixture
    own = fixture.proposal_of(fixture.team_of(member.number))
    ending = EndingForm(posted(request), detail=detail, terms=(own and own[1].amendment) or fixture.terms)
    final = overrules(detail.season, fixture, member.author)
    proposes = not final and is_locked(detail.season, fixture)
    page: dict[str, Any] = {"campaign": member.campaign, "member": member, "detail": detail, "ending": ending}
    note_time_zone(request, member)
    page["day"] = day = DayForm(posted(request), fixture=fixture, member=member)
    form = ResultForm(
        log,
        detail.labels,
        data or _typed(detail, log, (own and own[1].scores) or fixture.scores or fixture.claimed),
        missions=member.campaign.game.forces.missions(),
        secrets=log_seen_by(detail.battle, request.user).state.secrets if detail.battle else (),
        commands=[] if sealed else commands_for(detail, member, options, marching),
    )
    if RECOUNT not in data and ending.is_valid() and day.is_valid():
        with show_refusal(page):
            first, second = form.checked_scores(conceded=ending.cleaned_data["conceded"] is not None).values()
            said = ResultReport(
                scores=(first, second),
                losses=form.losses,
                not_lost=form.not_lost,
                enemies=read_losses(detail, data),
                facts=form.facts,
                **ending.cleaned_data,
                **day.cleaned_data,
                marching=marching,
                options=options,
                reason=data.get("reason", ""),
            )
            report_result(actor=member, fixture_id=fixture_id, report=said, key=request_key(request))
            now = fixture_detail(member.campaign, fixture_id).fixture
            if (
                proposes
                and now.claimed
                and not now.proposals
                and (now.version, now.date) == (fixture.version, fixture.date)
            ):
                messages.info(request, "That is the result as it stands, so there is nothing to propose.")
            return back
    page |= {
        "faults": faults_in(detail.start(options, marching).faults, detail.names)
        if detail.can_march and not sealed
        else detail.faults,
        "sealed": sealed,
        **form.context,
        "uncountable": log is not None and bool(detail.unlisted),
        "original": detail.unbegun and member in detail.players and original_of(member, fixture),
        "stand_ins": loss_rows(detail, log, data, member.number),
        "mission": None if log else detail.mission(),
        "pending": form.log and form.log.state.pending,
        "final": final,
        "proposes": proposes,
        "reason": OverrulingForm(posted(request)) if final and fixture.settled else None,
    }
    return render_page(request, "campaign/results/report.html", page)


def _typed(detail: FixtureDetail, log: Log[Any] | None, scores: tuple[int, int] | None) -> QueryDict:
    """A score that was counted from the objectives stays empty, so that it follows a change to them."""
    typed, counted = QueryDict(mutable=True), {}
    if log and log.state.ended and log.state.needs_players_word:
        counted = result_of(log.ruleset.battles, log.state).score
    for side, score in zip(detail.labels, scores or (), strict=False):
        if counted.get(side) != score or (log and side in log.state.typed_scores):
            typed[f"score:{side}"] = str(score)
    return typed
