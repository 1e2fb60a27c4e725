"""Finds the sizes of two forces where their scores were expected, as under a heading such as Points."""

from campaign.spreadsheets import cells
from campaign.spreadsheets.grids import GridRow
from campaign.spreadsheets.questions import BadCell, OpenQuestions
from campaign.spreadsheets.results.tables import GamesTable

_SMALLEST_FORCE = 400
_EVENLY_MATCHED = 0.9  # The smaller force's share of the larger.


def clear_force_sizes(table: GamesTable, doubts: OpenQuestions) -> None:
    """Some clubs score the points destroyed, but those are seldom so even in most games."""
    scored = {line.number: pair for line in table.lines if (pair := _figures(table, line))}
    large = [pair for pair in scored.values() if max(pair) >= _SMALLEST_FORCE]
    sized = {row for row, pair in scored.items() if min(pair) >= max(_SMALLEST_FORCE, max(pair) * _EVENLY_MATCHED)}
    if 2 * len(sized) <= len(large):
        return
    rows = {row for row, pair in scored.items() if max(pair) >= _SMALLEST_FORCE}
    first, second = scored[min(sized)]
    text = f"Figures such as {first:,} and {second:,} look like the sizes of the forces. Are they the scores?"
    options = {"sizes": "No, go by the stated winner", "scores": "Yes, they are scores"}
    if doubts.ask("force-sizes", text, options, rows=sorted(rows)) == "scores":
        return
    columns = {table.columns.get(role) for role in ("score1", "score2", "scores")}
    table.second_scores = {row: "" if row in rows else score for row, score in table.second_scores.items()}
    table.lines = [
        GridRow(line.number, ["" if at in columns else cell for at, cell in enumerate(line.cells)])
        if line.number in rows
        else line
        for line in table.lines
    ]


def _figures(table: GamesTable, line: GridRow) -> tuple[int, int] | None:
    if not all(table.cell(line, role) for role in ("player1", "player2")):
        return None
    try:
        first, second = (cells.read_number(table.cell(line, role), role) for role in ("score1", "score2"))
    except BadCell:
        return cells.read_pair(table.cell(line, "scores"))
    return first, second
