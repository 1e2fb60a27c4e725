"""Checks the list that a member entered against the campaign's floor and limit, and the game's rules."""

from typing import Any, Literal, NamedTuple, TypeAlias

from rules_core.campaign.rounds.lineups import faults_of
from rules_core.campaign.season import Season
from rules_core.forces import ForceReport
from rules_core.refusal import Refusal
from rules_core.ruleset import ForceRules

Verdict: TypeAlias = Literal["missing", "faulty", "good"]


class CheckedList(NamedTuple):
    report: ForceReport | None  # None if it is missing, or the campaign has since taken cards that cannot read it.
    faults: tuple[str, ...]

    @property
    def verdict(self) -> Verdict:
        return "faulty" if self.faults else "good" if self.report else "missing"


def takes_lists(season: Season) -> bool:
    """Whether a force is a list that marches whole, and not a pool from which players tick up to the limit."""
    return bool(season.settings.floor or season.settings.sealed_lists or season.lists.lock)


def checked_list(season: Season, rules: ForceRules[Any], member: int) -> CheckedList:
    """The log's copy holds no stratagems, so no fault gives one away."""
    if (force := season.members[member].force) is None:
        return CheckedList(None, ())
    try:
        report = rules.check(force)
    except Refusal as refusal:
        return CheckedList(None, (refusal.message,))
    if not takes_lists(season):
        return CheckedList(report, tuple(fault.message for fault in report.faults))
    return CheckedList(report, faults_of(rules, force, season.limit_for(member, None), floor=season.settings.floor))
