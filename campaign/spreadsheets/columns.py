"""Finds a spreadsheet's table, and what each of its columns holds."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from campaign.spreadsheets.cells import is_number, is_score_pair
from campaign.spreadsheets.grids import CellGrid, GridRow
from campaign.spreadsheets.limits import MAX_ROWS, TOP_ROWS, too_many_rows
from campaign.spreadsheets.questions import OpenQuestions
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

_FIRST = (
    "1|a|i|one|first|1st|home|red|attacker|attacking|for|my|your|left|winner|winning|loyalist|scored"
    "|heim|local|domicile|casa|thuis|hemma"
)
_SECOND = (
    "2|b|ii|two|second|2nd|away|blue|defender|defending|against|opponent|opp|their|right|loser|losing|traitor|conceded"
    "|visitor|guest|gast|auswarts|gegner|exterieur|visiteur|adversaire|visitante|rival|oponente|ospite|avversario"
    "|uit|tegenstander|borta"
)
_PLAYER = "playername|player|name|p|princeps|commander|spieler|joueur|jugador|jogador|giocatore|speler|spelare|gracz"
_TEAM = "teamname|team|side|legio|legion|force|army|mannschaft|equipe|equipo"
_VP = "(total|final)?(victorypoints|vps|vp|scores|score)(total)?|s|siegpunkte|sp|pv|pointsdevictoire|puntosdevictoria"
_POINTS = (
    "points|pts|result|goals|punkte|ergebnis|resultat|puntos|puntuacion|resultado|punti|punteggio|risultato"
    "|punten|uitslag|pontos|punkty|wynik|poang"
)
_PLAIN = {
    "round": "(campaign|game)?(round|rnd|rd|r|runde|ronde|ronda|tour|manche|turno|week|matchday)(no|nr|number|num)?",
    "date": "(game|match|battle)?(date|datum|fecha|data|day|when|played|timestamp)(played|on|time|ofgame|ofbattle)?",
    "status": "status|state|outcome",
    "winner": "winner|wonby|victor|sieger",
}
# In order of trust: a spreadsheet with both “VP” and “Points” keeps its scores in the first.
_PAIRED = (("partner", "partner|ally"), ("player", _PLAYER), ("score", _VP), ("score", _POINTS), ("player", _TEAM))


@dataclass
class GamesTable:
    headings: list[str]
    lines: list[GridRow]
    columns: dict[str, int]  # By role.

    def cell(self, line: GridRow, role: str) -> str:
        index = self.columns.get(role)
        return line.cells[index] if index is not None and index < len(line.cells) else ""

    @property
    def complete(self) -> bool:
        roles = self.columns.keys()
        return {"player1", "player2"} <= roles and ("scores" in roles or {"score1", "score2"} <= roles)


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
    numbers = {str(index + 1): index for index in range(len(table.headings))}
    for role in ROLES:
        if (answer := doubts.answers.get(f"column-{role}")) in numbers:
            table.columns[role] = numbers[answer]
        elif answer == "0":
            table.columns.pop(role, None)
    return table


def count_games(grid: CellGrid) -> int:
    """The rows that name two players, by the columns that are guessed. 0 for a tab that holds no results."""
    if not grid.lines or not (table := _table(grid)).complete:
        return 0
    return sum(all(name_key(table.cell(line, role)) for role in ("player1", "player2")) for line in table.lines)


def _table(grid: CellGrid) -> GamesTable:
    top = grid.lines[:TOP_ROWS]
    guesses = [_guess(line.cells, grid.lines[at + 1 : at + TOP_ROWS]) for at, line in enumerate(top)]
    at = max(range(len(top)), key=lambda index: len(guesses[index]))
    width = max(len(line.cells) for line in grid.lines[: 2 * TOP_ROWS])
    if len(guesses[at]) < 2 and any(map(is_number, top[0].cells)):  # Cells pasted without their headings.
        return GamesTable([""] * width, grid.lines, {})
    headings = top[at].cells
    repeated = [heading.casefold() for heading in headings]
    lines = [line for line in grid.lines[at + 1 :] if [cell.casefold() for cell in line.cells] != repeated]
    return GamesTable(headings + [""] * (width - len(headings)), lines, guesses[at])


def _guess(headings: list[str], below: list[GridRow]) -> dict[str, int]:
    def holds(test: Callable[[str], bool], index: int) -> bool:
        cells = [line.cells[index] for line in below if index < len(line.cells) and line.cells[index]]
        return 2 * sum(map(test, cells)) > len(cells)

    # Some programs save a repeated heading as “Score.1”, which is then the second score, not the first.
    plain = (re.sub(r"[._]1$", "", heading) for heading in headings)
    keys = [_key(each if each in headings[:at] else headings[at]) for at, each in enumerate(plain)]
    columns: dict[str, int] = {}
    for role, index in _candidates(keys):
        if index in columns.values() or (role == "round" and holds(lambda cell: not re.search(r"\d", cell), index)):
            continue
        if role.startswith("score") and holds(is_score_pair, index):
            role = "scores"
        elif (
            role.startswith("score") and not re.search(r"\d", keys[index]) and holds(str.isalpha, index)
        ):  # A “Result” of win, loss or a name.
            continue
        columns.setdefault(role, index)
    if "winner" in columns and "player2" in columns and "player1" not in columns:  # Winner and Loser.
        columns["player1"] = columns.pop("winner")
    if "score1" in columns and "score2" not in columns and any(is_score_pair(c) for x in below for c in x.cells):
        columns.setdefault("scores", columns.pop("score1"))
    if "score1" in columns and "score2" not in columns:  # One heading, merged over both scores.
        beside = columns["score1"] + 1
        if not any(headings[beside : beside + 1]) and holds(is_number, beside):
            columns["score2"] = beside
    if {"player1", "player2", "score1", "score2"} <= columns.keys() and columns["player1"] > columns["player2"]:
        first, second = columns["score1"], columns["score2"]
        if second >= len(keys) or keys[second] in ("", keys[first]):  # Scores headed alike follow the players.
            columns["score1"], columns["score2"] = second, first
    return columns


def _key(heading: str) -> str:
    """Without a possessive, or a remark such as “(dd/mm/yyyy)”."""
    remark = rf"[(\[](?!({_FIRST}|{_SECOND}|(p|player) ?[12ab])[)\]]).*[)\]]"
    return name_key(re.sub(rf"['’]s\b|(?<=.){remark}", "", heading[:100].casefold()))


def _candidates(keys: list[str]) -> Iterator[tuple[str, int]]:
    """Each role that a column could have, the surest first."""

    def matching(pattern: str) -> list[int]:
        return [index for index, key in enumerate(keys) if re.fullmatch(pattern, key)]

    for role, pattern in _PLAIN.items():
        yield from ((role, index) for index in matching(pattern))
    for kind, words in _PAIRED:
        bare = matching(words)
        for team, marks in ((1, _FIRST), (2, _SECOND)):
            whose = f"({_PLAYER}|team|side)?({marks})({_PLAYER}|team|side)?"
            marked = matching(f"{whose}({words})|({words})(of)?{whose}")
            if words == _PLAYER:
                marked += matching(
                    f"(?!(for|against|scored|conceded|a|b|i|ii|1|2)$)({marks}{'|vs|versus' * (team == 2)})"
                )
                marked += matching("ab"[team - 1])
            # Unmarked columns, as in “Player, Score, Opponent, Score”, go to the teams from left to right.
            yield from ((f"{kind}{team}", index) for index in marked or bare[:1])
            bare = bare if marked else bare[1:]
