"""The dashboard's figures, as the pages and the API give them."""

from typing import Any
from uuid import UUID

from msgspec import UNSET, Struct, UnsetType, field

from rules_core.campaign.dashboard.agenda import Duty
from rules_core.campaign.dashboard.progress import SideTotal
from rules_core.campaign.fixtures.fixture import PLAYED, Status
from rules_core.campaign.fixtures.wording import versus
from rules_core.campaign.settings import Scoring, TieBreak
from rules_core.campaign.standings import Tally
from rules_core.names import listed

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
TIE_BREAKS: dict[TieBreak, str] = {
    "vp-difference": "VP difference",
    "vp-scored": "VP scored",
    "head-to-head": "head to head",
    "schedule": "strength of schedule",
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
    finished: bool = False
    challenges: bool = True
    scoring: Scoring = field(default_factory=Scoring)
    sides: list[SideTotal] = []
    away: list[int] = []  # The members who are away this round.
    paired_though_away: int = 0  # The pairings that an organiser must mend for that.
    disputes: int = 0
    flags: int = 0  # Honours and armouries that a correction has left in need of a ruling.
    map: Any = None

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


class Dashboard(Struct, kw_only=True):
    """`next_battle`, `duties` and `playing` are those of the member who asks."""

    summary: CampaignFigures
    standings: list[TableRow]
    pairings: list[PairingRow]  # The latest of this round's, and of those still open from earlier rounds.
    recent: list[PairingRow]
    next_battle: PairingRow | None
    duties: list[Duty]
    playing: bool

    @property
    def away_from_next_battle(self) -> str:
        """As in “Bo is away”. Empty unless that stands in its way."""
        game = self.next_battle
        if game is None or game.status != "unplayed" or game.round != self.summary.round:
            return ""
        absent = set(self.summary.away).intersection(member for team in game.members for member in team)
        names = [row.player for row in self.standings if row.member in absent and self.summary.paired_though_away]
        return f"{listed(names, 'and')} {'is' if len(names) == 1 else 'are'} away" if names else ""

    @property
    def leaders(self) -> list[TableRow]:
        begun = any(row.played or row.points for row in self.standings)
        return [row for row in self.standings if row.rank == 1] if begun else []
