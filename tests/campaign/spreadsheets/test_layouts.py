"""Random seasons, written in the layouts that clubs use, read back to the same standings."""

import csv
from collections import Counter
from io import StringIO
from itertools import groupby
from random import Random

import pytest

from campaign.spreadsheets.results.outcomes import ahead
from rules_core.campaign.standings import LeagueGame
from tests.campaign.spreadsheets.tables import read, settled, table_of

NAMES = ("Ada", "Bo", "Zoë", "Łukasz", "O’Neil", "Smith, J", "Mary Ann", "Иван", "titan_99")
ARMIES = ("Mortis", "Astorum", "Vulpa")
# What a club that wrote these layouts would answer, if it were asked.
ANSWERS = {"repeats": "once", "mirrored": "once", "no-opponent": "bye", "running-totals": "games", "scores": "6"}


def season(random):
    players = random.sample(NAMES, random.randint(4, len(NAMES)))
    for number in range(1, random.randint(2, 6)):
        random.shuffle(players)
        for index, (home, away) in enumerate(zip(players[::2], players[1::2], strict=False)):
            teams, scores = ((home,), (away,)), (random.randint(4, 30), random.randint(0, 30))
            kind = random.choice(["confirmed"] * 6 + ["forfeit", "unplayed"]) if index else "confirmed"
            if kind == "confirmed":
                yield number, LeagueGame(teams, scores, ahead(scores))
            else:
                yield number, LeagueGame(teams, None, random.randint(0, 1) if kind == "forfeit" else None, kind)
        if len(players) % 2:
            yield number, LeagueGame(((players[-1],), ()), None, 0, "bye")


def sides(game, random):
    """Each team's name and score cell."""
    names = [team[0] if team else random.choice(("Bye", "BYE", "No opponent", "-", "")) for team in game.teams]
    scores = list(game.scores or [random.choice(("", "-"))] * 2)
    if game.status == "forfeit":
        scores[game.winner], scores[1 - game.winner] = random.choice(((20, "forfeit"), ("W", "FF"), ("w/o", "")))
    return list(zip(names, scores, strict=True))


def plain(games, random):
    yield "Round", "Player 1", "Score 1", "Player 2", "Score 2"
    for number, game in games:
        home, away = sides(game, random)
        yield from [(number, *home, *away)] * random.choice((1, 1, 1, 2))
    yield games[-1][0] + 1, "TBD", "", "TBD", ""


def once_for_each_player(games, random):
    yield "Rd", "Player", "VP", "Opponent", "Opponent VP"
    for number, game in games:
        home, away = sides(game, random)
        yield number, *home, *away
        if game.teams[1]:
            yield number, *away, *home


def with_armies_and_records(games, random):
    yield "round", *(f"player{team}_{what}" for team in "12" for what in ("army", "username", "game_points"))
    for number, game in games:
        row = [number]
        for team, (name, score) in zip(game.teams, sides(game, random), strict=True):
            row += [random.choice(ARMIES), f"{name} ({random.randint(0, 4)}-{number})" if team else name, score]
        yield row


def with_totals_and_statuses(games, random):
    yield "Week", "Home", "Pts", "Away", "Pts", "Result", "Status"
    totals = Counter()
    for number, game in games:
        names = [name for name, _ in sides(game, random)]
        totals.update(dict(zip(names, game.scores or (), strict=False)))
        status = {"confirmed": "Final", "unplayed": "Upcoming", "bye": "Bye"}.get(game.status)
        result = "{}–{}".format(*game.scores or (0, 0))
        status = status or f"{names[1 - game.winner]} no-show"
        yield number, names[0], totals[names[0]], names[1], totals[names[1]], result, status


def by_table(games, random):
    yield "Round", "Table", "Player", "Army", "VP"
    for table, (number, game) in enumerate(games, start=1):
        for team, (name, score) in zip(game.teams, sides(game, random), strict=True):
            if team:
                yield number, table, name, random.choice(ARMIES), score


def told_under_round_headings(games, random):
    yield "Match", "Result", "Notes"
    for number, group in groupby(games, key=lambda each: each[0]):
        yield (f"Round {number}",)
        for _, game in group:
            names = [team[0] if team else "Bye" for team in game.teams]
            told = f"{names[1 - game.winner]} forfeits" if game.status == "forfeit" else ""
            if game.scores:
                told = f"{names[1]} {game.scores[1]}, {names[0]} {game.scores[0]}"
            if game.scores and game.winner is not None and random.random() < 0.7:
                told = f"{names[game.winner]} won {max(game.scores)}-{min(game.scores)}"
            yield " v ".join(names), told, random.choice(("", "Close game"))


def reported_by_form(games, random):
    yield "Timestamp", "What is your name?", "Who was your opponent?", "Your VP", "Your opponent's VP"
    for number, game in games:
        reports = [sides(game, random)]
        reports += [reports[0][::-1]] * (bool(game.scores) and random.random() < 0.6)
        for day, (mine, theirs) in enumerate(reports, start=1):
            yield f"2026-{number:02}-{day:02} 19:30:00", mine[0], theirs[0], mine[1], theirs[1]


@pytest.mark.parametrize(
    "layout",
    [
        by_table,
        told_under_round_headings,
        reported_by_form,
        plain,
        once_for_each_player,
        with_armies_and_records,
        with_totals_and_statuses,
    ],
)
def test_a_random_season_reads_back_to_its_standings(layout):
    for seed in range(25):
        random, text = Random(seed), StringIO()
        games = list(season(random))
        csv.writer(text, delimiter=random.choice(",;\t")).writerows(layout(games, random))
        data = text.getvalue().encode(random.choice(("utf-8", "utf-8-sig", "utf-16")))
        table = table_of([game for _, game in games])

        assert settled(read(data, ANSWERS)) == table, seed
        unanswered = read(data)
        assert any(doubt.weighty for doubt in unanswered.doubts.open()) or settled(unanswered) == table, seed
