"""What importing a spreadsheet would add to a season. The preview and the import run the same plan."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from campaign.spreadsheets.grids import CellGrid, read_short_grids
from campaign.spreadsheets.questions import BadRow
from campaign.spreadsheets.results.columns import count_games
from campaign.spreadsheets.results.games import Spreadsheet
from campaign.spreadsheets.results.outcomes import ahead
from campaign.spreadsheets.results.tables import GameRow, players_of
from rules_core.campaign.events import Event, RoundOpened
from rules_core.campaign.fixtures.events import Dated, Paired, Postponed
from rules_core.campaign.fixtures.fixture import OPEN, PLAYED, Fixture
from rules_core.campaign.fixtures.result_events import Amended, Disputed, Reported, Ruled
from rules_core.campaign.fixtures.wording import title_of
from rules_core.campaign.members.events import Joined, Returned
from rules_core.campaign.members.players import check_room
from rules_core.campaign.season import Season
from rules_core.refusal import Refusal

MOST_GAMES = 2000
MOST_NEW_PLAYERS = 200


@dataclass
class Plan:
    names: dict[int, str]  # Of every member, new ones too.
    newcomers: list[str]
    rounds: list[Event]  # The openings of those that the campaign has not reached.
    events: list[Event] = field(default_factory=list)
    added: int = 0
    known: int = 0

    def opening(self) -> list[Event]:
        first = len(self.names) - len(self.newcomers) + 1
        return [*(Joined(number) for number in range(first, len(self.names) + 1)), *self.rounds]


def grids_to_import(data: bytes, encoding: str = "") -> list[CellGrid]:
    """Refuses a sheet with too many games without reading the rest of them, unless another tab may be the one meant."""
    grids = read_short_grids(data, enough=lambda grid: count_games(grid) > MOST_GAMES, encoding=encoding)
    counts = [count for grid in grids if (count := count_games(grid))]
    if max(counts, default=0) <= MOST_GAMES:
        return grids
    if min(counts) > MOST_GAMES:
        raise _too_large()
    return read_short_grids(data, encoding=encoding)


def _too_large() -> Refusal:
    cause = f"One import takes up to {MOST_GAMES:,} games and {MOST_NEW_PLAYERS} new players."
    return Refusal("too_large", f"{cause} Check the columns, or split the sheet.")


def plan_import(spreadsheet: Spreadsheet, season: Season, names: Mapping[int, str]) -> Plan:
    """Adds its own questions and bad rows to the spreadsheet's."""
    players = dict.fromkeys(name for row in spreadsheet.rows for name in players_of(row.game))
    present = set(names.values())
    newcomers = [name for name in players if name not in present]
    if len(spreadsheet.rows) > MOST_GAMES or len(newcomers) > MOST_NEW_PLAYERS:
        raise _too_large()
    check_room(len(names), joining=len(newcomers))
    last = max((row.round or 1 for row in spreadsheet.rows), default=1)
    rounds: list[Event] = [RoundOpened(number) for number in range(season.schedule.round + 1, last + 1)]
    plan = Plan({**names, **dict(enumerate(newcomers, start=len(names) + 1))}, newcomers, rounds)
    _Planner(spreadsheet, season, plan).run()
    return plan


class _Planner:
    def __init__(self, spreadsheet: Spreadsheet, season: Season, plan: Plan) -> None:
        self.spreadsheet, self.season, self.plan = spreadsheet, season, plan
        self.numbers = {name: number for number, name in plan.names.items()}
        self.head = len(season.events) + len(plan.opening())
        # Each fixture answers for one row at most, so two like games in a spreadsheet stay two.
        self.unmatched: dict[frozenset[frozenset[int]], list[Fixture]] = defaultdict(list)
        for fixture in season.schedule.fixtures.values():
            if not fixture.offer:
                self.unmatched[frozenset(map(frozenset, fixture.teams))].append(fixture)

    def run(self) -> None:
        fresh = [row for row in self.spreadsheet.rows if not self._take(row, alike=True)]
        self.plan.known = len(self.spreadsheet.rows) - len(fresh)
        for row in fresh:
            self._add(row, self._take(row, alike=False))
        named = {self.numbers[name] for row in fresh for name in players_of(row.game)}
        fought = {member for fixture in self.season.schedule.fixtures.values() for member in fixture.members}
        # Undoing an import withdraws the names that it leaves with no games.
        idle = [number for number, player in self.season.members.items() if not player.active and number not in fought]
        self.plan.events += [Returned(number) for number in idle if number in named]

    def _teams(self, row: GameRow) -> tuple[tuple[int, ...], tuple[int, ...]]:
        home, away = (tuple(self.numbers[name] for name in team) for team in row.game.teams)
        return home, away

    def _take(self, row: GameRow, *, alike: bool) -> Fixture | None:
        """Takes a fixture with the row's players and round. With `alike`, it must have the row's result too."""
        fixtures = self.unmatched[frozenset(map(frozenset, self._teams(row)))]
        for index, fixture in enumerate(fixtures):
            other_day = row.date and fixture.paired.date and row.date not in (fixture.paired.date, fixture.date)
            if row.round not in (None, fixture.round) or (other_day and not row.round):
                continue
            if self._agrees(row, fixture) if alike else row.round or fixture.status in OPEN:
                return fixtures.pop(index)
        return None

    def _facing(self, row: GameRow, fixture: Fixture) -> tuple[tuple[int, int] | None, int | None]:
        """The row's scores and winner, in the order of the fixture's teams."""
        scores, winner = row.game.scores, row.game.winner
        if self._teams(row)[0][0] in fixture.teams[0]:
            return scores, winner
        return scores and (scores[1], scores[0]), None if winner is None else 1 - winner

    def _agrees(self, row: GameRow, fixture: Fixture) -> bool:
        alike = any(row.game.status in kinds and fixture.status in kinds for kinds in (OPEN, PLAYED, [fixture.status]))
        return alike and self._facing(row, fixture) == (fixture.scores, fixture.winner)

    def _add(self, row: GameRow, fixture: Fixture | None) -> None:
        game = row.game
        if fixture and game.status in OPEN:  # The campaign knows more than the spreadsheet.
            self.plan.known += 1
            return
        awarded = game.scores is not None and game.winner not in (None, ahead(game.scores))
        if awarded and fixture and fixture.status not in ("unplayed", "postponed"):
            cause = "Its outcome does not follow from its scores. Enter it on the pairing’s page."
            self.spreadsheet.doubts.bad_rows.append(BadRow(row.number, cause))
            return
        if fixture and fixture.status not in OPEN:
            choice = self._settle(row, fixture)
            if choice not in ("sheet", "both"):
                self.plan.known += choice == "campaign"
                return
            fixture = fixture if choice == "sheet" else None
        self.plan.added += 1
        fresh = fixture is None
        if fixture is None:
            paired = Paired(
                row.round or self.season.schedule.round,
                self._teams(row),
                extra=True,
                date=row.date,
                unreported=game.status == "unreported",
                experience_alone=tuple(self.numbers[name] for name in players_of(game) if name in game.unscored),
            )
            self.plan.events.append(paired)
            fixture = Fixture(self.head + len(self.plan.events), paired, ())
        self.plan.events += list(self._outcome(row, fixture, by_report=awarded or fresh))
        if game.scores and row.date not in ("", fixture.date):
            self.plan.events.append(Dated(fixture.teams[0][0], fixture.id, row.date))

    def _settle(self, row: GameRow, fixture: Fixture) -> str | None:
        held = "–".join(map(str, fixture.scores)) if fixture.scores else fixture.status
        who = title_of(fixture, self.plan.names)
        text = f"Row {row.number} differs from the campaign, which has {who} in round {fixture.round} as {held}."
        options = {"campaign": "Keep the campaign’s result", "sheet": "Use the sheet’s", "both": "They are two games"}
        doubts = self.spreadsheet.doubts
        if not fixture.teams[1] and row.game.status == "bye":  # No ruling can restore a bye that was made void.
            del options["sheet"]
        elif answer := doubts.ask_for_all("differs", "These differ from the campaign.", options, row=row.number):
            return answer
        return doubts.ask(f"differs-{row.number}", text, options)

    def _outcome(self, row: GameRow, fixture: Fixture, *, by_report: bool) -> Iterator[Event]:
        status, (scores, winner) = row.game.status, self._facing(row, fixture)
        reporter = fixture.teams[0][0]
        if status == "postponed":
            yield Postponed(reporter, fixture.id)
        elif status == "void":
            yield Ruled(fixture.id, "void")
        elif status in ("forfeit", "bye") and fixture.teams[1]:
            yield Ruled(fixture.id, "bye" if status == "bye" else "forfeit", winner=1 if winner else 0)
        elif scores and winner is None and ahead(scores) is not None:
            yield Ruled(fixture.id, "scores", scores=scores, drawn=True)
        elif scores and by_report and winner != ahead(scores):
            yield Amended(fixture.id, scores, conceded=0 if winner else 1)
        elif scores and by_report and status != "confirmed":
            version = self.head + len(self.plan.events) + 1
            yield Reported(reporter, fixture.id, scores)
            if status == "disputed":
                yield Disputed(fixture.teams[1][0], fixture.id, version)
        elif scores:
            yield Ruled(fixture.id, "scores", scores=scores)
