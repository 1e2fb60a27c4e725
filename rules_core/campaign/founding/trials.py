"""Who has a say in deleting a campaign. One in which only the organiser who asks has a say is a trial.

The whole log is read, undone events included, since an organiser can void any game and hand over any place.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules_core.campaign.events import Event
from rules_core.campaign.fixtures.events import Engaged, Paired
from rules_core.campaign.fixtures.result_events import Counted, Proposed, Reported, Ruled
from rules_core.campaign.founding.events import DeletionAgreed
from rules_core.campaign.members.events import HandedOver


class Say(NamedTuple):
    """Both hold accounts' ids."""

    played: set[int]  # They held a place that had played, or recorded a game.
    agreed: set[int]  # Since the last game was recorded.


def say_in(log: Sequence[tuple[int | None, Event]], holders: Mapping[int, int | None]) -> Say:
    """`log` has each event with the account that sent it, and `holders` each member's account today."""
    fought: set[int] = set()
    played: set[int | None] = set()
    answers: dict[int | None, bool] = {}
    for account, event in log:
        if isinstance(event, DeletionAgreed):
            answers[account] = event.agrees
        elif isinstance(event, HandedOver) and event.member in fought:
            played.add(event.taken_from)
        elif isinstance(event, Counted):
            answers.clear()
        elif isinstance(event, Engaged | Reported | Proposed | Ruled):
            paired = log[event.fixture - 1][1] if 0 < event.fixture <= len(log) else None
            if isinstance(paired, Paired):
                fought.update(*paired.teams)
            played.add(account)
            answers.clear()
    played.update(holders.get(member) for member in fought)
    return Say({each for each in played if each}, {each for each, agrees in answers.items() if each and agrees})
