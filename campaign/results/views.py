"""The page on which a player or an organiser gives a fixture's result."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from battles.results.amendments import before_the_end
from battles.results.form import read_facts, read_losses, read_not_lost, read_score, result_facts, result_sides
from campaign import selectors
from campaign.fixtures.detail import FixtureDetail, fixture_detail
from campaign.fixtures.forms import read_lineups, read_options
from campaign.results.forms import EndingForm, OverrulingForm
from campaign.results.services import ResultReport, log_to_report_on, report_result
from rules_core.campaign.fixtures.wording import faults_in
from rules_core.campaign.results.authority import is_locked, overrules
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
    try:
        marching, options = read_lineups(detail, request.GET), read_options(detail, request.GET)
        log = log_to_report_on(detail, member.number, options, marching)
        log = log and before_the_end(log)
    except Refusal as stale:
        messages.error(request, stale.message)
        return back
    fixture = detail.fixture
    own = fixture.proposal_of(fixture.team_of(member.number))
    ending = EndingForm(posted(request), detail=detail, terms=(own and own[1].amendment) or fixture.terms)
    final = overrules(detail.season, fixture, member.author)
    proposes = not final and is_locked(detail.season, fixture)
    page: dict[str, Any] = {"campaign": member.campaign, "member": member, "detail": detail, "ending": ending}
    if ending.is_valid():
        with show_refusal(page):
            first, second = (read_score(side, label, data) for side, label in detail.labels.items())
            said = ResultReport(
                scores=(first, second),
                losses=read_losses(log, data) if log else {},
                not_lost=read_not_lost(log, data) if log else [],
                facts=read_facts(log, data) if log else [],
                **ending.cleaned_data,
                marching=marching,
                options=options,
                reason=data.get("reason", ""),
            )
            report_result(actor=member, fixture_id=fixture_id, report=said, key=request_key(request))
            now = fixture_detail(member.campaign, fixture_id).fixture
            if proposes and now.claimed and not now.proposals and now.version == fixture.version:
                messages.info(request, "That is the result as it stands, so there is nothing to propose.")
            return back
    page |= {
        "faults": faults_in(detail.start(options, marching).faults, detail.names)
        if detail.can_march
        else detail.faults,
        "sides": result_sides(
            log, detail.labels, data or _typed(detail, (own and own[1].scores) or fixture.scores or fixture.claimed)
        ),
        "facts": result_facts(log, data),
        "pending": log and log.state.pending,
        "final": final,
        "proposes": proposes,
        "reason": OverrulingForm(posted(request)) if final and fixture.settled else None,
    }
    return render_page(request, "campaign/results/report.html", page)


def _typed(detail: FixtureDetail, scores: tuple[int, int] | None) -> QueryDict:
    typed = QueryDict(mutable=True)
    for side, score in zip(detail.labels, scores or (), strict=False):
        typed[f"score:{side}"] = str(score)
    return typed
