"""A campaign's results as a spreadsheet that imports again."""

import csv
from collections.abc import Mapping
from io import BytesIO, StringIO

from django.http import HttpResponse

from campaign import journal
from campaign.files import download
from campaign.models import NAME_LENGTH, Campaign
from campaign.selectors import names_in
from campaign.spreadsheets.grids import FORMULA
from campaign.spreadsheets.results.columns import ROLES
from campaign.spreadsheets.results.experience_alone import EXPERIENCE_ALONE
from campaign.spreadsheets.results.odd_names import escaped, partners_cell
from campaign.spreadsheets.results.outcomes import ahead
from campaign.spreadsheets.results.statuses import AWARDED
from rules_core.campaign.fixtures.fixture import Fixture
from sitekit.lanes import with_progress
from sitekit.names import mended, visible

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_COLUMNS = ("round", "date", "player1", "score1", "player2", "score2", "status", "winner", "partner1", "partner2")

Cells = list[str | int]


def results_download(campaign: Campaign, kind: str) -> HttpResponse:
    names = {number: escaped(name) for number, name in mended(names_in(campaign), longest=NAME_LENGTH).items()}
    agreed = (each for each in journal.season_now(campaign).schedule.fixtures.values() if not each.offer)
    fixtures = sorted(agreed, key=lambda each: each.round)
    rows: list[Cells] = [[ROLES[role] for role in _COLUMNS], *(_cells(fixture, names) for fixture in fixtures)]
    if any(fixture.unscored for fixture in fixtures):
        unscored = ([names[member] for member in each.members if member in each.unscored] for each in fixtures)
        for row, cell in zip(rows, [EXPERIENCE_ALONE, *map(partners_cell, unscored)], strict=True):
            row.append(cell)
    return download(campaign, _csv(rows) if kind == "csv" else _xlsx(rows), MEDIA_TYPES[kind], f"-results.{kind}")


def _cells(fixture: Fixture, names: Mapping[int, str]) -> Cells:
    teams = ([names[member] for member in team] or [""] for team in fixture.teams)
    home, away = ((first, partners_cell(others)) for first, *others in teams)
    first, second = fixture.scores or ("", "")
    awarded = fixture.scores and fixture.winner != ahead(fixture.scores)
    winner = ("Draw" if fixture.scores else "") if fixture.winner is None else (home, away)[fixture.winner][0]
    status = AWARDED if awarded else fixture.status
    return [fixture.round, fixture.date, home[0], first, away[0], second, status, winner, home[1], away[1]]


def _csv(rows: list[Cells]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte order mark.


def _xlsx(rows: list[Cells]) -> bytes:
    from openpyxl import Workbook  # Slow to import, and seldom needed.

    book, file = Workbook(), BytesIO()
    tab = book.worksheets[0]
    tab.title, tab.freeze_panes = "Results", "A2"
    for row, cells in enumerate(with_progress(rows, "Writing games"), start=1):
        for column, value in enumerate(cells, start=1):
            if isinstance(value, int):
                tab.cell(row, column, value)
            elif value:
                text = "'" * (value[0] == "'" and bool(FORMULA.match(value))) + visible(value)
                cell = tab.cell(row, column, text)
                cell.data_type, cell.number_format = "s", "@"  # Or a name that starts with = would be a formula.
    for letter in "BCEGHIJK":
        tab.column_dimensions[letter].width = 18
    book.save(file)
    return file.getvalue()
