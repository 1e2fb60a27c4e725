"""Finds a spreadsheet's table, and what each of its columns holds."""

from collections.abc import Sequence

from campaign.spreadsheets.cells import is_number
from campaign.spreadsheets.grids import CellGrid
from campaign.spreadsheets.limits import MAX_ROWS, TOP_ROWS, too_many_rows
from campaign.spreadsheets.questions import OpenQuestions
from campaign.spreadsheets.results.headings import guess_columns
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


def find_table(grids: Sequence[CellGrid], doubts: OpenQuestions) -> GamesTable:
    """The answers `column-ROLE` overrule the guess, each with a column's number from 1, or 0 for none."""
    tables = {grid.name: _table(grid) for grid in grids if grid.lines}
    if not tables:
        raise Unreadable("empty", "The sheet is empty. It needs a row of headings, and a row for each game.")
    fit = {name: table for name, table in tables.items() if table.complete and table.lines}
    table = max((fit or tables).values(), key=lambda each: len(each.columns))
    if len(fit) > 1:
        options = {name: name for name in fit}
        table = fit.get(doubts.ask("tab", "Several tabs hold results. Which should be read?", options) or "", table)
    if len(table.lines) > MAX_ROWS:
        raise too_many_rows()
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
    repeated = [heading.casefold() for heading in headings]
    lines = [line for line in grid.lines[at + 1 :] if [cell.casefold() for cell in line.cells] != repeated]
    return GamesTable(headings + [""] * (width - len(headings)), lines, guesses[at])
