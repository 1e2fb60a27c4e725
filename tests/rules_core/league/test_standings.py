from rules_core.league.standings import Game, standings


def table(*games, players="ABCD"):
    played = [
        Game(((home,), (away,)), (scored, conceded), None if scored == conceded else int(conceded > scored))
        for home, scored, conceded, away in games
    ]
    return [(place.rank, place.player, place.tally.points) for place in standings({p: p for p in players}, played)]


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
