"""A pairing's proposals as its page shows them: what each says, and what it would do."""

from dataclasses import dataclass

from battles.corrections.changes import changes
from battles.selectors import current_log
from campaign.fixtures.detail import FixtureDetail
from campaign.models import Member
from campaign.results.previews import consequences_of
from campaign.selectors import names_in
from rules_core.campaign.fixtures.result_events import Proposed
from rules_core.campaign.results.authority import acceptance, may_decide
from rules_core.campaign.story.narrator import Narrator
from rules_core.consequences import Consequences


@dataclass(frozen=True)
class ProposalShown:
    number: int
    by: str
    disputes: bool
    joint: bool
    lines: list[str]
    reason: str
    consequences: Consequences
    may_accept: bool
    may_refuse: bool
    may_withdraw: bool


def proposals_shown(detail: FixtureDetail, viewer: Member, reasons: dict[int, str]) -> list[ProposalShown]:
    fixture, shown = detail.fixture, []
    for number, proposal in fixture.proposals.items():
        decides = may_decide(fixture, proposal, viewer.author)
        own = fixture.team_of(viewer.number) == fixture.team_of(proposal.member)
        shown.append(
            ProposalShown(
                number=number,
                by=detail.names[proposal.member],
                disputes=proposal.disputes,
                joint=proposal.joint,
                lines=lines_of(detail, proposal),
                reason=reasons.get(number, ""),
                consequences=consequences_of(detail.campaign, detail.season, acceptance(detail.season, proposal)),
                may_accept=decides,
                may_refuse=decides and not (own or proposal.disputes),
                may_withdraw=own,
            )
        )
    return shown


def lines_of(detail: FixtureDetail, proposal: Proposed) -> list[str]:
    """All that it would change of the result, however many entries that took."""
    narrator = Narrator(detail.season, names_in(detail.campaign))
    lines = [change.words_as_proposed(narrator) for change in proposal.changes]
    if proposal.log is None or detail.battle is None:
        return lines
    log = current_log(detail.battle)
    reopened = ["The battle is not over."] if proposal.log.reopened else []
    figures = changes(log.upto(proposal.log.after), log, detail.labels)
    return [*reopened, *(f"{each.what}: {each.now} (was: {each.was})." for each in figures), *lines]
