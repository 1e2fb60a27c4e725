"""Entries written with only the common names."""

import pytest

from tests.rules_core.titanicus.battle.support import VOLCANO, Game, duel, hurt, reaver, refused, warhound, warlord

SHOT = {"unit": "a", "target": "b", "range": "long", "interactive": True}


def test_an_interactive_attack_goes_from_its_hits_straight_to_the_saves():
    game = duel(reaver(), warhound())
    assert game.begin("attack", {"hit": [4, 1, 1]}, weapon="right", **SHOT).name == "save"
    game.do("answer", {"save": [1]}, entry=2)
    assert (game["b"]["shields"], game["b"]["reactor"]) == (2, 1)


def test_an_interactive_attack_is_asked_its_reroll_but_no_fact_of_the_table():
    game = Game({"a": reaver(left=VOLCANO)}, {"b": warhound(), "c": warhound()})
    answers = {"hit": [4], "save": [1, 6]}
    assert game.begin("attack", answers, weapon="left", options=["voids-to-full"], **SHOT).name == "save-reroll"
    game.do("answer", {"save-reroll": []}, entry=2)
    assert (game["b"]["shields"], game["c"]["shields"]) == (2, 3)


def test_an_interactive_attack_is_not_asked_for_dice_that_change_no_track():
    game = duel(warlord(), reaver())
    game.fire("left", {"hit": [6, 1, 1], "armour": [2]}, range="close", aim="legs", interactive=True)
    assert game["b"]["legs"] == hurt(2)


def test_a_hit_from_the_reactor_may_be_given_as_armour():
    game = duel(reaver(), warhound(), reactor=5, body=hurt(0, 1))
    game.do("phase", {"b/armour": [2]}, round=1, phase="end")
    game.do("repair", {"armour": [2], "repair": [1, 1]}, unit="b")
    assert game["b"]["body"] == hurt(3, 1)


def test_a_late_answer_to_an_end_phase_does_not_turn_the_clock_back():
    game = duel(reaver(), warhound(), reactor=5, body=hurt(0, 1))
    assert game.begin("phase", round=1, phase="end").name == "b/overflow"
    game.begin("phase", round=2, phase="combat")
    game.do("answer", {"b/overflow": [2]}, entry=3)
    assert (game.summary.round, game.summary.phase, game["b"]["body"]) == (2, "combat", hurt(1, 1))


def test_the_override_of_a_correction_covers_the_entry_that_it_gives():
    game = duel(reaver(), warhound(), weapons={"left": "disabled"})
    game.fire("right", {"hit": [1] * 6}, unit="b", target="a")
    shot = {"type": "attack", "unit": "b", "weapon": "left", "target": "a", "range": "long"}
    shot["answers"] = {"hit": [3, 1, 1, 1, 1, 1], "save": [1]}
    game.do("correct", entry=3, override="Agreed at the table", **{"with": shot})
    assert game["a"]["shields"] == 3


@pytest.mark.parametrize("name", ["armour", "overflow"])
def test_a_phase_roll_that_names_no_unit_goes_to_the_titan_that_needs_it(name, rules):
    game = duel(reaver(), warhound(), rules, reactor=5, body=hurt(0, 1)).set("a", head=hurt(5, 3))
    game.do("phase", {name: [3]}, round=1, phase="end")
    game.do("phase", {"princeps": [1]}, round=2, phase="strategy")
    assert (game["b"]["body"], game["a"]["shields"]) == (hurt(2, 1), 0)


def test_a_phase_roll_that_names_no_unit_serves_only_one_titan():
    game = duel(reaver(), warhound(), reactor=5, body=hurt(0, 1)).set("a", reactor=6, body=hurt(0, 1))
    assert game.begin("phase", {"armour": [1]}, round=1, phase="end").name == "b/overflow"
    game.do("answer", {"b/overflow": [3]}, entry=4)
    assert (game["a"]["body"], game["b"]["body"]) == (hurt(0, 1), hurt(2, 1))


def test_two_reactor_faces_in_one_answer_are_refused_with_the_names_to_use():
    game = duel(reaver(left=VOLCANO), warlord(), "advanced")
    with refused("“reactor-2”"):
        game.fire("left", {"reactor": ["one", "two"], "hit": [3]}, options=["voids-to-full"])
