"""What an organiser weighs before ruling on a pairing: each claim, and the entries of the log that bear on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.models import Battle
from battles.selectors import counted_log
from campaign import journal
from campaign.fixtures.detail import FixtureDetail
from campaign.models import Member
from campaign.results.proposals import lines_of
from campaign.results.reckoning import Cause, reckoning_of
from eventlog.dispatch import stalled_streams
from rules_core.battle.effects import Lost, Scored, ScoreTyped


@dataclass(frozen=True)
class ScoreClaim:
    whose: str
    scores: tuple[int, int] | None
    reason: str = ""
    lines: Sequence[str] = ()  # What else it would change.


@dataclass(frozen=True)
class Evidence:
    claims: list[ScoreClaim]
    entries: list[tuple[int, str]]  # Number and summary of each that scored or destroyed something.
    reckoning: list[Cause]


def evidence_on(detail: FixtureDetail, organiser: Member) -> Evidence:
    fixture, reasons = detail.fixture, journal.reasons_of(detail.campaign, organiser)
    claims = []
    if fixture.claimed:
        reporter = fixture.report[1].member if fixture.report and fixture.reporter is not None else None
        claims.append(ScoreClaim(f"{detail.names[reporter]} reported" if reporter else "As logged", fixture.claimed))
    if fixture.dispute and fixture.status == "disputed":
        number, dispute = fixture.dispute
        lines = [line for each in fixture.proposals.values() if each.disputes for line in lines_of(detail, each)]
        claims.append(
            ScoreClaim(f"{detail.names[dispute.member]} says", dispute.scores, reasons.get(number, ""), lines)
        )
    if fixture.ruling:
        claims.append(ScoreClaim("Last ruling", fixture.scores, reasons.get(fixture.ruling[0], "")))
    # A battle that cannot be computed may not be readable either, and it must still be possible to rule on it.
    if detail.battle is None or stalled_streams().filter(battle=detail.battle).exists():
        return Evidence(claims, [], [])
    return Evidence(claims, _telling_entries(detail.battle), reckoning_of(detail))


def _telling_entries(battle: Battle) -> list[tuple[int, str]]:
    return [
        (number, outcome.summary)
        for number, outcome in enumerate(counted_log(battle).outcomes, start=1)
        if any(isinstance(effect, Lost | Scored | ScoreTyped) for effect in outcome.effects)
    ]
