from rules_core.campaign.settings import Scoring
from rules_core.campaign.standings import LeagueGame, standings


def table(*games, players="ABCD", **scoring):
    played = [
        LeagueGame(((home,), (away,)), (scored, conceded), None if scored == conceded else int(conceded > scored))
        for home, scored, conceded, away in games
    ]
    places = standings({p: p for p in players}, played, Scoring(**scoring))
    return [(place.rank, place.player, place.tally.points) for place in places]


def order(games, *tie_breaks, players="ABCD"):
    return " ".join(f"{rank}{player}" for rank, player, _ in table(*games, players=players, tie_breaks=tie_breaks))


def test_a_win_is_three_points_and_a_draw_one():
    assert table(("A", 1, 9, "B"), ("C", 4, 4, "A"), players="ABC") == [(1, "B", 3), (2, "C", 1), (3, "A", 1)]


def test_ties_go_by_difference_then_by_points_scored():
    assert [player for _, player, _ in table(("A", 9, 8, "B"), ("C", 2, 0, "D"))] == ["C", "A", "B", "D"]
    assert [player for _, player, _ in table(("A", 2, 0, "B"), ("C", 9, 7, "D"))] == ["C", "A", "D", "B"]


def test_players_whom_nothing_separates_share_a_rank_and_are_listed_by_name():
    assert table(("Zed", 5, 0, "b"), ("Émile", 5, 0, "C"), players=["Zed", "Émile", "C", "b"]) == [
        (1, "Émile", 3),
        (1, "Zed", 3),
        (3, "b", 0),
        (3, "C", 0),
    ]


# A and B have 3 points. A has the better difference; B scored more, and beat A.
LEVEL = [("B", 9, 8, "A"), ("A", 6, 0, "C"), ("B", 7, 9, "D"), ("D", 1, 0, "C")]


def test_tie_breaks_apply_in_the_order_chosen():
    assert order(LEVEL) == "1D 2A 2B 4C"
    assert order(LEVEL, "vp-difference", "vp-scored", "head-to-head") == "1D 2A 3B 4C"
    assert order(LEVEL, "vp-scored", "vp-difference") == "1D 2B 3A 4C"
    assert order(LEVEL, "head-to-head", "vp-difference") == "1D 2B 3A 4C"


def test_head_to_head_leaves_a_circle_of_wins_to_the_next_tie_break():
    circle = [("A", 1, 0, "B"), ("B", 5, 0, "C"), ("C", 3, 0, "A")]
    assert order(circle, "head-to-head", players="ABC") == "1A 1B 1C"
    assert order(circle, "head-to-head", "vp-scored", players="ABC") == "1B 2C 3A"


def test_head_to_head_counts_only_games_between_those_still_level():
    circle = [("A", 9, 0, "B"), ("B", 2, 0, "C"), ("C", 2, 0, "A")]
    assert order(circle, "vp-scored", "head-to-head", players="ABC") == "1A 2B 3C"


def test_strength_of_schedule_favours_whoever_met_better_opponents():
    assert order(LEVEL, "schedule") == "1D 2B 3A 4C"


def test_a_bye_does_not_weaken_a_schedule():
    # A and B have 3 points. Each opponent of theirs has 6, though A met only one.
    games = [LeagueGame((("A",), ()), None, 0, "bye"), LeagueGame((("B",), ("D",)), None, 0, "forfeit")]
    games += [LeagueGame(((winner,), (loser,)), (1, 0), 0) for winner, loser in ("CA", "CB", "DB", "DE")]
    places = standings({p: p for p in "ABCDE"}, games, Scoring(tie_breaks=("schedule",)))
    assert [(place.rank, place.player) for place in places[2:4]] == [(3, "A"), (3, "B")]
