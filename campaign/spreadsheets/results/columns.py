"""Finds a spreadsheet's table, and what each of its columns holds."""

from collections.abc import Iterator, Sequence

from campaign.spreadsheets.cells import is_number
from campaign.spreadsheets.grids import CellGrid, GridRow
from campaign.spreadsheets.limits import MAX_ROWS, TOP_ROWS, too_many_rows
from campaign.spreadsheets.questions import OpenQuestions
from campaign.spreadsheets.results.headings import guess_columns
from campaign.spreadsheets.results.layouts import refuse_cross_table, refuse_games_side_by_side, with_player_columns
from campaign.spreadsheets.results.repeats import second_scores
from campaign.spreadsheets.results.rival_columns import settle_rivals
from campaign.spreadsheets.results.tables import GamesTable
from rules_core.names import name_key
from rules_core.refusal import Unreadable

ROLES = {
    "round": "Round",
    "date": "Date",
    "player1": "Player 1",
    "score1": "Score 1",
    "player2": "Player 2",
    "score2": "Score 2",
    "scores": "Both scores",
    "partner1": "Partner 1",
    "partner2": "Partner 2",
    "status": "Status",
    "winner": "Winner",
}
_ONLY_OF_STANDINGS = {"rank", "pos", "position", "place", "played", "pld", "wins", "won", "w"}
_OF_STANDINGS = _ONLY_OF_STANDINGS | {"player", "name", "points", "pts", "losses", "lost", "draws", "p", "d", "l"}


def find_table(grids: Sequence[CellGrid], doubts: OpenQuestions) -> GamesTable:
    """The answers `column-ROLE` overrule the guess, each with a column's number from 1, or 0 for none."""
    tables = {grid.name: _table(grid) for grid in grids if grid.lines}
    if not tables:
        raise Unreadable("empty", "The sheet is empty. It needs a row of headings, and a row for each game.")
    fit = {name: table for name, table in tables.items() if table.complete and table.lines}
    table = max((fit or tables).values(), key=lambda each: len(each.columns))
    if len(tables) == 1 and not fit and "column-player1" not in doubts.answers:
        refuse_cross_table(next(grid.lines for grid in grids if grid.lines))
    if len(fit) > 1:
        options = {name: name for name in fit}
        table = fit.get(doubts.ask("tab", "Several tabs hold results. Which should be read?", options) or "", table)
    if len(table.lines) > MAX_ROWS:
        raise too_many_rows()
    if table.complete and not doubts.answers.get("column-player1"):
        refuse_games_side_by_side(table)
    settle_rivals(table, doubts)
    numbers = {str(index + 1): index for index in range(len(table.headings))}
    for role in ROLES:
        if (answer := doubts.answers.get(f"column-{role}")) in numbers:
            table.columns[role] = numbers[answer]
        elif answer == "0":
            table.columns.pop(role, None)
    if not table.complete and {"player1", "player2", "score1"} <= table.columns.keys():
        table.second_scores = second_scores(table)
    return table


def count_games(grid: CellGrid) -> int:
    """The rows that name two players, by the columns that are guessed. 0 for a tab that holds no results."""
    if not grid.lines or not (table := _table(grid)).complete:
        return 0
    return sum(all(name_key(table.cell(line, role)) for role in ("player1", "player2")) for line in table.lines)


def _table(grid: CellGrid) -> GamesTable:
    top = grid.lines[:TOP_ROWS]
    guesses = [guess_columns(line.cells, grid.lines[at + 1 : at + TOP_ROWS]) for at, line in enumerate(top)]
    at = max(range(len(top)), key=lambda index: len(guesses[index]))
    width = max(len(line.cells) for line in grid.lines[: 2 * TOP_ROWS])
    if len(guesses[at]) < 2 and any(map(is_number, top[0].cells)):  # Cells pasted without their headings.
        return GamesTable([""] * width, grid.lines, {})
    headings = top[at].cells
    lines = list(_lines_of_games(grid.lines[at + 1 :], headings))
    return with_player_columns(GamesTable(headings + [""] * (width - len(headings)), lines, guesses[at]))


def _lines_of_games(lines: list[GridRow], headings: list[str]) -> Iterator[GridRow]:
    """Without the headings where they come again, or a table of standings between or below the games."""
    repeated = [heading.casefold() for heading in headings]
    next_place = 0  # The row at which a table of standings would go on. An empty row or a subheading ends it.
    for line in lines:
        cells = [cell.casefold() for cell in line.cells]
        if cells == repeated:
            next_place = 0
        elif _heads_standings(cells) or (line.number == next_place and sum(map(bool, cells)) > 1):
            next_place = line.number + 1
        else:
            yield line


def _heads_standings(cells: list[str]) -> bool:
    words = set(cells)
    return len(words & _OF_STANDINGS) > 2 and bool(words & _ONLY_OF_STANDINGS) and not any(map(is_number, words))
