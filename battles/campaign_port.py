"""What battles ask of the campaign that they are fought in.

The `campaign` app imports this one, so it cannot be imported here. It hands over its answers as the site starts.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias
from uuid import UUID

from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import ImproperlyConfigured
from django.db.models import QuerySet

from battles.log_cache import History
from battles.models import Battle
from battles.sight import Sights
from eventlog.news import Position
from rules_core.consequences import Consequences
from rules_core.documents import Json
from rules_core.engine.log import Log
from rules_core.engine.result import Result
from rules_core.ruleset import Ruleset

Role: TypeAlias = Literal["player", "organiser", "viewer"]


@dataclass(frozen=True, kw_only=True)
class Admission:
    """A battle that may start."""

    ruleset: Ruleset[Any]  # Over the cards that it is played with.
    start: Json
    players: Mapping[str, User | None]  # By side.
    campaign_id: UUID | None = None
    labels: Mapping[str, str] = field(default_factory=dict)  # By side: its players, as their campaign knows them.
    titans: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # By side, as in `Seat.titans`.
    opened: Callable[[Battle], None] | None = None  # Called in the transaction that opens it.


@dataclass(frozen=True, kw_only=True)
class CampaignLinks:
    """The campaign's name, and its pages about one battle."""

    name: str
    campaign: str
    fixture: str
    report: str
    after_battle: str
    offer: str | None  # "offered" or "declined", for the battle of a challenge that has not been accepted.


@dataclass(frozen=True, kw_only=True)
class Footing:
    """How a battle's result stands in its campaign, for one user."""

    counts_upto: int | None = None  # The last entry that counts, while the log has later ones that do not.
    proposes: bool = False  # Their change to the result would wait for the other team.
    overrules: bool = False  # Their change would alter, as an organiser, a result that others gave or agreed.


class Command(NamedTuple):
    """One ally's part of a side."""

    side: str
    name: str  # The player's.
    units: tuple[str, ...]
    own: bool  # It is the reader's.


class CampaignPort(Protocol):
    def admit(self, campaign_id: str, *, creator: User, start: Json, players: Mapping[str, User | None]) -> Admission:
        """`campaign_id` is as it was typed, and `players` has None for a side that names nobody.

        Raises `Refusal`, `PermissionDenied` or `Http404` if the battle has no place in that campaign.
        """

    def role(self, battle: Battle, user: User | AnonymousUser) -> Role | None:
        """Players and organisers may log and correct a campaign's battle; viewers may watch it."""

    def game(self, battle: Battle) -> Ruleset[Any]:
        """Over the cards that the campaign plays with."""

    def stream_of(self, battle: Battle) -> int:
        """The id of the campaign's own log."""

    def sights(self, battle: Battle, user: User | AnonymousUser) -> Sights:
        """The sides for which this user fights, alone or as an ally, and what they may read of each one's secrets."""

    def commands(self, battle: Battle, user: User | AnonymousUser) -> Sequence[Command]:
        """One for each player, or none if each side has only one."""

    def fought_by(self, user: User) -> QuerySet[Any]:
        """The ids of the battles in which this user fights. A seat names only a side's first player."""

    def links(self, battle: Battle) -> CampaignLinks:
        """Makes one query at most once the game is accepted, since the battle page is drawn at every tap."""

    def round_clock(self, battle: Battle) -> str:
        """As HTML for the battle page, or empty if this game has none. Too slow to ask at every tap."""

    def clock_news(self, battle: Battle) -> tuple[str, dict[int, Position]]:
        """A word that changes with the round clock, and the log that a stream must follow to hear of that."""

    def posts_about(self, battle: Battle, user: User | AnonymousUser) -> str:
        """What members wrote of the battle and this user may read, as HTML for its report."""

    def consequences(self, battle: Battle, log: Log[Any]) -> Consequences:
        """What would change in the campaign, were this the battle's log."""

    def footing(self, battle: Battle, user: User | AnonymousUser) -> Footing:
        """Too slow to ask at every tap: see `selectors.may_have_counted`."""

    def strikes_before(self, battle: Battle, user: User, log: Log[Any], entries: Sequence[Json]) -> list[Json]:
        """Corrections to log ahead of these entries, so that nobody else's proposal comes to count with them."""

    def with_campaign_cards(self, battle: Battle, entry: Json) -> Json:
        """A `set-mission` entry in which each name stands for the campaign's card."""

    def check_mission_change(self, battle: Battle, user: User | AnonymousUser, log: Log[Any], after: Log[Any]) -> None:
        """Refuses entries that put a mission in force which this user may not choose."""

    def prepare_to_count(self, battle: Battle) -> None:
        """Does the slow part of `count` beforehand, while no tap is waiting for the write lock."""

    def count(self, battle: Battle, history: History, result: Result) -> None:
        """Called just before a result is saved, if it or the one before is of an ended battle. It may repeat."""


_port: CampaignPort | None = None


def connect_campaigns(port: CampaignPort) -> None:
    global _port
    _port = port


def campaign_port() -> CampaignPort:
    if _port is None:
        raise ImproperlyConfigured(
            "No app runs campaigns. One must call `battles.campaign_port.connect_campaigns` as it starts."
        )
    return _port
