"""Claims: their rounds, caps and sides, and the score by round."""

import pytest

from rules_core.engine.reported import claims_in_all, claims_possible
from rules_core.engine.summary import summarise
from rules_core.refusal import Refusal
from tests.rules_core.missions.support import (
    END,
    MARKERS,
    SPINE,
    battle,
    claim,
    in_every_game,
    in_round,
    score,
    strike,
    warned,
    with_objectives,
)

GAME = "titanicus-2018"


@in_every_game
def test_a_claim_scores_in_the_round_in_which_it_is_logged(game):
    log = battle(game, SPINE, in_round(game, 2), claim(count=3), claim(side="blue"), in_round(game, 3), claim(), END)

    by_round = {"2": {"red": 6, "blue": 2}, "3": {"red": 2, "blue": 0}, "end": {"red": 0, "blue": 0}}
    assert (summarise(log).score_by_round, score(log)) == (by_round, {"red": 8, "blue": 2})


@in_every_game
def test_a_claim_that_is_too_early_is_logged_with_a_warning_and_scores_nothing(game):
    log = battle(game, SPINE, claim())

    assert "from round 2" in warned(log)
    assert summarise(log).score_by_round == {"end": {"red": 0, "blue": 0}}


def test_a_claim_that_goes_past_the_cap_is_void_and_uses_none_of_it():
    log = battle(GAME, SPINE, in_round(GAME, 2), claim(count=2), claim(count=2))

    assert "Claim up to 1 instead" in warned(log)
    assert [score(each)["red"] for each in (log, log.play(claim()), log.play(claim(), claim()))] == [4, 6, 6]


def test_undoing_a_claim_lets_a_later_one_score_and_moving_a_phase_moves_its_claims():
    log = battle(GAME, SPINE, in_round(GAME, 2), claim(count=3), claim(count=2)).play(strike(3))

    assert (score(log)["red"], log.outcome(4).warnings) == (4, ())
    assert "4" in summarise(log.play(strike(2) | {"with": in_round(GAME, 4)})).score_by_round
    assert score(log.play(strike(2)))["red"] == 0


def test_only_its_own_side_scores_an_objective():
    log = battle(GAME, with_objectives({"name": "Escape", "points": 5, "side": "blue"}), claim("Escape"))

    assert "Only" in warned(log)
    assert score(log.play(claim("Escape", "blue"))) == {"red": 0, "blue": 5}


def test_a_total_sets_its_rounds_count_however_often_or_late_it_comes():
    three = claim(round=2, total=3)
    log = battle(GAME, SPINE, in_round(GAME, 2), three, three, in_round(GAME, 3), claim(round=2, total=1))

    assert summarise(log).score_by_round["2"]["red"] == score(log)["red"] == 2
    assert score(log.play(strike(3), strike(6)))["red"] == 6


def test_claims_climb_their_bands():
    stages = {"name": "Stages", "bands": [[1, 2], [3, 10]]}
    log = battle(GAME, with_objectives(stages), claim("Stages"), in_round(GAME, 2), claim("Stages", count=2))

    assert [each["red"] for each in summarise(log).score_by_round.values()] == [2, 8, 0]


def test_the_result_form_offers_what_all_the_rounds_together_allow():
    log = battle(GAME, SPINE)
    markers = log.state.objective("Markers")
    most, too_many = (claims_in_all(log.state, "red", markers, count) for count in (12, 13))

    assert claims_possible(log.state, "red", markers) == range(13)
    assert summarise(log.play(most)).score_by_round == {"end": {"red": 24, "blue": 0}}
    assert score(log.play(too_many))["red"] == 0


def test_a_round_that_the_mission_lacks_cannot_be_claimed_in():
    with pytest.raises(Refusal, match="ends after round 5"):
        battle(GAME, SPINE, claim(round=6))


def test_a_battles_own_objectives_take_the_same_terms_and_keep_their_names():
    own = MARKERS | {"points": 7, "side": "red"}
    log = battle(GAME, SPINE, in_round(GAME, 2), claim(), claim("Markers (mission)"), objectives=[own])

    assert score(log)["red"] == 9


@in_every_game
def test_the_rounds_add_up_to_a_typed_score(game):
    points = {"type": "points", "side": "red", "amount": 4}
    log = battle(game, SPINE, points, END | {"scores": {"red": 3, "blue": 9}})

    assert summarise(log).score_by_round == {"1": {"red": 4, "blue": 0}, "end": {"red": -1, "blue": 9}}
