"""Entries written with only the common names."""

from tests.rules_core.titanicus.battle.support import VOLCANO, Game, duel, hurt, reaver, warhound, warlord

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
