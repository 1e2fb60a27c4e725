"""One pairing, from being made to being agreed. Its two teams are 0 and 1; a team is one member or two."""

from functools import cached_property
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules_core.campaign.events import Amount, Event, MemberEvent, OrganiserEvent, Round
from rules_core.campaign.results.events import Amended, Proposed
from rules_core.engine.result import Result, UnitResult

Team: TypeAlias = Annotated[tuple[int, ...], Meta(max_length=2)]
Teams: TypeAlias = tuple[Team, Team]
Scores: TypeAlias = tuple[Amount, Amount]
Offer: TypeAlias = Literal["offered", "declined"]
Status: TypeAlias = Literal[
    "unplayed", "postponed", "unreported", "provisional", "disputed", "confirmed", "forfeit", "bye", "void", Offer
]
UNACCEPTED: tuple[Status, ...] = ("offered", "declined")
NO_GAME: tuple[Status, ...] = (*UNACCEPTED, "void")  # Its players are as free as if it had never been made.
UNBEGUN: tuple[Status, ...] = ("unplayed", "postponed")
OPEN: tuple[Status, ...] = (*UNBEGUN, "unreported")
PLAYED: tuple[Status, ...] = ("provisional", "disputed", "confirmed")
BOTH = frozenset((0, 1))
CountedChange: TypeAlias = Literal["report", "same", "shares", "adds", "final"]


class Paired(OrganiserEvent, frozen=True, tag="paired"):
    """Makes a fixture, whose id is this event's number. With an empty second team it is a bye."""

    round: Round
    teams: Teams
    extra: bool = False  # A challenge or a sheet's row, which may come on top of a player's pairing for the round.
    why: Annotated[str, Meta(max_length=200)] = ""  # The pairing rule's own words, as for a rematch.
    date: Annotated[str, Meta(pattern=r"^(\d{4}-\d\d-\d\d)?$")] = ""
    unreported: bool = False  # A sheet says that it was fought, but not how it ended.
    challenger: int | None = None  # The member who offers it. It then counts only once the other team accepts.


class Postponed(MemberEvent, frozen=True, tag="postponed"):
    fixture: int


class Marched(MemberEvent, frozen=True, tag="marched"):
    """The units that the member means to field, or that `player` will unless they choose for themselves."""

    fixture: int
    units: Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(min_length=1, max_length=500)]
    player: int | None = None


class Engaged(Event, frozen=True, tag="engaged"):
    """The fixture is fought as this battle."""

    fixture: int
    battle: str
    sides: tuple[str, str]  # The battle's id for each team.
    owners: dict[str, tuple[int, str]] = {}  # Member and own id, for a unit of a partner or one renamed to be unique.
    on_loan: tuple[str, ...] = ()  # Wrecks fielded without their owner's word. They cost and earn them nothing.
    faults: dict[int, tuple[str, ...]] = {}  # By member, the rules that their force broke as it took the field.


class Counted(Event, frozen=True, tag="counted"):
    """The battle's log counts as far as entry `upto`, which `member` logged.

    The first of these fixes the battle's place in the campaign. Order matters to crews, so a correction keeps it.
    A `report` is the member's own, for the other team to confirm, and a `final` change needs nobody's word.
    `results.likeness` explains the other three.
    """

    battle: str
    upto: int
    member: int | None = None
    change: CountedChange = "report"
    reopened: bool = False  # The log has no end, and so no result.


class Reported(MemberEvent, frozen=True, tag="reported"):
    """Bare scores, for a fixture with no battle log. Scores that the other team has given are confirmed or disputed."""

    fixture: int
    scores: Scores


class Remarked(MemberEvent, frozen=True, tag="remarked"):
    """How the game stopped. A team that conceded loses, whatever the score."""

    fixture: int
    conceded: Literal[0, 1] | None = None
    unfinished: bool = False
    revises: bool = False  # The site sets this. Without it, as in release 1.0.0, the result's version stays.


class Confirmed(MemberEvent, frozen=True, tag="confirmed"):
    fixture: int
    version: int  # The `Fixture.version` that they saw.


class Disputed(MemberEvent, frozen=True, tag="disputed"):
    fixture: int
    version: int
    scores: Scores | None = None  # What they say it was.


class Unopposed(Event, frozen=True, tag="unopposed"):
    """The round closed with nobody against this result."""

    fixture: int
    version: int


class Ruled(OrganiserEvent, frozen=True, tag="ruled"):
    """`stands` accepts `version`; `scores` sets them; `forfeit` and `bye` go to the team `winner`.

    Any ruling that names a `version` is refused if the result has changed since.
    """

    fixture: int
    verdict: Literal["stands", "scores", "forfeit", "bye", "void"]
    version: int = 0
    scores: Scores | None = None
    winner: Literal[0, 1] | None = None
    drawn: bool = False  # With `scores`: a draw, however they differ.
    player: int | None = None  # The site names the organiser here, if they play in this game.
    revises: bool = False  # As for `Remarked`.


class Counting(Struct, frozen=True, kw_only=True, gc=False):
    """All that crews, armouries and territories may know of a fixture. While it stays the same, so do they."""

    id: int
    round: int
    place: int | None
    battle: str | None
    teams: Teams
    played: bool
    bye: bool
    winner: int | None
    units: list[tuple[int, str, UnitResult]]


class Fixture(Struct, dict=True):
    """It keeps its `scores`, `status` and `winner` once they are asked for, so change only a fresh `copy`."""

    id: int
    paired: Paired
    sides: tuple[str, ...]  # Each team's side in the campaign when it fought.
    place: int | None = None  # The number of the event at which it counts.
    postponed: bool = False
    marching: dict[int, tuple[str, ...]] = {}  # By member, of those who have chosen.
    pencilled: frozenset[int] = frozenset()  # Those for whom another player chose.
    offer: Offer | None = None  # Of a challenge that has not been accepted.
    engaged: Engaged | None = None
    result: Result | None = None  # Only of a battle that has ended and been counted.
    report: tuple[int, Reported] | None = None  # With its number, as the next three.
    dispute: tuple[int, Disputed] | None = None
    ruling: tuple[int, Ruled] | None = None
    remark: tuple[int, Remarked] | None = None
    reporter: int | None = None  # The team whose report it is.
    agreed: frozenset[int] = frozenset()  # The teams that accept the result as it stands.
    revision: int = 0  # Grows with each change that is neither to the log nor to the reported scores.
    proposals: dict[int, Proposed] = {}  # By number. A team has one at most.
    refused: tuple[int, int] | None = None  # Who refused the latest proposal, and whose it was.
    counts_upto: int | None = None  # The last entry that counts, while the log has later ones that do not.
    decided_by: int | None = None  # An organiser who decided their own game, until the opponent has seen that.

    def copy(self) -> "Fixture":
        return replace(self, marching=dict(self.marching), proposals=dict(self.proposals))

    def counting(self) -> Counting:
        return Counting(
            id=self.id,
            round=self.round,
            place=self.place,
            battle=self.battle,
            teams=self.teams,
            played=self.status in PLAYED,
            bye=self.status == "bye",
            winner=self.winner,
            units=self.units(),
        )

    @property
    def round(self) -> int:
        return self.paired.round

    @property
    def teams(self) -> Teams:
        return self.paired.teams

    @property
    def members(self) -> tuple[int, ...]:
        return self.teams[0] + self.teams[1]

    @property
    def challenged(self) -> tuple[int, ...]:
        """The team to which it was offered. Empty if an organiser made it."""
        challengers = self.team_of(self.paired.challenger)
        return () if challengers is None else self.teams[1 - challengers]

    @property
    def begun(self) -> bool:
        """It has a battle, a result or a ruling, or can have none."""
        return bool(self.engaged or self.report) if self.status == "offered" else self.status not in UNBEGUN

    @property
    def faults(self) -> dict[int, tuple[str, ...]]:
        return self.engaged.faults if self.engaged else {}

    @property
    def battle(self) -> str | None:
        return self.engaged.battle if self.engaged else None

    @property
    def verdict(self) -> str | None:
        return self.ruling[1].verdict if self.ruling else None

    @property
    def overruled(self) -> bool:
        """A ruling has taken the place of whatever the players gave."""
        return self.verdict not in (None, "stands")

    @property
    def ruled(self) -> bool:
        return self.overruled or (self.ruling is not None and self.claimed is not None)

    @property
    def settled(self) -> bool:
        """Both teams have agreed it, or an organiser has. It stays so if a team then disputes it."""
        return self.ruled or not self.teams[1] or (self.claimed is not None and self.agreed == BOTH)

    @property
    def conceded(self) -> int | None:
        return self.remark[1].conceded if self.remark else None

    @property
    def unfinished(self) -> bool:
        return self.remark is not None and self.remark[1].unfinished

    @property
    def terms(self) -> Amended:
        """All of the result that is not in a battle's log, as the amendment that would change nothing."""
        scores = None if self.engaged else self.scores if self.overruled else self.claimed
        conceded = self.remark[1].conceded if self.remark and not self.overruled else None
        return Amended(self.id, scores, conceded, self.unfinished)

    @property
    def version(self) -> int:
        """Changes with the log's last counted entry, the scores, a concession, a fate or a ruling."""
        if self.engaged:
            return (self.result.upto if self.result else 0) + self.revision
        return (self.report[0] if self.report else 0) + self.revision

    @property
    def log_proposal(self) -> Proposed | None:
        """The one that changes the battle's log. There are never two."""
        return next((proposal for proposal in self.proposals.values() if proposal.log), None)

    def proposal_of(self, team: int | None) -> tuple[int, Proposed] | None:
        return next((each for each in self.proposals.items() if self.team_of(each[1].member) == team), None)

    @property
    def claimed(self) -> tuple[int, int] | None:
        """The scores as the players gave them."""
        if self.engaged:
            first, second = self.engaged.sides
            return (self.result.score[first], self.result.score[second]) if self.result else None
        return self.report[1].scores if self.report else None

    @cached_property
    def scores(self) -> tuple[int, int] | None:
        """The scores that count."""
        if self.ruling and self.verdict != "stands":
            return self.ruling[1].scores
        return None if self.offer else self.claimed

    @cached_property
    def status(self) -> Status:
        if self.ruling and (verdict := self.ruling[1].verdict) != "stands":
            return "confirmed" if verdict == "scores" else verdict
        if not self.teams[1]:
            return "bye"
        if self.offer:
            return self.offer
        if self.scores is None:
            untold: Status = "unreported" if self.paired.unreported else "unplayed"
            return "unreported" if self.engaged else "postponed" if self.postponed else untold
        if self.dispute:
            return "disputed"
        return "provisional" if self.yet_to_agree() else "confirmed"

    @cached_property
    def winner(self) -> int | None:
        """The team that won or had the walkover. None is a draw only if the status is one of `PLAYED`."""
        if self.ruling and self.verdict in ("forfeit", "bye"):
            return self.ruling[1].winner
        if self.status == "bye":
            return 0
        if (scores := self.scores) is None or (self.ruling and self.verdict == "scores" and self.ruling[1].drawn):
            return None
        if self.verdict != "scores":
            if self.conceded is not None:
                return 1 - self.conceded
            if self.engaged and self.result:  # Not every game is won on victory points.
                return self.engaged.sides.index(self.result.winner) if self.result.winner else None
        return None if scores[0] == scores[1] else scores.index(max(scores))

    def team_of(self, member: int | None) -> int | None:
        first, second = self.paired.teams
        return 0 if member in first else 1 if member in second else None

    def yet_to_agree(self) -> list[int]:
        return sorted(BOTH - self.agreed)

    def units(self) -> list[tuple[int, str, UnitResult]]:
        """Those of `fielded` that fought. None did in a void game."""
        return self.fielded() if self.status in PLAYED else []

    def fielded(self) -> list[tuple[int, str, UnitResult]]:
        """Each unit of its battle, after its member and its id in their force."""
        if not (self.engaged and self.result):
            return []
        captains = {side: team[0] for side, team in zip(self.engaged.sides, self.teams, strict=True)}
        owners, own = self.engaged.owners, (unit for unit in self.result.units if unit.id not in self.engaged.on_loan)
        return [(*owners.get(unit.id, (captains[unit.side], unit.id)), unit) for unit in own]
