"""Rows that may be no part of the league: under a subheading such as “Friendlies”, or of another season."""

import re

from campaign.spreadsheets.questions import OpenQuestions
from campaign.spreadsheets.results.tables import GamesTable

_MOST_SEASONS = 10
NOT_LEAGUE = re.compile(
    r"\b(friendl(y|ies)|practice|casual|exhibition|unranked|non.?league|(test|example|void|cancell?ed) games|examples"
    r"|(last|previous) (season|year)|archived?|(not|\w*n.t) count(ed|ing)?)\b",
    re.IGNORECASE,
)


def counts_under(title: str, row: int, doubts: OpenQuestions) -> bool:
    if not (found := NOT_LEAGUE.search(title)):
        return True
    text = f"These games come under “{title[:60]}”. Do they count?"
    options = {"omit": "No, leave them out", "played": "Yes, like any other"}
    return doubts.ask(f"section-{found[0].lower().split()[0]}", text, options, rows=[row]) == "played"


def keep_one_season(table: GamesTable, doubts: OpenQuestions) -> None:
    """A club's running record may hold several seasons, of which a campaign is one."""
    for index in table.headed("season|saison|temporada|stagione")[:1]:
        rows = {line.number: line.at(index) for line in table.lines if table.cell(line, "player2") and line.at(index)}
        seasons = list(dict.fromkeys(rows.values()))
        if len(seasons) < 2:
            return
        options = {season: f"Only {season[:40]}" for season in seasons[-_MOST_SEASONS:]} | {"all": "All of them"}
        answer = doubts.ask("season", "These games are of several seasons. Which count?", options, rows=list(rows))
        if answer in seasons:
            kept, season = [], ""
            for line in table.lines:
                season = rows.get(line.number, season)  # A merged cell is filled only in its first row.
                kept += [line] if season in ("", answer) else []
            table.lines = kept
