"""Works out from one row who met, and how the game ended."""

from collections.abc import Collection
from typing import NamedTuple, cast

from campaign.spreadsheets import cells
from campaign.spreadsheets.grids import GridRow
from campaign.spreadsheets.questions import BadCell, OpenQuestions
from campaign.spreadsheets.results.notes import NoteReader
from campaign.spreadsheets.results.odd_names import (
    BYE,
    DRAWS,
    SEEDED,
    TO_COME,
    ask_about_stand_in,
    partners_in,
    split_name,
    stand_in,
    unescaped,
)
from campaign.spreadsheets.results.sentences import score_told
from campaign.spreadsheets.results.statuses import (
    AWARDED,
    LOSING,
    UNKNOWN,
    WINNING,
    halves_of,
    meaning_of,
    said_of,
    split_score,
)
from campaign.spreadsheets.results.tables import GamesTable
from rules_core.campaign.fixtures.fixture import OPEN, PLAYED, Status
from rules_core.campaign.fixtures.teams import MOST_A_SIDE
from rules_core.campaign.standings import LeagueGame
from rules_core.names import name_key
from sitekit.names import folded

NAME_LENGTH = 80
MOST_STATUSES = 20  # Unknown ones that are asked about. With more, the column holds something else.

Team = tuple[str, ...]
Scores = tuple[int, int]


class Remark(NamedTuple):
    """The meaning of a word in the row, and the team that it is said of, if any."""

    meaning: str
    team: int | None


def ahead(scores: Scores) -> int | None:
    return None if scores[0] == scores[1] else scores.index(max(scores))


class OutcomeReader:
    """`known` are the campaign's names, which are players however odd they look."""

    def __init__(self, table: GamesTable, doubts: OpenQuestions, known: Collection[str]) -> None:
        self.table, self.doubts, self.known = table, doubts, set(known)
        self.notes = NoteReader(table)
        self.winner_first = table.columns["player1"] in table.headed("winner|victor|sieger|winning(player|team)")
        self.statuses: set[str] = set()

    def game(self, line: GridRow) -> LeagueGame[str] | None:
        """None for a row that is left out, or that waits on a question."""
        names, remarks, figures = [], [], []
        named = [self._name(self.table.cell(line, role)) for role in ("player1", "player2")]
        result = score_told(self.table.cell(line, "scores"), (named[0][0], named[1][0]))
        halves = halves_of(result) if result and not self.table.cell(line, "score1") else None
        for team, side in enumerate("12"):
            name, beside = named[team]
            figure, word = split_score(halves[team] if halves else self.table.cell(line, "score" + side))
            names.append(name)
            figures.append(figure)
            remarks += [Remark(meaning, team) for meaning in (beside, word) if meaning]
        both, word = ("", "") if halves else split_score(result)
        figures.append(both)
        home, away = (self._team(line, name, side) for name, side in zip(names, "12", strict=True))
        if word:
            remarks.append(Remark(word, None))
        elif both and not cells.read_pair(both) and (said := said_of(both, (home, away)))[0] != UNKNOWN:
            remarks.append(Remark(*said))
            figures[2] = ""
        if status := self.table.cell(line, "status"):
            remarks.insert(0, Remark(*said_of(status, (home, away))))
        gaps = [self._gap(name, figures) for name in names]
        if any(gaps):
            choice = self._without_opponent(line, names, gaps, figures, remarks)
            if choice in ("bye", "void"):
                alone = (away if gaps[0] else home, ())
                return LeagueGame(alone, None, 0, "bye") if choice == "bye" else LeagueGame(alone, None, None, "void")
            if choice != "player":
                return None
        if len(set(map(folded, home + away))) < len(home + away):
            raise BadCell(f"The same player is named twice: {', '.join(home + away)}. Correct one of the names.")
        return self._outcome(line, (home, away), figures, remarks)

    def _name(self, cell: str) -> tuple[str, str]:
        if len(unescaped(cell)) > NAME_LENGTH:
            raise BadCell(f"A name is over {NAME_LENGTH} characters. Shorten it, or close its quotation mark.")
        return (cell, "") if cell in self.known else split_name(cell)

    def _team(self, line: GridRow, name: str, side: str) -> Team:
        cell = self.table.cell(line, "partner" + side)
        named = (self._name(each)[0] for each in ([cell] if cell in self.known else partners_in(cell)))
        team = (name, *(partner for partner in named if partner and not cells.is_blank(partner)))
        if len(team) > MOST_A_SIDE:
            raise BadCell(f"A team has at most {MOST_A_SIDE} players, and this has {len(team)}.")
        return team

    def _gap(self, name: str, figures: list[str]) -> str | None:
        kind = stand_in(name)
        if kind != BYE and name in self.known:
            return None
        return (None if _is_scored(figures) else TO_COME) if kind == SEEDED else kind

    def _without_opponent(
        self, line: GridRow, names: list[str], gaps: list[str | None], figures: list[str], remarks: list[Remark]
    ) -> str | None:
        """What to make of a row with a stand-in for a name: `bye`, `void`, `player`, or else nothing."""
        meanings, scored = {remark.meaning for remark in remarks}, _is_scored(figures)
        if not all(gaps) and (BYE in gaps or meanings & {"bye", "void"}):
            return "void" if "void" in meanings else "bye"
        if not scored and (all(gaps) or TO_COME in gaps or meanings & {*OPEN, "to-come"}):
            return None
        team = 0 if gaps[0] else 1
        name = names[team]
        if not all(names) and (all(gaps) or _is_scored([figures[team]])):
            raise BadCell("A player’s name is missing. Fill it in, or write “Bye” for a player with no opponent.")
        if name_key(name):
            return ask_about_stand_in(name, [line.number], self.doubts, may_be_bye=not all(gaps))
        if all(gaps):
            raise BadCell("It has scores but no players. Fill in their names.")
        options = {"bye": "A bye", "omit": "Leave such rows out"}
        text = f"{unescaped(names[1 - team])} has no opponent. What does such a row mean?"
        return self.doubts.ask("no-opponent", text, options, rows=[line.number])

    def _outcome(
        self, line: GridRow, teams: tuple[Team, Team], figures: list[str], remarks: list[Remark]
    ) -> LeagueGame[str] | None:
        status = self._status(line, teams, figures, remarks)
        if status is None:
            return None
        if status in (*OPEN, "void"):
            return LeagueGame(teams, None, None, status)
        winners = self._winners(line, teams, remarks)
        if status in ("forfeit", "bye"):
            return self._walkover(line, teams, figures, winners, cast(Status, status))
        winner = winners[0] if winners else None
        if winners and not (figures[2] or all(figures[:2])) and (status == AWARDED or not any(figures)):
            return self._unscored(line, teams, figures, winner)
        if not any(figures):
            return LeagueGame(teams, None, None, "unplayed")
        if winner is not None and status != AWARDED and not _is_scored(figures):
            return self._unscored(line, teams, ["", ""], winner)
        if (scores := self._scores(line, figures)) is None:
            return None
        if status == AWARDED:
            if not winners:
                raise BadCell("It does not say who won. Name them, or write “Draw”, in a column headed “Winner”.")
            return LeagueGame(teams, scores, winner)
        if self.winner_first and not winners and ahead(scores) == 1:
            winners, winner = [0], 0
        if winners and winner != ahead(scores):
            return self._contradicted(line, teams, scores, winner)
        return LeagueGame(teams, scores, ahead(scores), cast(Status, status))

    def _status(self, line: GridRow, teams: tuple[Team, Team], figures: list[str], remarks: list[Remark]) -> str | None:
        """A fixture's status, or `AWARDED`. None while a word in the row is in question."""
        for meaning, team in remarks:
            if meaning in (*OPEN, *PLAYED, "void", "bye", "forfeit", AWARDED):
                return meaning
            if meaning in ("walkover", "conceded"):
                return "forfeit" if meaning == "walkover" else AWARDED
            if meaning == "to-come" and not _is_scored(figures):
                return "unplayed"
            if meaning in ("to-come", UNKNOWN) and team is None:
                typed = self.table.cell(line, "status") or self.table.cell(line, "scores")
                return self._ask_status(line, typed, f"The status is “{typed[:40]}”.")
        return self._status_beside(line, teams, figures)

    def _status_beside(self, line: GridRow, teams: tuple[Team, Team], figures: list[str]) -> str | None:
        """By the Winner column and the notes, which are never sure enough to go unasked."""
        zeros = any(figures) and not _is_scored(figures)
        if any(figures) and (winner := self.table.cell(line, "winner")) and not self._winners(line, teams, []):
            meaning = meaning_of(winner)
            if meaning in (*OPEN, "void", "forfeit", "walkover") or (zeros and meaning):
                return self._ask_status(line, winner, f"The winner is “{winner[:40]}”.")
        for word, text in self.notes.doubts(line, filled=any(figures), zeros=zeros):
            return self._ask_status(line, word, text)
        return "confirmed"

    def _ask_status(self, line: GridRow, word: str, text: str) -> str | None:
        key = name_key(word)[:40]
        if key not in self.statuses and len(self.statuses) == MOST_STATUSES:
            raise BadCell(f"{text} Write one such as “played”, “forfeit” or “void”, or leave that column out.")
        self.statuses.add(key)
        options = {
            "played": "By its scores",
            "unplayed": "As not played yet",
            "void": "As void, with no points",
            "forfeit": "As a forfeit",
        }
        answer = self.doubts.ask(f"status-{key}", f"{text} How does such a game count?", options, rows=[line.number])
        return "confirmed" if answer == "played" else answer

    def _winners(self, line: GridRow, teams: tuple[Team, Team], remarks: list[Remark]) -> list[int | None]:
        """Each team that the row says has won, the surest first. None stands for a draw."""
        winners: list[int | None] = []
        if typed := self.table.cell(line, "winner"):
            forms = {folded(typed), folded(split_name(typed)[0])}
            winners += [index for index, team in enumerate(teams) if forms.intersection(map(folded, team))]
            if winners or name_key(typed) in DRAWS:
                return winners or [None]
            meaning, side = said_of(typed, teams)
            remarks = [Remark(meaning, side), *remarks] if side is not None or meaning == "drawn" else remarks
        for meaning, team in remarks:
            if meaning == "drawn":
                winners.append(None)
            elif meaning in ("won", "lost") or (team is not None and meaning in (*WINNING, *LOSING)):
                # A bare “W” or “L” is the first player's.
                winners.append((team or 0) if meaning in WINNING else 1 - (team or 0))
        return winners

    def _walkover(
        self, line: GridRow, teams: tuple[Team, Team], figures: list[str], winners: list[int | None], status: Status
    ) -> LeagueGame[str] | None:
        if set(winners) == {0, 1} and not _is_scored(figures):  # Neither came.
            return LeagueGame(teams, None, None, "void")
        scores = cells.read_pair(figures[2]) or _numbers([each if cells.is_number(each) else "" for each in figures])
        by_score = ahead(scores) if 0 in scores else None
        # Clubs write “forfeit” and “w/o” by either player's score, so a score against nothing is surer.
        named = self.table.cell(line, "winner") or self.table.cell(line, "status")
        choices = [*winners, by_score] if named else [by_score, *winners]
        winner = next((each for each in choices if each is not None), 0 if self.winner_first else None)
        if winner is not None:
            return LeagueGame(teams, None, winner, status)
        ways = {"1": "Always the first player", "2": "Always the second player", "void": "Neither"}
        answer = self.doubts.ask_for_all("walkovers", "Who wins these games without playing?", ways, row=line.number)
        if not answer:
            options = {"1": unescaped(teams[0][0]), "2": unescaped(teams[1][0]), "void": "Neither"}
            text = f"It is a {status}, but does not say whose. Who has the win?"
            answer = self.doubts.ask(f"walkover-{line.number}", text, options, rows=[line.number])
        if answer == "void":
            return LeagueGame(teams, None, None, "void")
        return LeagueGame(teams, None, int(answer) - 1, status) if answer else None

    def _unscored(
        self, line: GridRow, teams: tuple[Team, Team], figures: list[str], winner: int | None
    ) -> LeagueGame[str] | None:
        if winner is None:
            question, text, options = "unscored-draws", "A draw has no scores.", {}
        else:
            question, text, options = "unscored", "A game has a winner but lacks scores.", {"forfeit": "As a forfeit"}
        options |= {"played": "As fought, with 0 for each missing score", "omit": "Leave such rows out"}
        answer = self.doubts.ask(question, f"{text} How does it count?", options, rows=[line.number])
        if answer == "forfeit":
            return LeagueGame(teams, None, winner, "forfeit")
        return LeagueGame(teams, _numbers(figures), winner) if answer == "played" else None

    def _contradicted(
        self, line: GridRow, teams: tuple[Team, Team], scores: Scores, winner: int | None
    ) -> LeagueGame[str] | None:
        options = {
            "scores": "The scores decide",
            "winner": "The stated result stands, with the scores as they are",
            "swap": "The stated result stands, and the winner has the higher score",
        }
        text = "The stated result does not follow from the scores. Which is right?"
        answer = self.doubts.ask("winners", text, options, rows=[line.number])
        if answer == "swap" and winner is not None:
            scores = scores[1], scores[0]
        return LeagueGame(teams, scores, ahead(scores) if answer == "scores" else winner) if answer else None

    def _scores(self, line: GridRow, figures: list[str]) -> Scores | None:
        first, second, both = figures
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
        if orders := cells.scores_by_order(typed):
            ways = {"dm": "The day is the first score", "md": "The month is the first score"}
            text = "The spreadsheet turned these scores into dates. How are they to be read?"
            if order := self.doubts.ask_for_all("score-dates", text, ways, row=line.number):
                return orders[order]
        text = f"The spreadsheet turned the score into the date “{typed}”. What was it?"
        return cells.read_pair(self.doubts.ask(f"score-{line.number}", text, options, rows=[line.number]) or "")


def _is_scored(figures: list[str]) -> bool:
    """Sheets often hold zeros for a game that is still to come."""
    return any(figure.strip("0.,:-– ") for figure in figures)


def _numbers(figures: list[str]) -> Scores:
    first, second = (cells.read_number(figures[team] or "0", f"Score {team + 1}") for team in (0, 1))
    return first, second
