"""The matching looks at few pairs, and must find a pairing as good as the best of all."""

from itertools import combinations
from random import Random

import pytest
import rustworkx

from rules_core.campaign.rounds.matching import BYE, Entrant, cheapest_pairs


def field(dice, size, *, rounds, sides):
    """Rivals are near in the table, as Swiss rounds leave them."""
    points = sorted((dice.randrange(dice.choice((2, 8, 60))) for _ in range(size)), reverse=True)
    members, met = dice.sample(range(1, size + 1), size), {member: {} for member in range(1, size + 1)}
    for number in range(1, rounds + 1):
        drawn = sorted(members, key=lambda member: members.index(member) + dice.uniform(0, 6))
        for one, other in zip(drawn[::2], drawn[1::2], strict=False):
            met[one][other] = met[other][one] = (met[one].get(other, (0,))[0] + 1, number)
    # Sometimes one side holds the whole top of the table.
    taken = dice.choice((list, sorted))(dice.choices(sides, k=size))
    resting = {members[0], *dice.sample(members, size // 3)}
    return tuple(
        Entrant(member, score, side, member in resting, tuple((rival, *games) for rival, games in met[member].items()))
        for member, score, side in zip(members, points, taken, strict=True)
    )


def costs(ranked, timetable_round):
    """Of every lawful pair, with each kind of cost in digits of its own."""
    size, last = len(ranked), ranked[-1].points
    hub, *rim = [BYE] * (size % 2) + list(range(1, size + 1))
    turn = ((timetable_round or 1) - 1) % len(rim)
    circle = [hub, *rim[turn:], *rim[:turn]]
    due = dict(zip(circle, circle[::-1], strict=True))
    table = {}
    for one, other in combinations(ranked, 2):
        times, lately = next(((times, last) for rival, times, last in one.met if rival == other.member), (0, 0))
        wish = due[one.member] != other.member if timetable_round else (one.points - other.points) ** 2 * size
        allied = one.side == other.side != ""
        table[one.member, other.member] = allied * 10**24 + times**2 * 10**18 + wish * 10**6 + lately
    for from_last, one in enumerate(ranked[::-1]):
        if size % 2 and one.may_rest:
            wish = due[one.member] != BYE if timetable_round else (one.points - last) ** 2 * size**2 + from_last
            table[one.member, BYE] = wish * 10**6
    return table


@pytest.mark.parametrize("timetable_round", [None, 3])
@pytest.mark.parametrize("sides", [[""], "AB", "AAAB", "ABC", ["A", "B"] * 6 + [""], ["A", ""]])
def test_no_pairing_is_better(sides, timetable_round):
    for seed in range(25):
        dice = Random(seed)
        ranked = field(dice, dice.randint(1, 60), rounds=dice.choice((0, 1, 2, 3, 9)), sides=sides)
        table, everyone = costs(ranked, timetable_round), rustworkx.PyGraph()
        everyone.extend_from_weighted_edge_list([(*pair, 10**25 - cost) for pair, cost in table.items()])
        best = rustworkx.max_weight_matching(everyone, max_cardinality=True, weight_fn=int)

        pairs = cheapest_pairs(ranked, timetable_round)

        assert sorted(member for pair in pairs for member in pair if member) == list(range(1, len(ranked) + 1))
        assert sum(map(table.get, pairs)) == sum(table.get(pair, table.get(pair[::-1])) for pair in best), seed


@pytest.mark.parametrize("timetable_round", [None, 3])
def test_a_larger_field_weighs_no_more_pairs_for_each_player(monkeypatch, timetable_round):
    weighed, solve = [], rustworkx.max_weight_matching
    monkeypatch.setattr(
        rustworkx, "max_weight_matching", lambda graph, **how: weighed.append(graph.num_edges()) or solve(graph, **how)
    )

    cheapest_pairs.__wrapped__(field(Random(1), 401, rounds=3, sides=[""]), timetable_round)

    assert len(weighed) == 1
    assert weighed[0] < 401 * 10


def test_points_of_any_size_are_paired_by_nearness():
    points = (10**12, 10**12 - 10**9, 5, -(10**9))
    ranked = tuple(Entrant(member, score, "", True, ()) for member, score in enumerate(points, start=1))
    assert cheapest_pairs(ranked, None) == ((1, 2), (3, 4))
