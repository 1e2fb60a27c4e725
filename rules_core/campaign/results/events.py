"""Changes to a result that has been given, and the proposals in which they wait for the other team."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct

from rules_core.campaign.armoury.events import DamageNoted
from rules_core.campaign.crews.events import FateGiven
from rules_core.campaign.events import Amount, Event, MemberEvent, OrganiserEvent


class Amended(OrganiserEvent, frozen=True, tag="amended"):
    """Says for good how a game stopped, in place of any ruling, and gives its `scores` if it has no battle log."""

    fixture: int
    scores: tuple[Amount, Amount] | None = None
    conceded: Literal[0, 1] | None = None
    unfinished: bool = False
    player: int | None = None  # The site names the organiser here, if they play in this game.


Change: TypeAlias = Amended | FateGiven | DamageNoted


class LogChange(Struct, frozen=True, omit_defaults=True):
    """The entries of a battle's log that follow entry `after`, as far as `upto`."""

    battle: str
    after: int
    upto: int
    reopened: bool = False  # They take back the battle's end.


class Proposed(Event, frozen=True, tag="proposed"):
    """All that one team wants changed. It replaces that team's earlier proposal, and counts only once accepted."""

    member: int
    fixture: int
    log: LogChange | None = None
    changes: tuple[Change, ...] = ()
    scores: tuple[int, int] | None = None  # As the team has them.
    disputes: bool = False  # It contradicts a provisional report, so an organiser is asked to rule.
    joint: bool = False  # Both teams had a hand in the log's change, so each must accept it.

    @property
    def amendment(self) -> Amended | None:
        return next((change for change in self.changes if isinstance(change, Amended)), None)


class ProposalAnswer(MemberEvent, frozen=True):
    fixture: int
    proposal: int  # The number of the `Proposed` event.


class ProposalAccepted(ProposalAnswer, frozen=True, tag="proposal-accepted"):
    """By the other team or an organiser. The changes follow it in the log, as ordinary events."""


class ProposalRefused(ProposalAnswer, frozen=True, tag="proposal-refused"):
    """By the other team or an organiser."""


class ProposalWithdrawn(ProposalAnswer, frozen=True, tag="proposal-withdrawn"):
    """By the team that made it."""


class OwnGameChanged(Event, frozen=True, tag="own-game-changed"):
    """The member plays in this game, and has just changed its result as an organiser."""

    member: int
    fixture: int


class DecisionSeen(MemberEvent, frozen=True, tag="decision-seen"):
    """The member has seen what their opponent decided as an organiser. That is not to agree with it."""

    fixture: int


def without(changes: Iterable[Change], newer: Change) -> tuple[Change, ...]:
    """Those that are about something else than the newer one."""
    return tuple(change for change in changes if _subject(change) != _subject(newer))


def _subject(change: Change) -> tuple[object, ...]:
    return type(change), getattr(change, "member", None), getattr(change, "unit", None)
