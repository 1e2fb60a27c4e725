"""Turns, rounds and victory."""

import pytest

from rules_core.battle_files.files import read_battle
from rules_core.engine.log import Log
from rules_core.engine.summary import summarise
from rules_core.titanicus.ruleset import TITANICUS
from tests.battles.support import start
from tests.rules_core.titanicus.battle.support import RULES, Game, duel, hurt, reaver, refused, warhound, warlord

MISS = {"hit": [1] * 6}


@pytest.mark.checklist("T139", "T142", "T143", "T144", "C49")
def test_the_smaller_force_adds_the_difference_and_a_wreck_scores_once(rules):
    game = Game({"a": warlord(), "b": warhound(), "c": warhound()}, {"d": reaver(), "e": reaver()}, rules=rules)
    game.set("a", legs=hurt(7)).set("d", body=hurt(6)).set("e", head=hurt(4, 2), body=hurt(5))
    game.do("destroyed", unit="b")
    game.do("destroyed", unit="d")
    game.do("end")
    assert (game.summary.score, game.summary.winner) == ({"red": 16, "blue": 28}, "blue")


@pytest.mark.checklist("T93", "C50")
def test_equal_points_are_a_draw(rules):
    game = Game({"a": warlord(), "b": warhound()}, {"c": reaver(), "d": warhound()}, rules=rules).set(
        "a", head=hurt(5, 3)
    )
    game.do("destroyed", unit="d", fate="silenced")
    game.do("end")
    assert (game.summary.score, game.summary.winner) == ({"red": 12, "blue": 12}, None)


def test_an_open_mission_counts_only_logged_points():
    game = Game({"a": warlord()}, {"b": warhound()}, mission="open")
    game.do("destroyed", unit="b", by="a")
    game.do("points", side="blue", amount=5)
    assert (game.summary.score, game["a"]["crew"]["earned"]) == ({"red": 0, "blue": 5}, 6)


@pytest.mark.parametrize(
    ("chosen", "words"),
    [
        ({"rules": "x"}, "no rules “x”"),
        ({"mission": "x"}, "no mission"),
    ],
)
def test_rules_and_missions_that_are_not_on_offer_are_refused(chosen, words):
    with refused(words):
        Log.start(TITANICUS, start() | chosen)


@pytest.mark.checklist("T141")
def test_the_next_phase_is_offered_until_four_rounds_are_played():
    game = duel(reaver(), reaver())
    seen = []
    while (form := RULES.lead(game.log.state).onward).entry["type"] == "phase":
        game.log = game.log.play(form.entry)
        seen.append(game.summary.phase)
    assert seen == ["strategy", "movement", "damage-control", "combat", "end"] * 4
    assert game.summary.warnings == ()
    assert game.do("phase", round=5, phase="strategy").warnings == ("Titanic Clash ends after round 4.",)


@pytest.mark.checklist("T140")
def test_a_tied_roll_off_is_repeated_and_its_winner_picks():
    answers = {"red/roll-off": [7], "blue/roll-off": [7], "red/roll-off-2": [2], "blue/roll-off-2": [10]}
    assert duel(reaver(), reaver()).do("first-player", answers).summary.startswith("Blue is First")
    assert duel(reaver(), reaver()).do("first-player", answers | {"first-player": "red"}).summary.startswith("Red")


def test_sides_alternate_until_one_passes_and_breaking_the_order_only_warns():
    game = Game({"a": reaver(), "c": reaver(), "d": reaver()}, {"b": reaver()})
    game.do("first-player", side="red")
    game.do("phase", round=1, phase="movement")
    assert game.do("move", unit="a").warnings == ()
    assert game.do("activate", unit="c").warnings == ("It is the turn of Blue.",)
    game.do("pass", side="blue")
    assert game.do("move", unit="d").warnings == ()
    assert "already been activated" in game.do("move", unit="a").warnings[0]
    assert "belongs in the Combat phase" in game.fire("left", MISS).warnings[0]


def test_a_second_shot_or_target_warns_until_the_next_round():
    game = Game({"a": warhound()}, {"b": reaver(), "c": reaver()})
    game.do("phase", round=1, phase="combat")
    assert game.fire("left", MISS).warnings == ()
    assert "already attacked" in game.fire("left", MISS).warnings[0]
    assert "one target" in game.fire("right", MISS, target="c").warnings[0]
    game.do("phase", round=2, phase="combat")
    assert game.fire("left", MISS, target="c").warnings == ()


def test_a_titan_left_out_of_damage_control_is_named():
    game = duel(reaver(), reaver(), shields=1)
    game.do("phase", round=1, phase="damage-control")
    game.do("repair", {"repair": [1, 1, 1]}, unit="a")
    assert game.do("phase", round=1, phase="combat").warnings == ("B was not activated in the Damage Control phase.",)


def test_the_sample_clash(shared):
    summary = summarise(read_battle((shared / "data/samples/clash.jsonl").read_text()))
    vigil = summary.units["vigil"]
    assert (summary.score, summary.winner, summary.warnings) == ({"red": 22, "blue": 0}, "red", ())
    assert (vigil["shields"], vigil["crew"]["earned"], summary.units["cinder"]["body"]) == (2, 6, hurt(5, 1))
