"""A pairing's result in a minute."""

import secrets
from typing import Literal, cast
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from battles.results.amendments import before_the_end
from battles.results.form import read_facts, read_losses, read_not_lost, read_score, result_facts, result_sides
from campaign import selectors
from campaign.fixtures.detail import FixtureDetail, fixture_detail
from campaign.fixtures.forms import read_lineups, read_options
from campaign.results.services import ResultReport, log_to_report_on, report_result
from rules_core.campaign.fixtures.result_events import Amended
from rules_core.campaign.fixtures.wording import faults_in
from rules_core.campaign.results.authority import is_locked, overrules
from rules_core.forms import Field, Option
from rules_core.refusal import Refusal
from sitekit.fields import read_field, refilled
from sitekit.posts import key_of

REASON = Field(
    name="reason", label="Why it changes", kind="text", required=True, hint="The campaign’s members can read it."
)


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
    conceded, unfinished = endings = _endings(detail, (own and own[1].amendment) or fixture.terms)
    final = overrules(detail.season, fixture, member.author)
    proposes = not final and is_locked(detail.season, fixture)
    reason = REASON if final and fixture.settled else None
    refusal = None
    if request.method == "POST":
        try:
            first, second = (read_score(side, label, data) for side, label in detail.labels.items())
            said = ResultReport(
                scores=(first, second),
                losses=read_losses(log, data) if log else {},
                not_lost=read_not_lost(log, data) if log else [],
                facts=read_facts(log, data) if log else [],
                conceded=cast(Literal[0, 1] | None, read_field(conceded, data)),
                unfinished=bool(read_field(unfinished, data)),
                marching=marching,
                options=options,
                reason=data.get("reason", ""),
            )
            report_result(actor=member, fixture_id=fixture_id, report=said, key=key_of(data))
        except Refusal as error:
            refusal = error
        else:
            now = fixture_detail(member.campaign, fixture_id).fixture
            if proposes and now.claimed and not now.proposals and now.version == fixture.version:
                messages.info(request, "That is the result as it stands, so there is nothing to propose.")
            return back
    context = {
        "campaign": member.campaign,
        "member": member,
        "detail": detail,
        "faults": faults_in(detail.opening(options, marching).faults, detail.names)
        if detail.can_march
        else detail.faults,
        "sides": result_sides(
            log, detail.labels, data or _typed(detail, (own and own[1].scores) or fixture.scores or fixture.claimed)
        ),
        "facts": result_facts(log, data),
        "pending": log and log.state.pending,
        "endings": [refilled(field, data) for field in endings] if data else endings,
        "final": final,
        "proposes": proposes,
        "reason": reason and refilled(reason, data),
        "key": secrets.token_hex(16),
        "refusal": refusal,
    }
    return render(request, "campaign/results/report.html", context, status=400 if refusal else 200)


def _endings(detail: FixtureDetail, terms: Amended) -> tuple[Field, Field]:
    teams = (Option(str(team), label) for team, label in enumerate(detail.labels.values()))
    conceded = "" if terms.conceded is None else str(terms.conceded)
    return (
        Field(
            name="conceded", label="Who conceded", options=(Option("", "Nobody"), *teams), numeric=True, value=conceded
        ),
        Field(name="unfinished", label="We ran out of time", kind="toggle", value=terms.unfinished),
    )


def _typed(detail: FixtureDetail, scores: tuple[int, int] | None) -> QueryDict:
    typed = QueryDict(mutable=True)
    for side, score in zip(detail.labels, scores or (), strict=False):
        typed[f"score:{side}"] = str(score)
    return typed
