from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core.campaign.events import Retracted, RoundOpened
from rules_core.campaign.fixtures.events import Paired
from rules_core.campaign.fixtures.result_events import Reported
from rules_core.campaign.members.events import Joined, Returned, SideTaken, Withdrew
from rules_core.campaign.rounds.pairings import explained, propose
from rules_core.campaign.season import season_of
from rules_core.campaign.settings import Configured, Settings
from rules_core.refusal import Refusal


def league(players, **chosen):
    return season_of([Configured(Settings(**chosen)), *map(Joined, range(1, players + 1))], {})


def play(season, number):
    season.add(RoundOpened(number))
    pairings = explained(season, number, propose(season, number))
    for paired in pairings:
        season.add(paired)
        if paired.teams[1]:
            season.add(Reported(paired.teams[0][0], len(season.events), (9, 4)))
    return pairings


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(1, 9), st.sampled_from(["swiss", "round-robin"]), st.lists(st.integers(0, 9), max_size=9))
def test_each_active_player_is_paired_once_and_byes_rotate(players, pairing, comings_and_goings):
    season, byes = league(players, pairing=pairing), Counter()
    for number, member in enumerate(comings_and_goings, start=1):
        if member in season.members:
            season.add((Withdrew if season.members[member].active else Returned)(member))
        else:
            season.add(Joined(len(season.members) + 1))
        active, teams = season.members.active(), [paired.teams for paired in play(season, number)]
        assert sorted(each for first, second in teams for each in first + second) == active
        for (resting,) in (first for first, second in teams if not second):
            assert byes[resting] == min(byes[each] for each in active)
            byes[resting] += 1


@pytest.mark.parametrize("players", [4, 7, 10])
def test_a_round_robin_has_everyone_meet_once(players):
    season, rounds = league(players, pairing="round-robin"), players - 1 + players % 2
    games = [frozenset(paired.teams) for number in range(1, rounds + 1) for paired in play(season, number)]
    assert len(set(games)) == len(games) == rounds * (rounds + 1) // 2


def test_five_a_side_needs_rematches_only_in_round_six_and_says_why():
    season = league(10, sides=("Loyal", "Traitor"))
    for member in season.members:
        season.add(SideTaken(member, "Loyal" if member <= 5 else "Traitor"))
    assert {paired.why for number in range(1, 6) for paired in play(season, number)} == {""}
    assert ["no new opponent is left" in paired.why for paired in play(season, 6)] == [True] * 5


def test_allies_who_meet_again_had_other_allies_to_meet():
    season = league(4, sides=("Loyal", "Traitor"))
    for member in season.members:
        season.add(SideTaken(member, "Loyal" if member <= 3 else "Traitor"))
    season.add(Paired(1, ((1,), (2,))))
    season.add(Paired(1, ((1,), (4,)), extra=True))
    season.add(RoundOpened(2))
    rematch, _ = explained(season, 2, [((1,), (2,)), ((3,), (4,))])
    assert rematch.why.startswith("A rematch of round 1: the organiser chose it.")


def test_a_rematch_made_by_hand_says_so_and_keeps_saying_so():
    season = league(6)
    draft = [paired.teams for paired in play(season, 1)]
    season.add(RoundOpened(2))
    for paired in explained(season, 2, draft):
        assert paired.why == "A rematch of round 1: the organiser chose it."
        season.add(paired)
    assert explained(season, 2, draft[:1])[0].why.endswith("the organiser chose it.")


def test_undoing_a_swap_cannot_pair_a_player_twice():
    season = league(3).after(Paired(1, ((1,), (2,))), Retracted((5,)), Paired(1, ((1,), (3,))))
    with pytest.raises(Refusal, match="twice in round 1"):
        season.check(Retracted((6,)))
    season.check(Retracted((6, 7)))
    assert season.after(Retracted((6, 7))).schedule.paired_in(1) == {1, 2}
