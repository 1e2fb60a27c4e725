"""The dashboard's figures, as the pages and the API give them."""

import datetime
from typing import Any
from uuid import UUID

from msgspec import UNSET, Struct, UnsetType, field

from rules_core.campaign.dashboard.agenda import Duty, RoundStage
from rules_core.campaign.dashboard.highlights import LeadingTitan, Recruit, Tale
from rules_core.campaign.dashboard.progress import SideTotal
from rules_core.campaign.event_day import Timetable
from rules_core.campaign.fixtures.fixture import PLAYED, Status
from rules_core.campaign.fixtures.wording import versus
from rules_core.campaign.prizes.voting import VotingInBrief
from rules_core.campaign.settings import TIE_BREAKS, Scoring
from rules_core.campaign.standings import Tally
from rules_core.campaign.war.outcomes import OpenChapter
from rules_core.campaign.war.sides import Banner
from rules_core.campaign.war.tide import Tide

STATUS_BADGES: dict[Status, tuple[str, str]] = {  # The word and its tone.
    "unplayed": ("Unplayed", "plain"),
    "postponed": ("Postponed", "plain"),
    "unreported": ("Unreported", "caution"),
    "provisional": ("Provisional", "caution"),
    "disputed": ("Disputed", "warning"),
    "confirmed": ("Confirmed", "good"),
    "forfeit": ("Forfeit", "plain"),
    "bye": ("Bye", "plain"),
    "void": ("Void", "plain"),
    "offered": ("Not yet accepted", "caution"),
    "declined": ("Called off", "plain"),
}


class MissionInBrief(Struct):
    name: str
    summary: str
    who_is_red: str  # Empty where it makes no difference.


class CampaignFigures(Struct, kw_only=True):
    round: int = 1
    rounds: int | None = None
    limit: int | None = None  # This round's, in points.
    mission: MissionInBrief | UnsetType = UNSET  # This round's, if an organiser has set one.
    date: datetime.date | None = None  # This round's.
    armoury: bool = False  # Whether damage is carried, or there are armoury points.
    finished: bool = False
    timed: bool = False  # Whether there is a round clock.
    challenges: bool = True
    scoring: Scoring = field(default_factory=Scoring)
    sides: list[SideTotal] = []
    at_war: bool = False
    ladder_hidden: bool = False  # If so, only organisers are given the standings.
    takes_lists: bool = False  # Whether lists have a floor, a lock or a seal.
    lists_sealed: bool = False  # If so, `titans` is empty, and no tale names a unit.
    tide: Tide | None = None  # The score between the sides, if there are any.
    ending: str = ""  # As in "won by the Loyalists", once it is over.
    chapter: OpenChapter | None = None
    stage: RoundStage = "under-way"
    players: int = 0
    muster: list[Recruit] = []
    away: list[int] = []  # The members who are away this round.
    paired_though_away: int = 0  # How many pairings.
    one_day: bool = False
    timetable: Timetable = field(default_factory=Timetable)
    yet_to_check_in: list[int] = []  # Members. Empty while check-in is off.
    stakes: dict[int, str] = {}  # By pairing, for those yet to be fought.
    tales: dict[int, Tale] = {}  # By pairing, for those fought last.
    titans: list[LeadingTitan] = []
    voting: VotingInBrief | None = None  # While it is open.
    has_awards: bool = False
    disputes: int = 0
    flags: int = 0  # Honours and armouries that a correction has left in need of a ruling.
    map: Any = None

    @property
    def banners(self) -> dict[str, Banner]:
        return {each.banner.side: each.banner for each in self.tide.sides} if self.tide else {}

    @property
    def tie_breaks(self) -> list[str]:
        return [TIE_BREAKS[each] for each in self.scoring.tie_breaks]


class TableRow(Tally, kw_only=True):
    rank: int
    member: int
    player: str
    side: str
    active: bool
    ranks: list[int | None]  # After round 1, 2...

    @property
    def notes(self) -> list[str]:
        """Whatever is in the standings besides games fought, and games yet to be."""
        counts = (
            (self.byes, "bye", "byes"),
            (self.forfeits_won, "won by forfeit", "won by forfeit"),
            (self.forfeits_lost, "forfeited", "forfeited"),
            (self.void, "void", "void"),
            (self.unreported, "unreported", "unreported"),
        )
        notes = [f"{count} {one if count == 1 else many}" for count, one, many in counts if count]
        if self.adjustment:
            notes.append(f"adjusted {self.adjustment:+}")
        return notes if self.active else ["withdrawn", *notes]


class PairingRow(Struct, kw_only=True):
    id: int
    round: int
    members: list[list[int]]
    teams: list[str]  # The second is empty in a bye.
    status: Status
    scores: tuple[int, int] | None
    winner: int | None
    battle: UUID | None
    why: str
    table: int | None = None
    date: str | None = None  # The day on which it was played.
    name: str
    limit: str  # The battle's own, in words. Empty if it has the round's.

    @property
    def title(self) -> str:
        return versus(self.teams, self.name)

    @property
    def badge(self) -> tuple[str, str]:
        return STATUS_BADGES[self.status]

    @property
    def outcome(self) -> str:
        """In words, since the higher score does not always win. Empty where the status says it all."""
        winner = None if self.winner is None else self.teams[self.winner]
        if self.status in PLAYED:
            return f"{winner} won" if winner else "Drawn"
        return f"Awarded to {winner}" if winner and self.teams[1] else ""

    @property
    def headline(self) -> str:
        """The result as news, with the winner first. `winning_score` goes after it."""
        if self.status not in PLAYED or not self.scores:
            return self.title
        first = self.winner or 0
        verb = "drew with" if self.winner is None else "beat"
        return f"{self.teams[first]} {verb} {self.teams[1 - first]}"

    @property
    def winning_score(self) -> str:
        first = self.winner or 0
        return f"{self.scores[first]}–{self.scores[1 - first]}" if self.status in PLAYED and self.scores else ""


class Dashboard(Struct, kw_only=True):
    """`next_battle`, `duties`, `playing`, `side` and `needs_force` are those of the member who asks."""

    summary: CampaignFigures
    standings: list[TableRow]
    pairings: list[PairingRow]  # The latest of this round's, and of those still open from earlier rounds.
    recent: list[PairingRow]
    next_battle: PairingRow | None
    duties: list[Duty]
    playing: bool
    side: str
    needs_force: bool
    away_from_next_battle: str  # As in “Bo is away”. Empty unless that stands in its way.

    @property
    def leaders(self) -> list[TableRow]:
        begun = any(row.played or row.points for row in self.standings)
        return [row for row in self.standings if row.rank == 1] if begun else []
