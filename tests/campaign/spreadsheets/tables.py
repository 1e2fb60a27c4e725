"""Standings as `{player: [played, points, VP for]}`, for comparing what sheets give."""

from campaign.spreadsheets.results.games import read_spreadsheet
from campaign.spreadsheets.results.tables import players_of
from rules_core.campaign.standings import standings


def read(text, answers=None):
    return read_spreadsheet(text if isinstance(text, bytes) else text.encode(), answers or {})


def table_of(games):
    places = standings({name: name for game in games for name in players_of(game)}, games)
    return {place.player: [place.tally.played, place.tally.points, place.tally.vp_for] for place in places}


def settled(sheet):
    assert sheet.table.complete
    assert (sheet.doubts.open(), sheet.doubts.bad_rows) == ([], [])
    return table_of([row.game for row in sheet.rows])
