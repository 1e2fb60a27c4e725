"""Objectives that count themselves, and the scoring that leaders bring in Titanicus 2018."""

import pytest

from rules_core.engine.log import Log
from rules_core.titanicus.ruleset import TITANICUS
from tests.rules_core.missions.support import (
    END,
    SNAKE,
    SPINE,
    battle,
    in_every_game,
    lose,
    score,
    scored_for,
    secret,
    warned,
    with_objectives,
)

SCALE = {"name": "Scale", "points": 1, "per": "enemy-scale-destroyed"}
SHARE = {"name": "Share", "points": 1, "per": "enemy-points-destroyed"}
QUIET = with_objectives({"name": "Unused", "points": 1})
COURT = {"id": "court", "class": "Cerastus", "knights": [{"pattern": "Acheron"}] * 3, "seneschal": True}
HEADSHOT = {"type": "adjust", "unit": "hound", "change": {"head": {"critical": 4}}, "answers": {"catastrophe": [1]}}


def duel(mission, *entries, red=None, blue=None, banners=(), **settings):
    """A Reaver against a Warlord and a Warhound, each side with a Princeps Seniores."""
    reaver = {"id": "reaver", "class": "Reaver", "seniores": True} | (red or {})
    foes = [{"id": "lord", "class": "Warlord", "seniores": True} | (blue or {}), {"id": "hound", "class": "Warhound"}]
    sides = [
        {"id": "red", "force": {"reinforcements": [reaver]}},
        {"id": "blue", "force": {"reinforcements": foes, "banners": list(banners)}},
    ]
    start = {"type": "start", "ruleset": TITANICUS.id, "mission": mission, "sides": sides, **settings}
    return Log.start(TITANICUS, start).play(*entries)


@in_every_game
def test_points_destroyed_are_a_share_of_the_enemys_rounded_down(game):
    log = battle(game, with_objectives(SHARE, SCALE))
    first, *rest = log.state.survivors("blue")
    log = log.play(lose(first.id))

    assert scored_for(log, "Share") == 100 * first.card.points // log.state.side("blue").points
    assert scored_for(log, "Scale") == first.card.worth
    assert scored_for(log.play(*(lose(unit.id) for unit in rest)), "Share") == 100


@pytest.mark.parametrize("game", ["titan-legions", "titanicus-ii"])
def test_in_a_game_without_leaders_the_costliest_titan_leads(game):
    log = battle(game, with_objectives(SNAKE))
    leader = max(log.state.survivors("blue"), key=lambda unit: (unit.card.crew is not None, unit.card.points))
    others = (lose(unit.id) for unit in log.state.survivors("blue") if unit != leader)

    assert any(f"is led by {leader.name}" in line for line in log.outcomes[0].lines)
    assert [scored_for(each, SNAKE["name"]) for each in (log.play(lose(leader.id)), log.play(*others))] == [10, 0]


def test_the_highest_band_reached_scores_and_a_leader_scores_only_for_its_hunter():
    assert score(duel(SPINE, lose("hound"))) == {"red": 5, "blue": 0}
    assert score(duel(SPINE, lose("lord"), lose("reaver"))) == {"red": 20, "blue": 15}


def test_a_banner_counts_once_it_is_wholly_destroyed_and_unless_it_died_gloriously():
    log = duel(with_objectives(SCALE, SNAKE), banners=[COURT])
    glorious = secret("A Glorious Death", "blue") | {"targets": ["court"]}

    assert score(log.play({"type": "adjust", "unit": "court", "change": {"knights": -2}}))["red"] == 0
    assert score(log.play(lose("court")))["red"] == log.state.units["court"].figures.scale + 10
    assert score(log.play(glorious, lose("court"), END))["red"] == 0


def test_a_titan_that_takes_over_under_fluid_command_structure_is_no_leader():
    log = duel(with_objectives(SNAKE), lose("lord"), lose("hound"), blue={"legio": "Praesagius"})

    assert score(log)["red"] == 10


def test_titanic_decapitation_counts_a_logged_head_kill_and_asks_about_any_other():
    held = duel(QUIET, secret("Titanic Decapitation"))
    by_the_legs = HEADSHOT | {"change": {"legs": {"critical": 4}}}
    asked = held.play(lose("hound"), END | {"interactive": True})

    assert [score(held.play(blow, END | {"interactive": True}))["red"] for blow in (HEADSHOT, by_the_legs)] == [5, 0]
    assert score(asked.play({"type": "answer", "entry": 4, "answers": {"red/head-kills": 1}}))["red"] == 5


@pytest.mark.parametrize("trait", ["Black Banner", "Noble Legacy"])
def test_a_princeps_trait_scores_for_coming_through_if_the_side_has_no_tertiary_objective(trait):
    log = duel(QUIET, red={"trait": trait})
    crippled = {"type": "adjust", "unit": "reaver", "set": {"legs": {"critical": 3}}}
    endings = ([], [lose("reaver")], [crippled], [secret("No Prisoners")])

    assert [score(log.play(*ending, END))["red"] for ending in endings] == [5, 0, 0, 0]


@pytest.mark.parametrize(
    ("trait", "answers", "points"),
    [("Paragon of Conquest", {"red/in-enemy-zone": 1}, 5), ("Enduring Hatred", {"red/enduring-hatred": 4}, 4)],
)
def test_a_trait_that_the_log_cannot_score_is_asked_about(trait, answers, points):
    log = duel(QUIET, red={"trait": trait})

    assert trait in warned(log.play(END))
    assert [score(log.play(END | {"answers": given}))["red"] for given in ({}, answers)] == [0, points]


def test_the_banner_of_the_high_king_yields_a_d3():
    log = duel(QUIET, banners=[COURT | {"quality": "Banner of the High King"}])
    asked = log.play(lose("court"), END | {"interactive": True})

    assert log.play(END | {"interactive": True}).state.ended
    assert asked.state.pending.question.sides == 3
    assert score(asked.play({"type": "answer", "entry": 3, "answers": {"red/standard-taken": [2]}}))["red"] == 2


def test_a_battle_that_release_1_0_0_could_play_counts_none_of_these():
    log = duel("open", secret("Titanic Decapitation", "red"), HEADSHOT, END, blue={"trait": "Black Banner"})

    assert score(log) == {"red": 0, "blue": 0}
