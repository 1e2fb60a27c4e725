"""Rewrites a table whose players are not in two columns of their own, so that one reader serves every layout."""

import re
from collections import defaultdict

from campaign.spreadsheets.grids import GridRow
from campaign.spreadsheets.limits import TOP_ROWS
from campaign.spreadsheets.results.headings import guess_columns
from campaign.spreadsheets.results.tables import GamesTable
from rules_core.refusal import Unreadable

_VERSUS = re.compile(r" (?:vs?\.?|versus|gegen|contre|contra|[-–—]) ", re.IGNORECASE)
_FIRST_NAME = re.compile(r"(?:first|given|fore)[ _]?name", re.IGNORECASE)
_LAST_NAME = re.compile(r"(?:last|family|sur)[ _]?name", re.IGNORECASE)

AddedColumns = list[tuple[str, list[str]]]  # Each has a heading, and a cell for each of the table's lines.


def with_player_columns(table: GamesTable) -> GamesTable:
    """The new columns go on the right, so the others keep their numbers."""
    if {"player1", "player2"} <= table.columns.keys():
        return table
    if not (added := _whole_names(table) or _both_in_one_cell(table) or _opponents_by_table(table)):
        return table
    width = len(table.headings)
    lines = []
    for line, *cells in zip(table.lines, *(column for _, column in added), strict=True):
        is_note = sum(map(bool, line.cells)) == 1 and not all(cells)
        lines.append(line if is_note else GridRow(line.number, [*map(line.at, range(width)), *cells]))
    headings = [*table.headings, *(heading for heading, _ in added)]
    return GamesTable(headings, lines, guess_columns(headings, lines[:TOP_ROWS]))


def _whole_names(table: GamesTable) -> AddedColumns:
    firsts, lasts = (
        [index for index, heading in enumerate(table.headings) if part.search(heading)]
        for part in (_FIRST_NAME, _LAST_NAME)
    )
    if not len(firsts) == len(lasts) == 2:
        return []
    return [
        (
            _FIRST_NAME.sub("name", table.headings[first]),
            [f"{line.at(first)} {line.at(last)}".strip() for line in table.lines],
        )
        for first, last in zip(firsts, lasts, strict=True)
    ]


def _both_in_one_cell(table: GamesTable) -> AddedColumns:
    """As in “Ash v Birch”. Any other cell is taken for one name, so that its row is asked about."""
    for index in table.headed("match(up)?|game|pairing|fixture|players|battle|begegnung|paarung|partie|partida"):
        names = [_VERSUS.split(line.at(index), maxsplit=1) for line in table.lines]
        if 2 * sum(len(each) == 2 for each in names) > sum(map(any, names)):
            return [("Player 1", [each[0] for each in names]), ("Player 2", ["".join(each[1:]) for each in names])]
    return []


def _opponents_by_table(table: GamesTable) -> AddedColumns:
    """Each player has a row, and the two rows of a game share the number of their table or match."""
    shared = table.headed("(table|match|game|pairing|battle|tisch|mesa)(id|no|nr|number)?")
    if not shared or "player1" not in table.columns:
        return []
    games: defaultdict[tuple[str, ...], list[GridRow]] = defaultdict(list)
    stage = ""
    for line in table.lines:
        stage = table.cell(line, "round") or stage
        if table.cell(line, "player1") and any(numbers := [line.at(index) for index in shared]):
            games[stage, table.cell(line, "date"), *numbers].append(line)
    if max(map(len, games.values()), default=0) != 2:
        return []
    opponents = {
        line.number: table.cell(other, "player1")
        for pair in games.values()
        if len(pair) == 2
        for line, other in (pair, pair[::-1])
    }
    return [("Opponent", [opponents.get(line.number, "") for line in table.lines])]


def refuse_cross_table(lines: list[GridRow]) -> None:
    """No choice of columns could read one, so asking for them would mislead."""
    down = {line.at(0).casefold() for line in lines if line.at(0)[:1].isalpha()}
    for line in lines[:TOP_ROWS]:
        if len(down.intersection(cell.casefold() for cell in line.cells[1:])) > 2:
            raise Unreadable(
                "cross_table",
                f"Row {line.number} heads a cross table, with the same players down and across. "
                "Put each game on a row of its own, under Player 1, Player 2 and Score.",
            )


def refuse_games_side_by_side(table: GamesTable) -> None:
    """Reading only the first game of each row would lose the rest without a word."""
    players = {table.headings[table.columns[role]] for role in ("player1", "player2")} - {""}
    columns = [index for index, heading in enumerate(table.headings) if heading in players]
    for line in table.lines:
        if sum(any(map(str.isalpha, line.at(index))) for index in columns) > 3:
            raise Unreadable(
                "side_by_side",
                f"Row {line.number} has more than two players. Put each game on a row of its own, "
                "or head a partner’s column “Partner 1” or “Partner 2”.",
            )
