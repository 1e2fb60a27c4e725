"""A table of games, and a game as it was read from one of its rows."""

import re
from dataclasses import dataclass, field

from msgspec import Struct

from campaign.spreadsheets.grids import GridRow
from rules_core.campaign.standings import LeagueGame
from rules_core.names import name_key


@dataclass
class GamesTable:
    headings: list[str]
    lines: list[GridRow]
    columns: dict[str, int]  # By role.
    # By row, where each player has a row with only their own score: the score in the opponent's row.
    second_scores: dict[int, str] = field(default_factory=dict)

    def cell(self, line: GridRow, role: str) -> str:
        index = self.columns.get(role)
        if index is None:
            return self.second_scores.get(line.number, "") if role == "score2" else ""
        return line.at(index)

    def headed(self, pattern: str) -> list[int]:
        return [index for index, heading in enumerate(self.headings) if re.fullmatch(pattern, name_key(heading))]

    @property
    def complete(self) -> bool:
        roles = self.columns.keys()
        scored = "scores" in roles or {"score1", "score2"} <= roles or bool(self.second_scores)
        return {"player1", "player2"} <= roles and scored


class GameRow(Struct, frozen=True):
    """`stage`, `day` and `leg` are as typed, since they tell a rematch from a repeat even where they cannot be read."""

    number: int
    round: int | None
    date: str
    game: LeagueGame[str]
    stage: str = ""
    day: str = ""
    leg: str = ""
    has_status: bool = False
    is_report: bool = False  # From a form, which the opponent may have filled in too.


def players_of(game: LeagueGame[str]) -> tuple[str, ...]:
    return game.teams[0] + game.teams[1]
