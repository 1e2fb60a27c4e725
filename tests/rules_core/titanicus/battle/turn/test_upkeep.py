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
@pytest.mark.checklist("T7", "T85", "C1")
def test_command_checks(level, modifier, answers, verdict):
    game = duel(reaver(), reaver(), head=hurt(2, level))
    assert game.do("command", answers, unit="b", modifier=modifier).summary == f"B {verdict} a Command check."


@pytest.mark.checklist("T39", "T40", "T41", "T42", "T43", "C3")
def test_inches_outside_the_front_arc_cost_double_and_a_push_boosts_one_move():
    game = duel(reaver(), reaver())
    for path in ({"ahead": 6}, {"aside": 3}, {"ahead": 2, "aside": 2, "turns": 2}):
        game.do("move", unit="a", **path)
    game.do("move", unit="a", ahead=9, turns=3, options=["power-to-locomotors", "power-to-stabilisers"])
    assert game["a"]["reactor"] == 3
    with refused('costs 7"'):
        game.do("move", unit="a", ahead=3, aside=2)
    with refused("can make 2 turns"):
        game.do("move", unit="a", turns=3)


@pytest.mark.checklist("T84", "T90", "T91", "T92", "C4")
def test_only_the_present_level_of_leg_damage_applies():
    game = duel(warlord(), reaver(), legs=hurt(6, 3)).set("a", legs=hurt(4, 2))
    facts = dict(game.terminal("a").facts)
    assert (facts["Speed"], facts["Manoeuvre"]) == ('2"/3"', "0/1")
    lines = game.do("phase", {"a/stabilisers": [3]}, round=1, phase="end").lines
    assert lines == ("A: Stabilisers Damaged, rolls 3: it turns 45° left.",)
    with refused("Immobilised"):
        game.do("move", unit="b")


@pytest.mark.checklist("T44", "C5")
def test_colliding_titans_hit_each_other_at_their_scale():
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


@pytest.mark.checklist("T45", "C6")
def test_blocking_terrain_rolls_two_dice_a_hit():
    game = duel(reaver(), reaver())
    game.do("collision", {"hits": [2], "location": "legs", "armour": [5, 6], "armour-2": [6, 6]}, unit="a")
    assert game["a"]["legs"] == hurt(2)


@pytest.mark.checklist("T19", "T22")
def test_the_last_hole_cannot_be_pushed():
    game = duel(reaver(), warhound(), reactor=4)
    game.do("push", unit="b")
    with refused("last hole"):
        game.do("push", unit="b")
    game.do("push", {"overflow": [3]}, unit="b", override="A stratagem")
    assert (game["b"]["reactor"], game["b"]["body"]) == (5, hurt(2))


@pytest.mark.checklist("T23", "T53", "C8")
def test_overload_strikes_before_any_venting():
    game = duel(reaver(), reaver(), reactor=3)
    game.do("push", unit="b")
    answers = {"overload": [3], "repair": [4, 3, 1]}
    with refused(r"needs a 4\+, and it has 1, 3 left"):
        game.do("repair", answers, unit="b", spend=["vent", "vent"])
    game.do("repair", answers, unit="b", spend=["vent"])
    assert (game["b"]["reactor"], game["b"]["body"]) == (3, hurt(1))


@pytest.mark.checklist("T23")
def test_a_red_reactor_overloads_at_strength_ten():
    game = duel(reaver(), reaver(), reactor=6)
    game.do("repair", {"overload": [3], "repair": [1, 1, 1]}, unit="b")
    assert game["b"]["body"] == hurt(2)


@pytest.mark.checklist("T51", "T54", "C11")
def test_collapsed_shields_take_a_six_to_relight():
    game = duel(reaver(), warlord(), shields=0)
    with refused(r"needs a 6\+"):
        game.do("repair", {"repair": [5, 5, 5, 2]}, unit="b", spend=["shields"])
    game.do("repair", {"repair": [6, 5, 5, 2]}, unit="b", spend=["shields"] * 3)
    assert game["b"]["shields"] == 3
    game.fire("right", {"hit": [6, 6, 1], "save": [3, 2]})  # The save is now 3+.
    assert game["b"]["shields"] == 2


@pytest.mark.checklist("T89")
def test_repairing_a_burnout_frees_the_shields_within_one_roll():
    game = duel(reaver(), reaver(), body=hurt(4, 2), weapons={"left": "disabled"})
    with refused("Burnout must be repaired first"):
        game.do("repair", {"repair": [4, 5, 6]}, unit="b", spend=["shields"])
    asked = game.begin("repair", {"repair": [4, 5, 6]}, unit="b")
    assert [option.value for option in asked.options] == ["body", "left", "done"]
    game.do("answer", {"spend": "body", "spend-2": "shields", "spend-3": "left"}, entry=3)
    assert (game["b"]["shields"], game["b"]["body"], game["b"]["weapons"]["left"]) == (1, hurt(4, 1), "ready")


@pytest.mark.checklist("T88", "C48")
def test_a_leak_overflows_only_in_an_end_phase_that_is_logged_and_only_once():
    game = duel(reaver(), warhound(), reactor=4, body=hurt(3, 3))
    game.do("phase", round=3, phase="combat")
    assert game["b"]["reactor"] == 4
    game.do("phase", {"b/overflow": [2]}, round=3, phase="end")
    assert "already reached" in game.do("phase", round=3, phase="end").warnings[0]
    assert (game["b"]["reactor"], game["b"]["body"], game["b"]["destroyed"]) == (5, hurt(5, 3), False)


def test_a_trackers_new_round_leaks_once_and_not_after_a_logged_end_phase():
    game = duel(reaver(), reaver(), body=hurt(1, 1))
    summary = game.do("round", round=2).summary
    assert summary == "Round 2 begins, and damaged reactors leak. B: reactor 1 → 2."
    game.do("round", round=2)
    assert game["b"]["reactor"] == 2
    game.do("phase", round=2, phase="end")
    game.do("round", round=3)
    assert game["b"]["reactor"] == 3


@pytest.mark.checklist("T87", "C48")
def test_a_wounded_princeps_may_shut_the_titan_down_until_it_cools_and_restarts():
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
