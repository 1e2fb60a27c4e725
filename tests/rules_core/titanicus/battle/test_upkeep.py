"""Command checks, movement, the reactor and repairs."""

import pytest

from tests.rules_core.titanicus.battle.support import duel, hurt, reaver, refused, warhound, warlord


@pytest.mark.parametrize(
    ("level", "modifier", "answers", "verdict"),
    [
        (1, 0, {"command": [5]}, "fails"),
        (1, 0, {"command": [6]}, "passes"),
        (1, -5, {"command": [10]}, "passes"),
        (0, 3, {"command": [1]}, "fails"),
        (3, 0, {}, "fails"),
    ],
)
def test_t7_t85_c1_command_checks(level, modifier, answers, verdict):
    game = duel(reaver(), reaver(), head=hurt(2, level))
    assert game.do("command", answers, unit="b", modifier=modifier).summary == f"B {verdict} a Command check."


def test_t39_t40_t41_t42_t43_c3_inches_outside_the_front_arc_cost_double_and_a_push_boosts_one_move():
    game = duel(reaver(), reaver())
    for path in ({"ahead": 6}, {"aside": 3}, {"ahead": 2, "aside": 2, "turns": 2}):
        game.do("move", unit="a", **path)
    game.do("move", unit="a", ahead=9, turns=3, options=["power-to-locomotors", "power-to-stabilisers"])
    assert game["a"]["reactor"] == 3
    with refused('costs 7"'):
        game.do("move", unit="a", ahead=3, aside=2)
    with refused("can make 2 turns"):
        game.do("move", unit="a", turns=3)


def test_t84_t90_t91_t92_c4_only_the_present_level_of_leg_damage_applies():
    game = duel(warlord(), reaver(), legs=hurt(6, 3)).set("a", legs=hurt(4, 2))
    facts = dict(game.terminal("a").facts)
    assert (facts["Speed"], facts["Manoeuvre"]) == ('2"/3"', "0/1")
    lines = game.do("phase", {"a/stabilisers": [3]}, round=1, phase="end").lines
    assert lines == ("A: Stabilisers Damaged, rolls 3: it turns 45° left.",)
    with refused("Immobilised"):
        game.do("move", unit="b")


def test_t44_c5_colliding_titans_hit_each_other_at_their_scale():
    game = duel(warhound(), warlord())
    answers = {
        "hits": [2],
        "location": "legs",
        "armour": [1, 3],
        "b/hits": [3],
        "b/location": "body",
        "b/armour": [2, 6, 6],
    }
    game.do("collision", answers, unit="a", **{"with": "b"})
    assert (game["a"]["legs"], game["b"]["body"]) == (hurt(2), hurt(2))


def test_t45_c6_blocking_terrain_rolls_two_dice_a_hit():
    game = duel(reaver(), reaver())
    game.do("collision", {"hits": [2], "location": "legs", "armour": [5, 6], "armour-2": [6, 6]}, unit="a")
    assert game["a"]["legs"] == hurt(2)


def test_t19_t22_the_last_hole_cannot_be_pushed():
    game = duel(reaver(), warhound(), reactor=4)
    game.do("push", unit="b")
    with refused("last hole"):
        game.do("push", unit="b")
    game.do("push", {"overflow": [3]}, unit="b", override="A stratagem")
    assert (game["b"]["reactor"], game["b"]["body"]) == (5, hurt(2))


def test_t23_t53_c8_overload_strikes_before_any_venting():
    game = duel(reaver(), reaver(), reactor=3)
    game.do("push", unit="b")
    answers = {"overload": [3], "repair": [4, 3, 1]}
    with refused(r"needs a 4\+, and it has 1, 3 left"):
        game.do("repair", answers, unit="b", spend=["vent", "vent"])
    game.do("repair", answers, unit="b", spend=["vent"])
    assert (game["b"]["reactor"], game["b"]["body"]) == (3, hurt(1))


def test_t23_a_red_reactor_overloads_at_strength_ten():
    game = duel(reaver(), reaver(), reactor=6)
    game.do("repair", {"overload": [3], "repair": [1, 1, 1]}, unit="b")
    assert game["b"]["body"] == hurt(2)


def test_t51_t54_c11_collapsed_shields_take_a_six_to_relight():
    game = duel(reaver(), warlord(), shields=0)
    with refused(r"needs a 6\+"):
        game.do("repair", {"repair": [5, 5, 5, 2]}, unit="b", spend=["shields"])
    game.do("repair", {"repair": [6, 5, 5, 2]}, unit="b", spend=["shields"] * 3)
    assert game["b"]["shields"] == 3
    game.fire("right", {"hit": [6, 6, 1], "save": [3, 2]})  # The save is now 3+.
    assert game["b"]["shields"] == 2


def test_t89_repairing_a_burnout_frees_the_shields_within_one_roll():
    game = duel(reaver(), reaver(), body=hurt(4, 2), weapons={"left": "disabled"})
    with refused("Burnout must be repaired first"):
        game.do("repair", {"repair": [4, 5, 6]}, unit="b", spend=["shields"])
    asked = game.begin("repair", {"repair": [4, 5, 6]}, unit="b")
    assert [option.value for option in asked.options] == ["body", "left", "done"]
    game.do("answer", {"spend": "body", "spend-2": "shields", "spend-3": "left"}, entry=3)
    assert (game["b"]["shields"], game["b"]["body"], game["b"]["weapons"]["left"]) == (1, hurt(4, 1), "ready")


def test_t88_c48_a_leak_overflows_only_in_an_end_phase_that_is_logged_and_only_once():
    game = duel(reaver(), warhound(), reactor=4, body=hurt(3, 3))
    game.do("phase", round=3, phase="combat")
    assert game["b"]["reactor"] == 4
    game.do("phase", {"b/overflow": [2]}, round=3, phase="end")
    assert "already reached" in game.do("phase", round=3, phase="end").warnings[0]
    assert (game["b"]["reactor"], game["b"]["body"], game["b"]["destroyed"]) == (5, hurt(5, 3), False)


def test_t87_c48_a_wounded_princeps_may_shut_the_titan_down_until_it_cools_and_restarts():
    game = duel(reaver(), reaver(), head=hurt(5, 3), reactor=5)
    game.do("phase", {"b/princeps": [1]}, round=2, phase="strategy")
    assert (game["b"]["shields"], game.summary.score["red"]) == (0, 16)
    with refused("shut down"):
        game.fire("left", {}, unit="b", target="a")
    with refused("reactor in orange"):
        game.do("restart", unit="b")
    game.do("repair", {"repair": [4, 4, 1]}, unit="b", spend=["vent", "vent"])
    game.do("restart", {"restart": [3]}, unit="b")
    assert (game["b"]["shields"], game["b"]["reactor"], game.summary.score["red"]) == (0, 1, 8)
