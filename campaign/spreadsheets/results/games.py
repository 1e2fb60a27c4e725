"""Reads a spreadsheet of results into games, with the questions and bad rows met on the way."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from campaign.spreadsheets import cells
from campaign.spreadsheets.grids import CellGrid, GridRow, read_short_grids
from campaign.spreadsheets.questions import BadCell, BadRow, OpenQuestions
from campaign.spreadsheets.results.columns import find_table
from campaign.spreadsheets.results.experience_alone import EXPERIENCE_ALONE, unscored_players
from campaign.spreadsheets.results.false_players import with_partners_apart, without_stand_ins, without_template_rows
from campaign.spreadsheets.results.force_sizes import clear_force_sizes
from campaign.spreadsheets.results.odd_names import unescaped
from campaign.spreadsheets.results.odd_scores import without_false_draws, without_marked_scores, without_running_totals
from campaign.spreadsheets.results.outcomes import OutcomeReader
from campaign.spreadsheets.results.repeats import without_repeats
from campaign.spreadsheets.results.sections import counts_under, keep_one_season
from campaign.spreadsheets.results.spellings import names_behind_remarks, players_behind
from campaign.spreadsheets.results.tables import GameRow, GamesTable, players_of
from rules_core.names import name_key
from sitekit.lanes import with_progress
from sitekit.names import folded

_BYE_NOTE = re.compile(r"bye ?[:–-] ?(.+)|(.+?)(?: ?[:–-] ?| \(| (?:has|had|gets) (?:a|the) )bye[.)]?", re.IGNORECASE)
_SUBHEADING = re.compile(r"[^\d]{1,20}\d{1,3}|.{0,20}finals?", re.IGNORECASE)  # Such as “Week 2”.
_DITTO = ('"', "”", "〃", "''", "ditto")


@dataclass
class Spreadsheet:
    table: GamesTable
    rows: list[GameRow]
    doubts: OpenQuestions


def read_spreadsheet(
    data: bytes, answers: Mapping[str, str], known: Collection[str] = (), encoding: str = ""
) -> Spreadsheet:
    return games_in(read_short_grids(data, encoding=encoding), answers, known)


def games_in(grids: Sequence[CellGrid], answers: Mapping[str, str], known: Collection[str]) -> Spreadsheet:
    """It has no rows until its table's columns are complete. `known` are the names already in use."""
    doubts = OpenQuestions(answers)
    table = find_table(grids, doubts)
    if not table.complete:
        return Spreadsheet(table, [], doubts)
    keep_one_season(table, doubts)
    clear_force_sizes(table, doubts)
    reader, rows = _GameReader(table, doubts, known), []
    for line in with_progress(table.lines, "Reading games"):
        try:
            if row := reader.row(line):
                rows.append(row)
        except BadCell as bad:
            doubts.bad_rows.append(BadRow(line.number, str(bad)))
    rows = without_template_rows(without_marked_scores(rows, doubts), known)
    rows = with_partners_apart(rows, known, doubts)
    for merge in (names_behind_remarks, players_behind):
        players = merge([(row.number, row.round, players_of(row.game)) for row in rows], known, doubts)
        if any(name != player for name, player in players.items()):
            rows = [_renamed(row, players) for row in rows]
    rows = without_stand_ins(rows, known, doubts)
    rows = without_repeats(without_false_draws(rows, doubts), doubts)
    return Spreadsheet(table, without_running_totals(rows, table, doubts), doubts)


def _renamed(row: GameRow, players: Mapping[str, str]) -> GameRow:
    teams = tuple(tuple(players[name] for name in team) for team in row.game.teams)
    unscored = frozenset(players.get(name, name) for name in row.game.unscored)
    return replace(row, game=replace(row.game, teams=teams, unscored=unscored))


class _GameReader:
    def __init__(self, table: GamesTable, doubts: OpenQuestions, known: Collection[str]) -> None:
        self.table, self.doubts = table, doubts
        self.outcomes = OutcomeReader(table, doubts, known)
        self.round: int | None = None
        self.stage = ""  # The round, or else the label or subheading that the rows are under.
        self.section = self.round_name = ""  # The last subheading, and the last round, as they were typed.
        # Each player has a block of rows, and their name may be in a merged cell beside it.
        self.by_player = table.columns["player2"] in table.headed("opponent(name)?|against|vs|versus|gegner")
        self.last_label = ""  # Of a round that has a name, such as “Final”.
        self.legs = table.headed("(game|leg|match|battle)(no|number)?|mission|scenario")
        self.unscored = table.headed(name_key(EXPERIENCE_ALONE))
        self.from_a_form = bool(
            table.headed("timestamp|zeitstempel|horodateur|marcatemporal|submitted(at|on)|completiontime|.*yourname")
        )
        self.above = GridRow(0, [])
        # One date that can be read only one way, such as 28/09, settles the order for all.
        readings = (cells.dates_in(table.cell(line, "date")) for line in table.lines)
        self.orders = {order for found in readings if len(found) == 1 for order in found} - {"sure"}

    def row(self, line: GridRow) -> GameRow | None:
        """None for a row that holds no game, or that waits on a question."""
        typed_out = [self.above.at(at) or cell if cell in _DITTO else cell for at, cell in enumerate(line.cells)]
        first = self.table.columns["player1"]
        if self.by_player and self.table.cell(line, "player2") and first < len(typed_out) and not line.at(first):
            typed_out[first] = self._name_above(line)
        line = self.above = self._bye_spelt_out(GridRow(line.number, typed_out))
        if self._is_aside(line, [self.table.cell(line, role) for role in ("player1", "player2")]):
            return None
        if typed := self._filled(line, "round"):  # A merged cell is filled only in its first row.
            self.round_name = typed
        if not all(counts_under(title, line.number, self.doubts) for title in {self.section, self.round_name}):
            return None
        if typed:
            self.round = self._round(line, typed)
            self.stage = str(self.round) if typed.replace(".0", "").isdecimal() else typed.casefold()
        if (game := self.outcomes.game(line)) is None:
            return None
        teams = tuple(tuple(map(unescaped, team)) for team in game.teams)
        date = self._date(line)
        return GameRow(
            line.number,
            self.round,
            date,
            replace(game, teams=teams, unscored=unscored_players(map(line.at, self.unscored), teams[0] + teams[1])),
            stage=self.stage,
            day=date or self._filled(line, "date"),
            leg="|".join(map(line.at, self.legs)),
            is_report=self.from_a_form,
            has_status=bool(self._filled(line, "status")),
        )

    def _name_above(self, line: GridRow) -> str:
        if not self.table.cell(self.above, "player2") or not (name := self.table.cell(self.above, "player1")):
            return ""
        text = "The player’s name is blank. Is it the one in the row above?"
        options = {"above": "Yes, each name stands for the rows below it", "missing": "No, it is missing"}
        return "" if self.doubts.ask("blank-names", text, options, rows=[line.number]) == "missing" else name

    def _bye_spelt_out(self, line: GridRow) -> GridRow:
        """A note such as “Bye: Cedar”, alone on its row but for the round and date, as a row of the table."""
        columns = self.table.columns
        if self.table.cell(line, "player1") and self.table.cell(line, "player2"):
            return line
        kept = {index: self.table.cell(line, role) for role, index in columns.items() if role in ("round", "date")}
        notes = [(at, found) for at, cell in enumerate(line.cells) if (found := _BYE_NOTE.fullmatch(cell))]
        if len(notes) != 1 or any(cell and at not in (*kept, notes[0][0]) for at, cell in enumerate(line.cells)):
            return line
        at, found = notes[0]
        spelt = kept | {at: ""} | {columns["player1"]: found[1] or found[2], columns["player2"]: "Bye"}
        return GridRow(line.number, [spelt.get(index, "") for index in range(max(spelt) + 1)])

    def _is_aside(self, line: GridRow, named: list[str]) -> bool:
        """A subheading, a note, an example, a row of totals or one not yet filled in."""
        first = next(cell for cell in line.cells if cell)
        if sum(map(bool, line.cells)) == 1 or (first.startswith("#") and not all(named)):
            if first in named and folded(first) in self._paired_names:
                return False
            self.section = first
            if name_key(first).rstrip("0123456789") == "round" and first[-1].isdecimal():
                self.round = cells.read_round(first)
                self.stage = str(self.round)
            elif "round" not in self.table.columns and _SUBHEADING.fullmatch(first):
                self.stage = first
            # Unless the whole row landed in one cell, for want of the right separator.
            if sum(map(first.count, ",;|")) < 3 or first.startswith("#") or not any(map(str.isdigit, first)):
                return True
            raise BadCell("It is not split into columns. Use the same separator as in the headings.")
        if first not in named and name_key(first) in ("eg", "example"):
            return True
        if all(map(cells.is_total, named)) or (not all(named) and any(map(cells.is_total, (first, *named)))):
            return True
        typed = [*named, *(self._filled(line, role) for role in ("score1", "score2", "scores"))]
        return not "".join(typed).strip("-:=+ ")

    @cached_property
    def _paired_names(self) -> set[str]:
        pairs = ([self.table.cell(line, role) for role in ("player1", "player2")] for line in self.table.lines)
        return {folded(name) for pair in pairs if all(pair) for name in pair}

    def _filled(self, line: GridRow, role: str) -> str:
        cell = self.table.cell(line, role)
        return "" if cells.is_blank(cell) else cell

    def _round(self, line: GridRow, typed: str) -> int | None:
        try:
            return cells.read_round(typed)
        except BadCell as bad:
            options = {"next": "The round after the row above", "same": "The same round as the row above"}
            answer = self.doubts.ask(f"round-{typed[:40]}", str(bad), options, rows=[line.number], weighty=False)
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
            text = f"“{typed[:40]}” cannot be read as a date. Write it as 2026-09-14, or go without."
            self.doubts.ask("bad-dates", text, {"omit": "Leave such dates out"}, rows=[line.number], weighty=False)
        return next((day.isoformat() for day in found.values()), "")
