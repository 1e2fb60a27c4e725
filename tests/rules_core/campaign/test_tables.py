from itertools import permutations
from random import Random

import pytest

from rules_core.campaign.events import RoundOpened
from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.fixtures.table_events import ClubNamed, TableFixed
from rules_core.campaign.rounds.assignment import cheapest_columns
from rules_core.campaign.rounds.clubs import clubs_of
from rules_core.campaign.rounds.pairings import explained, propose, swapped
from rules_core.campaign.rounds.tables import table_notes, with_tables
from tests.rules_core.campaign.test_pairings import league

NAMES = dict(enumerate(["Ada", "Bo", "Cy", "Di", "Ed", "Flo"], start=1))


def publish(season, *games):
    for event in with_tables(season, [Paired(season.schedule.round, ((one,), (other,))) for one, other in games]):
        season.add(event)
    return season.events[-len(games) :]


def tables(pairings):
    return [paired.table for paired in pairings]


def test_an_assignment_costs_what_the_best_of_all_does():
    dice = Random(1)
    for _ in range(200):
        rows, columns = sorted((dice.randint(1, 5), dice.randint(1, 5)))
        costs = [[dice.randint(-3, 6) for _ in range(columns)] for _ in range(rows)]
        totals = {way: sum(map(list.__getitem__, costs, way)) for way in permutations(range(columns), rows)}
        assert totals[tuple(cheapest_columns(costs))] == min(totals.values())


@pytest.mark.parametrize("seed", range(8))
def test_no_other_choice_of_tables_has_fewer_repeats(seed):
    dice, count = Random(seed), 4 + seed % 2
    season, seen = league(8, tables=count), set()

    def repeats(games, way):
        return sum((player, table) in seen for game, table in zip(games, way, strict=True) for player in game)

    for number in range(2, 7):
        order = dice.sample(range(1, 9), 8)
        games = list(zip(order[::2], order[1::2], strict=True))
        chosen = tables(publish(season, *games))
        assert len(set(chosen)) == 4
        assert repeats(games, chosen) == min(repeats(games, way) for way in permutations(range(1, count + 1), 4))
        seen.update((player, table) for game, table in zip(games, chosen, strict=True) for player in game)
        season.add(RoundOpened(number))


def test_a_fixed_table_is_kept_for_a_player_who_is_paired_last():
    season = league(6, tables=3)
    season.add(TableFixed(6, 1))
    assert [publish(season, game)[0].table for game in [(1, 2), (3, 4), (5, 6)]] == [2, 3, 1]
    season.add(RoundOpened(2))
    assert publish(season, (1, 3), (2, 6), (4, 5))[1].table == 1


def test_fixed_players_who_meet_or_share_a_table_are_told_apart():
    season = league(6, tables=3)
    for member, table in {1: 1, 2: 2, 3: 1, 5: 1}.items():
        season.add(TableFixed(member, table))
    games = publish(season, (1, 2), (3, 4), (5, 6))
    assert tables(games) == [2, 1, 3]
    assert table_notes(season, games, NAMES) == [
        "Ada is on table 2, and not on their fixed table 1: table 2 is fixed for Bo.",
        "Ed is on table 3, and not on their fixed table 1: another game has it.",
    ]


def test_too_few_tables_are_shared_evenly():
    season = league(6, tables=2)
    games = publish(season, (1, 2), (3, 4), (5, 6))
    assert tables(games) == [1, 2, 1]
    assert table_notes(season, games, NAMES) == ["Table 1 is shared: there are 3 games and only 2 tables."]


def in_clubs(*clubs):
    season = league(len(clubs), clubs_apart=True)
    for member, club in enumerate(clubs, start=1):
        season.add(ClubNamed(member, club))
    return season


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("Leeds Wardens", "the leeds-wardens club", True),
        ("Leeds Wardens", "Leeds Wadrens", True),
        ("Leeds Wardens", "Leeds Warden", True),
        ("Wardens A", "Wardens B", False),
        ("Bolton", "Boston", False),
        ("East London", "West London", False),
    ],
)
def test_the_spelling_of_a_club_is_forgiven(first, second, same):
    assert (len(set(clubs_of(in_clubs(first, second).members).values())) == 1) is same


def test_club_mates_meet_in_round_one_only_as_often_as_they_must():
    dice = Random(2)
    for _ in range(60):
        clubs = dice.choices(["Ash", "Ash", "Birch", ""], k=dice.randint(2, 15))
        season = in_clubs(*clubs)
        games = [paired for paired in explained(season, 1, propose(season, 1)) if paired.teams[1]]
        mates = [game for game in games if clubs[game.teams[0][0] - 1] == clubs[game.teams[1][0] - 1] != ""]
        assert len(mates) == max(0, max(map(clubs.count, ("Ash", "Birch"))) - (len(clubs) + 1) // 2)
        assert all(game.why.endswith("too few players from elsewhere are free.") for game in mates)


def test_club_mates_whom_the_organiser_pairs_are_said_to_be_so():
    season = in_clubs("Ash", "Birch", "ash", "birch")
    draft = swapped([((1,), (2,)), ((3,), (4,))], 2, 3)
    assert explained(season, 1, draft)[0].why == "Both play for Ash: the organiser chose it."


def test_a_drawn_round_is_not_in_the_order_of_joining():
    season = in_clubs(*[""] * 12)
    assert sum(abs(first[0] - second[0]) == 1 for first, second in propose(season, 1)) < 4
