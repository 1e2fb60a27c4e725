"""Tells a game that is listed again, by a slip or once for each player, from a rematch."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from datetime import date

from msgspec.structs import replace

from campaign.spreadsheets.grids import GridRow
from campaign.spreadsheets.questions import OpenQuestions
from campaign.spreadsheets.results.odd_names import split_name
from campaign.spreadsheets.results.tables import GameRow, GamesTable, players_of
from rules_core.campaign.fixtures.fixture import OPEN
from sitekit.names import folded

_DAYS_TO_REPORT = 6  # A week later, the same two players are reporting another game.


def without_repeats(rows: list[GameRow], doubts: OpenQuestions) -> list[GameRow]:
    rows = _with_reports_on_one_day(rows)
    rows = _without(rows, _mirrored(rows, doubts))
    rows = _without(rows, _copied(rows, doubts))
    return _without(rows, _superseded(rows, doubts))


def second_scores(table: GamesTable) -> dict[int, str]:
    """For a table with one score a row: the score in each opponent's own row, if most rows have such a twin."""
    waiting: defaultdict[tuple[str, ...], deque[GridRow]] = defaultdict(deque)
    scores: dict[int, str] = {}
    stage = ""
    for line in table.lines:
        stage = table.cell(line, "round") or stage
        player, opponent = (folded(split_name(table.cell(line, role))[0]) for role in ("player1", "player2"))
        if player and opponent and (twins := waiting[stage, opponent, player]):
            twin = twins.popleft()
            scores |= {line.number: table.cell(twin, "score1"), twin.number: table.cell(line, "score1")}
        else:
            waiting[stage, player, opponent].append(line)
    return scores if 2 * len(scores) > len(table.lines) else {}


def _with_reports_on_one_day(rows: list[GameRow]) -> list[GameRow]:
    """A form is dated when it is sent, so a game's second report takes the day of its first."""
    days = {row.number: "" for row in rows if row.is_report}
    firsts: dict[Hashable, date] = {}
    for row in sorted((row for row in rows if row.is_report and row.date), key=lambda row: row.date):
        sent, pairing = date.fromisoformat(row.date), _pairing(row)
        if pairing not in firsts or (sent - firsts[pairing]).days > _DAYS_TO_REPORT:
            firsts[pairing] = sent
        days[row.number] = firsts[pairing].isoformat()
    return [replace(row, day=days[row.number]) if row.is_report else row for row in rows]


def _mirrored(rows: list[GameRow], doubts: OpenQuestions) -> list[GameRow]:
    """The second row of each game that is given from both players' sides."""
    pairs: list[tuple[GameRow, GameRow]] = []
    for group in _groups(rows, lambda row: (row.stage or row.day, _result(row))):
        first = [row for row in group if _is_turned(row) == _is_turned(group[0])]
        pairs += zip(first, (row for row in group if _is_turned(row) != _is_turned(group[0])), strict=False)
    if not pairs:
        return []
    decided = [row for row in rows if row.game.teams[1] and row.game.status not in OPEN]
    twins = {row.number for pair in pairs for row in pair}
    throughout = len(decided) > 2 and all(row.number in twins for row in decided)
    reported = all(row.is_report and (row.stage or row.day) for row, _ in pairs)
    answer = doubts.ask(
        "mirrored",
        f"{_title(pairs[0][0])} is listed from both sides, with the same result. Is such a pair of rows one game?",
        {"once": "Yes, count each game once", "all": "No, they are rematches"},
        rows=sorted(twins),
        weighty=any(row.number in twins for row in decided),
        assumed="once" if throughout or reported else None,
    )
    return [] if answer == "all" else [second for _, second in pairs]


def _copied(rows: list[GameRow], doubts: OpenQuestions) -> list[GameRow]:
    groups = [
        group
        for group in _groups(rows, lambda row: (row.stage, row.day, _is_turned(row), _result(row)))
        if group[0].stage or group[0].day or group[0].game.scores
    ]
    if not groups:
        return []
    answer = doubts.ask(
        "repeats",
        f"{_title(groups[0][0])} is listed again with the same result. Are such rows one game?",
        {"once": "Yes, count each game once", "all": "No, they are rematches"},
        rows=_numbers(groups),
        weighty=any(group[0].game.status not in OPEN for group in groups),
    )
    return [] if answer == "all" else [row for group in groups for row in group[1:]]


def _superseded(rows: list[GameRow], doubts: OpenQuestions) -> list[GameRow]:
    """Two results for one pairing are in doubt where a round gives each player one opponent, or both report."""
    decided = [row for row in rows if (row.stage or row.is_report) and row.game.status not in (*OPEN, "void")]
    pairings: defaultdict[tuple[str, str], set[Hashable]] = defaultdict(set)
    for row in decided:
        for player in players_of(row.game):
            pairings[row.stage, player].add(_pairing(row))
    busy = {stage for (stage, _), met in pairings.items() if stage and len(met) > 1}
    groups = [
        group
        for group in _groups(decided, lambda row: (row.stage, row.day, row.leg, _pairing(row)))
        if group[0].stage not in busy and len(set(map(_result, group))) > 1
    ]
    if not groups:
        return []
    answer = doubts.ask(
        "two-results",
        f"{_title(groups[0][0])} is listed with different results. Which of such rows count?",
        {"last": "The last, which corrects the others", "first": "The first", "all": "All: they are rematches"},
        rows=_numbers(groups),
    )
    return [row for group in groups for row in {"last": group[:-1], "first": group[1:]}.get(answer or "", [])]


def _groups(rows: Iterable[GameRow], key: Callable[[GameRow], Hashable]) -> list[list[GameRow]]:
    """Those of more than one row."""
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return [group for group in groups.values() if len(group) > 1]


def _pairing(row: GameRow) -> Hashable:
    return frozenset(map(frozenset, row.game.teams))


def _is_turned(row: GameRow) -> bool:
    return sorted(row.game.teams[0]) > sorted(row.game.teams[1])


def _result(row: GameRow) -> Hashable:
    """The same whichever team is named first."""
    game = row.game
    scores = game.scores or (game.status, game.status)
    return frozenset((frozenset(team), scores[index], game.winner == index) for index, team in enumerate(game.teams))


def _title(row: GameRow) -> str:
    home, away = (" and ".join(team) for team in row.game.teams)
    return f"{home} v {away}" if away else f"The bye for {home}"


def _numbers(groups: list[list[GameRow]]) -> list[int]:
    return sorted(row.number for group in groups for row in group)


def _without(rows: list[GameRow], unwanted: list[GameRow]) -> list[GameRow]:
    numbers = {row.number for row in unwanted}
    return [row for row in rows if row.number not in numbers]
