"""Scores that read well row by row, but together look like something else: running totals, or a round of zeros."""

from collections import defaultdict
from itertools import pairwise
from math import lgamma, log

from msgspec.structs import replace

from campaign.spreadsheets.questions import OpenQuestions
from campaign.spreadsheets.results.outcomes import ahead
from campaign.spreadsheets.results.tables import GameRow, GamesTable

# Totals are asked about once the odds against games' scores rising so by chance are this long.
_ODDS, _ODDS_IF_HEADED_TOTAL = 16, 4  # Four players, or two, who each do better in their second game.
_NINES = (99, 999, 9999)
_FAR_ABOVE = 3  # Times the best of the other scores.
_GROWTH = 1.4  # Totals about double from a player's first game to the second.


def without_running_totals(rows: list[GameRow], table: GamesTable, doubts: OpenQuestions) -> list[GameRow]:
    scored = sorted((row for row in rows if row.game.scores), key=lambda row: (row.round or 0, row.date))
    series: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for row in scored:
        for team, score in zip(row.game.teams, row.game.scores or (), strict=True):
            series[team].append(score)
    odds = (
        _ODDS_IF_HEADED_TOTAL
        if table.columns.get("score1") in table.headed(".*total.*|(league)?(pts|points)[12ab]?")
        else _ODDS
    )
    if not _are_totals([scores for scores in series.values() if len(scores) > 1], odds):
        return rows
    text = "Every player’s score only ever rises. Are these running totals?"
    options = {"totals": "Yes, a game’s score is the rise since the last", "games": "No, each is one game’s score"}
    if doubts.ask("running-totals", text, options, rows=sorted(row.number for row in scored)) != "totals":
        return rows
    rises = {team: (now - before for before, now in pairwise([0, *scores])) for team, scores in series.items()}
    games = {}
    for row in scored:
        first, second = (next(rises[team]) for team in row.game.teams)
        games[row.number] = replace(row.game, scores=(first, second), winner=ahead((first, second)))
    return [replace(row, game=games.get(row.number, row.game)) for row in rows]


def _are_totals(series: list[list[int]], odds: int) -> bool:
    if any(scores != sorted(scores) for scores in series):
        return False
    grown = sum(scores[-1] for scores in series) > _GROWTH * sum(scores[0] for scores in series)
    return grown and sum(lgamma(len(set(scores)) + 1) for scores in series) >= log(odds) - 1e-9


def without_marked_scores(rows: list[GameRow], doubts: OpenQuestions) -> list[GameRow]:
    """Programs write -1 or 999 for no score. Beside a status, or among other scores below 0, it may be a penalty."""
    usual = max((score for row in rows for score in row.game.scores or () if score not in _NINES), default=0)
    penalties = any(score < -1 for row in rows for score in row.game.scores or ())
    marked = {
        row.number
        for row in rows
        if (scores := row.game.scores)
        and not row.has_status
        and (
            min(scores) < 0 >= max(scores)
            or (-1 in scores and not penalties)
            or (max(scores) in _NINES and max(scores) > _FAR_ABOVE * usual)
        )
    }
    if not marked:
        return rows
    text = "A score such as -1 or 999 may only mark a game as having none. Were these games played?"
    options = {
        "unplayed": "No, they are still to come",
        "void": "No, they are void",
        "played": "Yes, as scored",
    }
    if any(row.game.winner is not None for row in rows if row.number in marked):
        options["forfeit"] = "No, the side with the lower score forfeited"
    if (answer := doubts.ask("marked-scores", text, options, rows=sorted(marked))) == "played":
        return rows
    return [_unfought(row, answer) if row.number in marked else row for row in rows]


def _unfought(row: GameRow, answer: str | None) -> GameRow:
    """A forfeit that nobody won is void."""
    if answer == "forfeit" and row.game.winner is not None:
        return replace(row, game=replace(row.game, scores=None, status="forfeit"))
    status = "void" if answer in ("void", "forfeit") else "unplayed"
    return replace(row, game=replace(row.game, scores=None, winner=None, status=status))


def without_false_draws(rows: list[GameRow], doubts: OpenQuestions) -> list[GameRow]:
    """A 0-0 is a draw, but more likely waits to be filled in if its whole round is, or it alone has no status."""
    marks = [row.has_status for row in rows if any(row.game.scores or ())]
    played_are_marked = bool(marks) and all(marks)
    stages = defaultdict(list)
    for row in rows:
        if row.game.scores:
            stages[row.stage or row.day].append(row)
    blank = {
        row.number
        for stage in stages.values()
        if played_are_marked or (len(stage) > 1 and all(row.game.scores == (0, 0) for row in stage))
        for row in stage
        if row.game.scores == (0, 0) and row.game.winner is None and not row.has_status
    }
    options = {"unplayed": "No, they are still to come", "draws": "Yes, they are draws"}
    text = "These games are 0–0. Were they played?"
    if not blank or doubts.ask("zeros", text, options, rows=sorted(blank)) == "draws":
        return rows
    return [
        replace(row, game=replace(row.game, scores=None, status="unplayed")) if row.number in blank else row
        for row in rows
    ]
