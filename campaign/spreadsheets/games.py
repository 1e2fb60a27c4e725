"""Reads a spreadsheet of results into games, with the questions and bad rows met on the way."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from campaign.spreadsheets import cells
from campaign.spreadsheets.columns import GamesTable, find_table
from campaign.spreadsheets.grids import CellGrid, GridRow, read_short_grids
from campaign.spreadsheets.odd_names import DRAWS, means_bye, unescaped
from campaign.spreadsheets.questions import BadCell, BadRow, OpenQuestions
from campaign.spreadsheets.spellings import players_behind
from rules_core.campaign.fixtures.fixture import OPEN, PLAYED, Status
from rules_core.campaign.standings import LeagueGame
from rules_core.names import name_key
from sitekit.lanes import with_progress
from sitekit.names import folded

NAME_LENGTH = 80
AWARDED = "awarded"  # Fought, but not decided by the scores, as when a player concedes.
_STATUS_WORDS = {
    **{status: status for status in (*OPEN, *PLAYED, "forfeit", "bye", "void", AWARDED)},
    **dict.fromkeys(("conceded", "concession"), AWARDED),
    **dict.fromkeys(("walkover", "wo", "noshow", "forfeited"), "forfeit"),
    **dict.fromkeys(("cancelled", "canceled", "voided"), "void"),
    **dict.fromkeys(("notplayed", "scheduled"), "unplayed"),
}


class GameRow(Struct, frozen=True):
    number: int
    round: int | None
    date: str
    game: LeagueGame[str]


@dataclass
class Spreadsheet:
    table: GamesTable
    rows: list[GameRow]
    doubts: OpenQuestions


def read_spreadsheet(data: bytes, answers: Mapping[str, str], known: Collection[str] = ()) -> Spreadsheet:
    return games_in(read_short_grids(data), answers, known)


def games_in(grids: Sequence[CellGrid], answers: Mapping[str, str], known: Collection[str]) -> Spreadsheet:
    """It has no rows until its table's columns are complete. `known` are the names already in use."""
    doubts = OpenQuestions(answers)
    table = find_table(grids, doubts)
    if not table.complete:
        return Spreadsheet(table, [], doubts)
    reader, rows = _GameReader(table, doubts), []
    for line in with_progress(table.lines, "Reading games"):
        try:
            if row := reader.row(line):
                rows.append(row)
        except BadCell as bad:
            doubts.bad_rows.append(BadRow(line.number, str(bad)))
    players = players_behind([(row.number, row.round, players_of(row.game)) for row in rows], known, doubts)
    return Spreadsheet(table, [_renamed(row, players) for row in rows], doubts)


def players_of(game: LeagueGame[str]) -> tuple[str, ...]:
    return game.teams[0] + game.teams[1]


def ahead(scores: tuple[int, int]) -> int | None:
    return None if scores[0] == scores[1] else scores.index(max(scores))


def _renamed(row: GameRow, players: Mapping[str, str]) -> GameRow:
    teams = tuple(tuple(players[name] for name in team) for team in row.game.teams)
    return replace(row, game=replace(row.game, teams=teams))


class _GameReader:
    def __init__(self, table: GamesTable, doubts: OpenQuestions) -> None:
        self.table, self.doubts = table, doubts
        self.round: int | None = None
        self.last_label = ""  # Of a round that has a name, such as “Final”.
        # One date that can be read only one way, such as 28/09, settles the order for all.
        readings = (cells.dates_in(table.cell(line, "date")) for line in table.lines)
        self.orders = {order for found in readings if len(found) == 1 for order in found} - {"sure"}

    def row(self, line: GridRow) -> GameRow | None:
        """None for a row that holds no game, or that waits on a question."""
        named = [self.table.cell(line, role) for role in ("player1", "player2")]
        if self._is_aside(line, named):
            return None
        game = self._game(line)
        if typed := self._filled(line, "round"):  # A merged cell is filled only in its first row.
            self.round = self._round(line, typed)
        if game is None:
            return None
        teams = tuple(tuple(map(unescaped, team)) for team in game.teams)
        return GameRow(line.number, self.round, self._date(line), replace(game, teams=teams))

    def _is_aside(self, line: GridRow, named: list[str]) -> bool:
        """A subheading, a note, a row of totals or one not yet filled in."""
        first = next(cell for cell in line.cells if cell)
        if sum(map(bool, line.cells)) == 1 or (first.startswith("#") and not all(named)):
            if name_key(first).rstrip("0123456789") == "round" and first[-1].isdecimal():
                self.round = cells.read_round(first)
            # Unless the whole row landed in one cell, for want of the right separator.
            if sum(map(first.count, ",;|")) < 3 or first.startswith("#") or not any(map(str.isdigit, first)):
                return True
            raise BadCell("It is not split into columns. Use the same separator as in the headings.")
        if name_key(first) in ("total", "totals", "sum", "grandtotal", "average") and not all(named):
            return True
        typed = [*named, *(self._filled(line, role) for role in ("score1", "score2", "scores"))]
        return not "".join(typed).strip("-:=+ ")

    def _filled(self, line: GridRow, role: str) -> str:
        cell = self.table.cell(line, role)
        return "" if cell.casefold() in cells.BLANKS else cell

    def _game(self, line: GridRow) -> LeagueGame[str] | None:
        home, away = (self._team(line, team) for team in "12")
        words = (name_key(self.table.cell(line, role)) for role in ("status", "scores", "score1", "score2"))
        status = next((_STATUS_WORDS[word] for word in words if word in _STATUS_WORDS), None)
        byes = [len(team) == 1 and means_bye(team[0]) for team in (home, away)]
        if byes.count(True) == 1 or (status in ("bye", "void") and bool(home) != bool(away)):
            alone = away if byes[0] or not home else home
            if alone:
                return (
                    LeagueGame((alone, ()), None, None, "void")
                    if status == "void"
                    else LeagueGame((alone, ()), None, 0, "bye")
                )
        if not (home and away):
            raise BadCell("A player’s name is missing. Fill it in, or write “Bye” for a player with no opponent.")
        if len(set(map(folded, home + away))) < len(home + away):
            raise BadCell(f"The same player is named twice: {', '.join(home + away)}. Correct one of the names.")
        if status in (*OPEN, "void"):
            return LeagueGame((home, away), None, None, status)
        if status in ("forfeit", "bye"):
            winner = self._winner(line, home, away)
            if winner is None:
                raise BadCell(f"It does not say who had the {status}. Name them in a column headed “Winner”.")
            return LeagueGame((home, away), None, winner, cast(Status, status))
        if not any(self._filled(line, role) for role in ("score1", "score2", "scores")):
            if self._winner(line, home, away) is not None:
                raise BadCell("It has a winner but no scores. Add them, or give it the status “forfeit”.")
            return LeagueGame((home, away), None, None, "unplayed")
        if (scores := self._scores(line)) is None:
            return None
        winner = self._winner(line, home, away)
        if status == AWARDED:
            if winner is None and name_key(self.table.cell(line, "winner")) not in DRAWS:
                raise BadCell("It does not say who won. Name them, or write “Draw”, in a column headed “Winner”.")
            return LeagueGame((home, away), scores, winner)
        if winner not in (None, ahead(scores)):
            raise BadCell(f"The winner does not have the higher score. Correct it, or give it the status “{AWARDED}”.")
        return LeagueGame((home, away), scores, ahead(scores), cast(Status, status or "confirmed"))

    def _team(self, line: GridRow, team: str) -> tuple[str, ...]:
        names = (self.table.cell(line, "player" + team), self._filled(line, "partner" + team))
        if max(len(unescaped(name)) for name in names) > NAME_LENGTH:
            raise BadCell(f"A name is over {NAME_LENGTH} characters. Shorten it, or close its quotation mark.")
        return tuple(name for name in names if name.strip("-–—"))

    def _winner(self, line: GridRow, *teams: tuple[str, ...]) -> int | None:
        typed = folded(self.table.cell(line, "winner"))
        return next((index for index, team in enumerate(teams) if typed in map(folded, team)), None)

    def _scores(self, line: GridRow) -> tuple[int, int] | None:
        first, second, both = (self._filled(line, role) for role in ("score1", "score2", "scores"))
        if first and second:
            return cells.read_number(first, "Score 1"), cells.read_number(second, "Score 2")
        typed = both or first or second
        if pair := cells.read_pair(typed):
            return pair
        if not both:
            raise BadCell("It has only one score. Add the other, or clear both if the game is unplayed.")
        options = {f"{a}-{b}": f"{a}–{b}" for a, b in cells.scores_behind(typed)}
        if not options:
            raise BadCell(f"The score is “{typed[:40]}”. Write both players’ scores, as in 12-7.")
        text = f"Row {line.number}: the spreadsheet turned the score into the date “{typed}”. What was it?"
        return cells.read_pair(self.doubts.ask(f"score-{line.number}", text, options) or "")

    def _round(self, line: GridRow, typed: str) -> int | None:
        try:
            return cells.read_round(typed)
        except BadCell as bad:
            options = {"next": "The round after the row above", "same": "The same round as the row above"}
            answer = self.doubts.ask(f"round-{typed[:40]}", f"Row {line.number}: {bad}", options, weighty=False)
            repeated, self.last_label = typed == self.last_label, typed
            return min(999, (self.round or 0) + 1) if answer == "next" and not repeated else self.round

    def _date(self, line: GridRow) -> str:
        typed = self._filled(line, "date")
        found = cells.dates_in(typed)
        if len(set(found.values())) > 1:
            options = {order: f"{day.day} {day:%B %Y}" for order, day in found.items()}
            text = f"Row {line.number}: which day is “{typed}”? The other dates will be read in the same way."
            order = (
                min(self.orders) if len(self.orders) == 1 else self.doubts.ask("dates", text, options, weighty=False)
            )
            return found[order].isoformat() if order else ""
        if typed and not found:
            text = f"Row {line.number}: “{typed[:40]}” cannot be read as a date. Write it as 2026-09-14, or go without."
            self.doubts.ask("bad-dates", text, {"omit": "Leave such dates out"}, weighty=False)
        return next((day.isoformat() for day in found.values()), "")
