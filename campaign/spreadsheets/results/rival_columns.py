"""Asks which columns are meant where several could be: players or their armies, a game's score or a running total."""

import re
from collections import defaultdict
from collections.abc import Callable

from campaign.spreadsheets.cells import is_number, read_pair
from campaign.spreadsheets.grids import GridRow
from campaign.spreadsheets.limits import TOP_ROWS
from campaign.spreadsheets.questions import OpenQuestions
from campaign.spreadsheets.results import headings
from campaign.spreadsheets.results.odd_names import split_name
from campaign.spreadsheets.results.outcomes import ahead
from campaign.spreadsheets.results.sentences import may_tell_a_score, score_told
from campaign.spreadsheets.results.statuses import UNKNOWN, meaning_of, split_score
from campaign.spreadsheets.results.tables import GamesTable

Choice = tuple[int, ...]  # A column for each team, or one that holds both scores.

_PLAYERS, _SCORES = ("player1", "player2"), ("score1", "score2", "scores")
_LEAGUE_POINTS = {"0", "1", "2", "3", ""}


def settle_rivals(table: GamesTable, doubts: OpenQuestions) -> None:
    if not set(_PLAYERS) <= table.columns.keys():
        return
    rivals = _Rivals(table, doubts)
    if _is_open("players", _PLAYERS, doubts):
        chosen = rivals.choose("players", "Which columns hold the players?", rivals.players())
        table.columns |= zip(_PLAYERS, chosen, strict=True)
    if _is_open("scores", _SCORES, doubts) and (choices := rivals.scores()):
        chosen = rivals.choose("scores", "Which columns hold each game’s own score?", choices)
        spare = table.columns.get("scores")
        table.columns = {role: index for role, index in table.columns.items() if role not in _SCORES}
        table.columns |= zip(_SCORES[:2] if len(chosen) == 2 else _SCORES[2:], chosen, strict=True)
        if spare is not None and rivals.agree(chosen, (spare,)):  # Some rows may fill only that one.
            table.columns.setdefault("scores", spare)


def _is_open(question: str, roles: tuple[str, ...], doubts: OpenQuestions) -> bool:
    """Choosing a column by its number makes the question needless, but does not undo an answer to it."""
    return question in doubts.answers or not any(doubts.answers.get(f"column-{role}") for role in roles)


class _Rivals:
    def __init__(self, table: GamesTable, doubts: OpenQuestions) -> None:
        self.table, self.doubts = table, doubts
        self.lines = table.lines[: 4 * TOP_ROWS]
        self.keys = headings.keys_of(table.headings)

    def choose(self, question: str, text: str, choices: list[Choice]) -> Choice:
        """The first choice stands in until there is an answer."""
        if len(choices) == 1:
            return choices[0]
        by_answer = {",".join(str(index + 1) for index in choice): choice for choice in choices}
        options = {answer: " and ".join(map(self._label, choice)) for answer, choice in by_answer.items()}
        answer = self.doubts.ask(question, text, options, rows=[line.number for line in self.table.lines])
        return by_answer[answer] if answer else choices[0]

    def players(self) -> list[Choice]:
        """A club may know its players by their armies, so those stand unless other columns could hold names."""
        first, second = guess = tuple(self.table.columns[role] for role in _PLAYERS)
        armies = [self._says(headings.ARMY, index) for index in guess]
        free = [
            index
            for index in range(len(self.keys))
            if index not in self.table.columns.values()
            and (self._holds(_is_name, index) or self._says("(player|user|opponent).*id|id.*player", index))
        ]
        others = [index for index in free if not self._says(headings.ARMY, index)]
        if all(armies):
            return [guess, *self._twins(free)]
        if any(armies):
            return [guess, *((index, second) if armies[0] else (first, index) for index in others)]
        teams = all(self._says("team", index) for index in guess)
        return [guess, *self._twins(others)] if teams else [guess]

    def scores(self) -> list[Choice]:
        columns, every = self.table.columns, range(len(self.keys))
        numeric = [index for index in every if self._holds(is_number, index)]
        pairs = self._twins([index for index in numeric if headings.is_score(self.keys[index])])
        guess = tuple(columns[role] for role in _SCORES[:2] if columns.get(role) in numeric)
        if len(guess) == 2 and not any(index in pair for pair in pairs for index in guess):
            pairs.insert(0, guess)
        victory = [pair for pair in pairs if headings.is_score(self.keys[pair[0]], headings.VP)]
        both = [(index,) for index in every if headings.is_score(self.keys[index]) and self._holds(_is_result, index)]
        # Beside victory points, “Points” are the league's or the forces'. A “Score” of 3 or 0 may be the league's too.
        if victory and all(map(self._are_league_points, victory)):
            choices = [*victory, *(each for each in (*pairs, *both) if not self._are_league_points(each))]
        else:
            choices = [*(victory or pairs), *both]
            if scores := [each for each in choices if not self._are_league_points(each)]:
                choices = [each for each in choices if each in scores or not self._same_winners(each, scores[0])]
        return [each for at, each in enumerate(choices) if not any(self.agree(each, other) for other in choices[:at])]

    def agree(self, one: Choice, other: Choice) -> bool:
        rows = zip(self._figures(one), self._figures(other), strict=True)
        return all(mine == theirs for mine, theirs in rows if all(mine) and all(theirs))

    def _twins(self, indexes: list[int]) -> list[Choice]:
        """Pairs of columns that are headed alike but for whose they are, with the first player's first."""
        alike = defaultdict(list)
        names = headings.unrepeated(self.table.headings)
        for index in indexes:
            subject, team = headings.subject_of(names[index])
            alike[subject].append((index, team))
        turned = self.table.columns["player1"] > self.table.columns["player2"]
        twins: list[Choice] = []
        for (left, left_team), (right, right_team) in (each for each in alike.values() if len(each) == 2):
            swap = turned if left_team == right_team else left_team == 2 or right_team == 1
            twins.append((right, left) if swap else (left, right))
        return twins

    def _are_league_points(self, choice: Choice) -> bool:
        return all(figure in _LEAGUE_POINTS for figures in self._figures(choice) for figure in figures)

    def _same_winners(self, one: Choice, other: Choice) -> bool:
        rows = zip(self._figures(one), self._figures(other), strict=True)
        pairs = [[read_pair("-".join(figures)) for figures in row] for row in rows]
        return all(ahead(mine) == ahead(theirs) for mine, theirs in pairs if mine and theirs and any(mine + theirs))

    def _figures(self, choice: Choice) -> list[tuple[str, ...]]:
        if len(choice) == 2:
            return list(zip(*map(self._cells, choice), strict=True))
        return [tuple(map(str, read_pair(self._result(line, choice[0])) or ("", ""))) for line in self.lines]

    def _result(self, line: GridRow, index: int) -> str:
        first, second = (split_name(self.table.cell(line, role))[0] for role in _PLAYERS)
        return split_score(score_told(line.at(index), (first, second)))[0]

    def _cells(self, index: int) -> list[str]:
        return [split_score(line.at(index))[0] for line in self.lines]

    def _holds(self, test: Callable[[str], object], index: int) -> bool:
        cells = [cell for cell in self._cells(index) if cell]
        return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)

    def _says(self, words: str, index: int) -> bool:
        return index < len(self.keys) and bool(re.search(words, self.keys[index]))

    def _label(self, index: int) -> str:
        example = next((cell for cell in self._cells(index) if cell), "empty")
        return f"{self.table.headings[index][:30] or f'Column {index + 1}'} ({example[:20]})"


def _is_result(cell: str) -> bool:
    return bool(read_pair(cell)) or may_tell_a_score(cell)


def _is_name(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not is_number(cell) and meaning_of(cell) == UNKNOWN
