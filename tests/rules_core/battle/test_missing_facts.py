"""A typed score is a fact of its own, and what a counted score depends on is asked for."""

import json

import pytest

from battles.results.entries import result_entries
from rules_core.battle_files.files import read_battle, write_battle
from rules_core.engine.log import Log
from rules_core.engine.summary import summarise
from rules_core.refusal import Refusal
from rules_core.registry import ruleset_named
from tests.battles.support import END, kill, start
from tests.rules_core.titanicus.battle.scoring.test_objectives import (
    CRIPPLED,
    RELAY,
    battle,
    fact,
    phase,
    score,
    strike,
)
from titanledger.demo.campaigns import sample_of

ASKING = {"type": "end", "interactive": "all"}
KEEPING_SCORE = {"type": "points", "side": "red", "amount": 0}


def sample_battle(ruleset):
    forces = list(sample_of(ruleset).forces.values())
    sides = [{"id": "red", "force": forces[0]}, {"id": "blue", "force": forces[-1]}]
    return Log.start(ruleset_named(ruleset), {"type": "start", "ruleset": ruleset, "sides": sides})


def duel():
    """Two a side, since a wipe-out needs no score."""
    forces = {side: [{"id": f"{side}{number}", "card": "Reaver"} for number in (1, 2)] for side in ("red", "blue")}
    sides = [{"id": side, "force": {"cards": cards}} for side, cards in forces.items()]
    return read_battle(json.dumps({"type": "start", "ruleset": "titanicus-ii", "sides": sides}))


def a_kill(log):
    first, *_, last = log.state.units
    return {"type": "destroyed", "unit": last, "by": first}


def answered(log, answers):
    """Answers each question as it comes, and fails unless exactly these are asked."""
    for name, answer in answers.items():
        assert log.state.pending.question.name == name
        log = log.play({"type": "answer", "entry": log.state.pending.entry, "answers": {name: answer}})
    assert log.state.ended
    return log


@pytest.mark.parametrize("ruleset", ["titanicus-2018", "titanicus-ii", "titan-legions"])
def test_striking_out_a_kill_leaves_a_typed_score_as_it_is(ruleset):
    log = sample_battle(ruleset)
    loss = a_kill(log)
    log = log.play(*result_entries(log, scores={"red": 20, "blue": 8}, losses={loss["unit"]: loss["by"]}), strike(2))
    for copy in (log, read_battle(write_battle(log))):
        result = summarise(copy)
        assert (result.score, result.winner) == ({"red": 20, "blue": 8}, "red")
        assert not result.units[loss["unit"]]["destroyed"]


def test_a_score_that_is_not_typed_follows_the_log_and_undoing_the_end_drops_a_typed_one():
    log = read_battle(json.dumps(start())).play(kill("anvil", "vixen"), END | {"scores": {"red": 1}})
    assert [score(each) for each in (log, log.play(strike(2)), log.play(strike(3)))] == [
        {"red": 1, "blue": 16},
        {"red": 1, "blue": 0},
        {"red": 4, "blue": 16},
    ]


def test_a_score_cannot_be_typed_for_a_side_that_is_not_there():
    with pytest.raises(Refusal, match="no side “green”"):
        battle(END | {"scores": {"green": 1}})


@pytest.mark.parametrize("begin", [duel, battle])
def test_a_mission_that_the_rules_cannot_count_asks_for_the_score(begin):
    log = begin().play(a_kill(begin()))
    assert score(answered(log.play(ASKING), {"red/score": 7, "blue/score": 2})) == {"red": 7, "blue": 2}
    assert log.play(KEEPING_SCORE, ASKING).state.ended
    with pytest.raises(Refusal, match="How many victory points"):
        result_entries(log, scores={"red": 3}, losses={})


@pytest.mark.parametrize(
    ("objective", "entries", "answers", "points"),
    [
        ("Hold the Centre", [], {"red/near-centre": 1, "red/enemies-near-centre": 0}, 7),
        ("Hold the Centre", [], {"red/near-centre": 0}, 0),
        ("Hold the Centre", [fact("near-centre", 1)], {"red/enemies-near-centre": 2}, 2),
        ("Hold the Centre", [kill("anvil", "vixen")], {}, 0),
        ("Break Through", [], {"red/near-enemy-edge": 1}, 1),
        ("Cripple the Foe", [CRIPPLED], {"red/assets-destroyed": 2}, 6),
        ("Vengeance", [kill("jackal", "anvil")], {"red/marked": ["jackal"]}, 3),
        ("Dark Pledge", [kill("jackal", "anvil"), kill("vixen", "anvil")], {"red/pledged": ["jackal", "vixen"]}, 10),
        ("Penance", [], {}, 0),
    ],
)
def test_the_end_asks_for_what_an_objective_needs(objective, entries, answers, points):
    assert score(answered(battle(KEEPING_SCORE, *entries, ASKING, red=[objective]), answers))["red"] == points


@pytest.mark.parametrize(
    ("before", "after", "answers", "points"),
    [
        ([], [], {"blue/quick-kills": 0}, 0),
        ([], [], {"blue/quick-kills": 1}, 5),
        ([phase(1)], [], {"blue/quick-kills": 0}, 0),
        ([], [phase(4)], {"blue/quick-kills": 0}, 0),
        ([phase(2)], [phase(3)], {}, 5),
        ([phase(3)], [], {}, 0),
    ],
)
def test_a_quick_kill_is_asked_about_unless_the_log_dates_it(before, after, answers, points):
    log = battle(KEEPING_SCORE, *before, kill("anvil", "vixen"), *after, ASKING, blue=["A Quick Kill"])
    assert score(answered(log, answers))["blue"] == points


def test_a_bare_end_ends_as_it_always_did_and_warns_of_what_it_could_not_ask():
    log = battle(KEEPING_SCORE, kill("anvil", "vixen"), END, blue=["A Quick Kill"])
    assert (log.state.ended, score(log)["blue"]) == (True, 5)
    assert "A Quick Kill" in log.outcomes[-1].warnings[0]


def test_an_end_that_waits_lays_the_secrets_open_once_and_leaves_an_open_attack_unfinished():
    attack = {"type": "attack", "unit": "anvil", "weapon": "carapace", "target": "jackal", "range": "long"}
    log = battle(KEEPING_SCORE, attack, ASKING, red=["Break Through"])
    assert "never finished" in log.outcomes[-1].warnings[0]
    for each in (log, answered(log, {"red/near-enemy-edge": 0})):
        assert [secret.name for secret in each.state.revealed] == ["Break Through"]
    with pytest.raises(Refusal, match="still waits"):
        log.play(ASKING)


def test_an_organisers_objective_that_was_never_claimed_is_asked_about_and_is_on_the_result_form():
    log = battle(objectives=[RELAY])
    assert f"did {log.state.side('red').name} claim" in log.play(ASKING).state.pending.question.text
    assert score(answered(log.play(ASKING), {"red/claims-1": 2, "blue/claims-1": 0})) == {"red": 6, "blue": 0}
    claim = {"type": "objective", "side": "blue", "name": RELAY["name"], "count": 1}
    assert score(log.play(*result_entries(log, scores={}, losses={}, facts=[claim]))) == {"red": 0, "blue": 3}


def test_titan_legions_asks_who_holds_the_objectives_if_none_is_logged():
    log = answered(sample_battle("titan-legions").play(ASKING), {"red/held": 3, "blue/held": 1})
    assert score(log) == {"red": 15, "blue": 5}


def test_a_result_can_say_which_survivors_were_compromised_or_shut_down():
    log = read_battle(json.dumps(start()))
    facts = [
        {"type": "survivor", "unit": "anvil", "condition": "compromised"},
        {"type": "survivor", "unit": "jackal", "condition": "shut-down"},
    ]
    assert score(log.play(*result_entries(log, scores={}, losses={}, facts=facts))) == {"red": 4 + 12, "blue": 8}


def test_the_answers_given_at_the_end_outlast_a_correction_that_still_needs_them():
    log = battle(kill("jackal", "anvil"), ASKING)
    log = answered(log, {"red/score": 20, "blue/score": 8}).play(strike(2))
    assert (log.state.ended, score(log), log.flagged) == (True, {"red": 20, "blue": 8}, ())
