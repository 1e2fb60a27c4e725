"""What cannot be said of a result next, whoever says it."""

from rules_core.campaign.events import Event
from rules_core.campaign.fixtures import Confirmed, Disputed, Fixture, Reported, Ruled
from rules_core.campaign.results.agreement import contradicts
from rules_core.campaign.results.events import Amended, DecisionSeen, ProposalAnswer
from rules_core.refusal import Refusal


def check_result(fixture: Fixture, event: Event) -> None:
    match event:
        case Reported() | Amended() if fixture.engaged and event.scores:
            raise Refusal("has_a_log", "This pairing is being logged as a battle. Enter or correct its result there.")
        case Reported() if contradicts(fixture, event) and not fixture.settled:
            _check_dispute(fixture, event.member)
        case Amended() if not fixture.teams[1]:
            raise Refusal("bad_ruling", "A bye has no opponent, so it can only be made void.")
        case Confirmed() if fixture.ruled:
            check_unchanged(fixture, event.version)
        case Confirmed():
            _check_version(fixture, event.version)
        case Disputed():
            _check_version(fixture, event.version)
            _check_dispute(fixture, event.member)
        case Ruled():
            _check_ruling(fixture, event)
        case DecisionSeen() if event.member not in fixture.members:
            raise Refusal("not_your_fixture", "Only a player in this pairing can say that.")
        case ProposalAnswer() if event.proposal not in fixture.proposals:
            raise Refusal("proposal_closed", "That proposal has been answered or changed. Look at the pairing again.")


def check_unchanged(fixture: Fixture, version: int) -> None:
    if version != fixture.version:
        raise Refusal("result_changed", "The result has changed since you saw it. Look at it again.")


def _check_version(fixture: Fixture, version: int) -> None:
    if fixture.claimed is None:
        raise Refusal("no_result", "This pairing has no result yet.")
    check_unchanged(fixture, version)


def _check_dispute(fixture: Fixture, member: int) -> None:
    # Otherwise a team could put its own dispute in the other's place, and then withdraw it.
    if fixture.dispute and fixture.team_of(fixture.dispute[1].member) != fixture.team_of(member):
        raise Refusal("already_disputed", "The other team has disputed this result. An organiser will rule on it.")


def _check_ruling(fixture: Fixture, ruling: Ruled) -> None:
    if (ruling.verdict == "scores") != (ruling.scores is not None):
        raise Refusal("bad_ruling", "A ruling has “scores” if, and only if, its verdict is “scores”.")
    if (ruling.verdict in ("forfeit", "bye")) != (ruling.winner is not None):
        raise Refusal("bad_ruling", "A forfeit or a bye needs the “winner”, team 0 or 1. No other ruling has one.")
    if not fixture.teams[1] and ruling.verdict != "void":
        raise Refusal("bad_ruling", "A bye has no opponent, so it can only be made void.")
    if ruling.verdict == "stands":
        _check_version(fixture, ruling.version)
    elif ruling.version:
        check_unchanged(fixture, ruling.version)
