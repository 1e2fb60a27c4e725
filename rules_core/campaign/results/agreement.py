"""What each event does to a fixture's result, and to who agrees with it.

Nothing here asks who may do what. `authority` decided that before the event was logged.
"""

from collections.abc import Callable

from msgspec.structs import replace

from rules_core.campaign.crews.events import FateGiven
from rules_core.campaign.events import Event
from rules_core.campaign.fixtures import (
    BOTH,
    Confirmed,
    Counted,
    Disputed,
    Fixture,
    Remarked,
    Reported,
    Ruled,
    Unopposed,
)
from rules_core.campaign.results.events import (
    Amended,
    DecisionSeen,
    OwnGameChanged,
    ProposalAnswer,
    ProposalRefused,
    Proposed,
)


def note_result(fixture: Fixture, number: int, event: Event) -> None:
    match event:
        case Counted():
            _count(fixture, event)
        case Reported():
            _report(fixture, number, event)
        case Remarked():
            if event.conceded != fixture.conceded:
                _ask_again(fixture, event.member)
            if event.revises and (event.conceded, event.unfinished) != (fixture.conceded, fixture.unfinished):
                fixture.revision += number
            fixture.remark = number, event
        case FateGiven():
            fixture.revision += number
            if event.unagreed:
                _ask_again(fixture, event.member)
        case Confirmed():
            _confirm(fixture, event.member, event.version)
        case Disputed() if _is_current(fixture, event.version):
            fixture.dispute = number, event
        case Unopposed() if _is_current(fixture, event.version):
            fixture.agreed = BOTH
        case Ruled():
            _rule(fixture, number, event)
        case Amended():
            _amend(fixture, number, event)
        case Proposed():
            _propose(fixture, number, event)
        case ProposalAnswer():
            _answer(fixture, event)
        case OwnGameChanged():
            fixture.decided_by = event.member
        case DecisionSeen():
            _see_decision(fixture, event.member)


def contradicts(fixture: Fixture, report: Reported) -> bool:
    """A team may change its own scores until the other has accepted them. Any other change is a dispute."""
    if fixture.report is None or report.scores == fixture.claimed:
        return False
    return fixture.reporter != fixture.team_of(report.member) or fixture.agreed == BOTH


def _is_current(fixture: Fixture, version: int) -> bool:
    """False if the report that it names has been undone."""
    return fixture.engaged is not None or version == fixture.version


def _teams(fixture: Fixture, member: int | None) -> frozenset[int]:
    team = fixture.team_of(member)
    return frozenset(() if team is None else (team,))


def _ask_again(fixture: Fixture, member: int) -> None:
    """The other team has yet to see what this member has changed."""
    fixture.agreed &= _teams(fixture, member)


def _confirm(fixture: Fixture, member: int, version: int) -> None:
    if _is_current(fixture, version):
        fixture.agreed |= _teams(fixture, member)
    _see_decision(fixture, member)
    _drop_own_dispute(fixture, member)


def _see_decision(fixture: Fixture, member: int) -> None:
    if fixture.team_of(fixture.decided_by) != fixture.team_of(member):
        fixture.decided_by = None


def _drop_own_dispute(fixture: Fixture, member: int | None) -> None:
    if fixture.dispute and fixture.team_of(fixture.dispute[1].member) == fixture.team_of(member):
        _end_dispute(fixture)


def _end_dispute(fixture: Fixture) -> None:
    fixture.dispute = None
    _drop_proposals(fixture, lambda proposal: proposal.disputes)


def _drop_proposals(fixture: Fixture, dropped: Callable[[Proposed], object]) -> None:
    fixture.proposals = {number: each for number, each in fixture.proposals.items() if not dropped(each)}


def _settle(fixture: Fixture, decided_by: int | None) -> None:
    fixture.agreed = BOTH
    if decided_by in fixture.members:
        fixture.decided_by = decided_by
    _end_dispute(fixture)


def _replace_report(fixture: Fixture, member: int | None) -> None:
    fixture.reporter, fixture.agreed = fixture.team_of(member), _teams(fixture, member)
    if fixture.verdict == "stands":
        fixture.ruling = None
    _end_dispute(fixture)


def _report(fixture: Fixture, number: int, report: Reported) -> None:
    dispute = fixture.dispute[1] if fixture.dispute else None
    if report.scores == fixture.claimed:
        _confirm(fixture, report.member, fixture.version)
    elif contradicts(fixture, report):
        fixture.dispute = number, Disputed(report.member, fixture.id, fixture.version, report.scores)
    else:
        fixture.report = number, report
        _replace_report(fixture, report.member)
        if dispute and dispute.scores == report.scores:  # They have come round to the other team's scores.
            fixture.agreed |= _teams(fixture, dispute.member)


def _count(fixture: Fixture, counted: Counted) -> None:
    """The whole log counts again, so no proposal has a change to it any longer."""
    if (waiting := fixture.log_proposal) and waiting.disputes and not waiting.changes:
        _drop_own_dispute(fixture, counted.member)
    _drop_proposals(fixture, lambda proposal: not proposal.changes)
    fixture.proposals = {number: replace(each, log=None) for number, each in fixture.proposals.items()}
    fixture.counts_upto = None
    match counted.change:
        case "report":
            _replace_report(fixture, counted.member)
        case "adds" | "shares":
            kept = fixture.agreed if counted.change == "shares" else frozenset()
            fixture.agreed = kept | _teams(fixture, counted.member)
            _drop_own_dispute(fixture, counted.member)
        case "final":
            _settle(fixture, counted.member)


def _rule(fixture: Fixture, number: int, ruling: Ruled) -> None:
    if ruling.verdict == "stands" and not (ruling.revises or _is_current(fixture, ruling.version)):
        fixture.ruling = None
        _end_dispute(fixture)
        return
    fixture.ruling, fixture.offer = (number, ruling), None
    fixture.revision += number if ruling.revises else 0
    _settle(fixture, ruling.player)
    _drop_proposals(fixture, lambda proposal: proposal.log or proposal.amendment)


def _amend(fixture: Fixture, number: int, amended: Amended) -> None:
    first = fixture.teams[0][0]
    if amended.scores and not fixture.engaged:
        fixture.report, fixture.reporter = (number, Reported(first, fixture.id, amended.scores)), None
    fixture.remark, fixture.ruling = (number, Remarked(first, fixture.id, amended.conceded, amended.unfinished)), None
    fixture.revision += number
    _settle(fixture, amended.player)


def _propose(fixture: Fixture, number: int, proposal: Proposed) -> None:
    team = fixture.team_of(proposal.member)
    _drop_proposals(fixture, lambda other: fixture.team_of(other.member) == team or (other.log and proposal.log))
    fixture.proposals |= {number: proposal}
    fixture.refused = None
    if proposal.log:
        fixture.counts_upto = proposal.log.after
    if proposal.disputes and (fixture.dispute is None or fixture.team_of(fixture.dispute[1].member) == team):
        fixture.dispute = number, Disputed(proposal.member, fixture.id, fixture.version, proposal.scores)


def _answer(fixture: Fixture, answer: ProposalAnswer) -> None:
    if (proposal := fixture.proposals.pop(answer.proposal, None)) is None:
        return
    if proposal.disputes:
        _drop_own_dispute(fixture, proposal.member)
    fixture.refused = (answer.member, proposal.member) if isinstance(answer, ProposalRefused) else None
