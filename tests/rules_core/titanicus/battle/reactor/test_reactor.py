"""The Reactor die, overloads, the machine spirit and terrain."""

import pytest

from tests.rules_core.titanicus.battle.support import VOLCANO, Game, hurt, reaver, refused, warhound, warlord


def duel(a, b):
    return Game({"a": a}, {"b": b}, rules="advanced")


def awakened(result):
    return {"reactor": "spirit", "command": [1], "spirit": [result]}


@pytest.mark.checklist("T20", "T22", "C7")
def test_the_reactor_die_and_the_last_hole():
    game, holes = duel(warhound(), reaver()).set("a", reactor=3), []
    for answers in ({"reactor": "blank"}, {"reactor": ["one"]}, {"reactor": "two", "armour": [3]}):
        game.do("push", answers, unit="a")
        holes.append(game["a"]["reactor"])
    assert (holes, game["a"]["body"]) == ([3, 4, 5], hurt(2))
    with refused("last hole"):
        game.do("push", unit="a")


@pytest.mark.checklist("T21")
def test_a_leak_takes_no_reactor_die():
    game = duel(reaver(), reaver()).set("a", body=hurt(0, 1))
    game.do("phase", round=1, phase="end")
    assert game["a"]["reactor"] == 2


@pytest.mark.checklist("T24", "T25")
def test_orange_rolls_a_d6_and_red_a_d10():
    assert duel(reaver(), reaver()).set("a", reactor=6).begin("repair", unit="a").sides == 10
    game = duel(reaver(), reaver()).set("a", reactor=4)
    assert game.begin("repair", unit="a").sides == 6
    game.do("answer", {"overload": [2], "armour": [4], "repair": [1, 1, 1]}, entry=3)
    assert game["a"]["body"] == hurt(2)


@pytest.mark.checklist("T26", "T27", "C9")
def test_a_power_failure_without_shields_is_a_plasma_leak():
    game = duel(reaver(), warhound()).set("a", reactor=4).set("b", reactor=4, shields=0)
    game.do("repair", {"overload": [3], "repair": [1, 1, 1]}, unit="a")
    game.do("repair", {"overload": [4], "hits": [2], "armour": [2, 5], "repair": [1, 1]}, unit="b")
    assert (game["a"]["shields"], game["a"]["body"], game["b"]["body"]) == (0, hurt(0), hurt(3, 1))


@pytest.mark.checklist("T28", "C10")
def test_an_overload_meltdown_takes_no_catastrophic_roll():
    game = duel(warhound(), reaver()).set("a", reactor=5)
    blast = {"radius": [2], "caught": ["b"], "b/hits": [3], "b/location": "body", "b/armour": [2, 3, 6]}
    game.do("repair", {"overload": [9], **blast}, unit="a")
    assert (game["a"]["fate"], game["b"]["body"], game["b"]["shields"]) == ("meltdown", hurt(3), 4)


@pytest.mark.checklist("T29")
def test_a_passed_check_lets_the_attack_go_on():
    game = duel(reaver(right=VOLCANO), warlord())
    game.fire("right", {"reactor": "spirit", "command": [4], "hit": [3], "save": [1, 1]})
    assert (game["a"]["reactor"], game["b"]["shields"]) == (2, 3)


@pytest.mark.checklist("T30", "T31", "C14")
def test_the_spirit_cancels_one_weapon_only():
    game = duel(reaver(right=VOLCANO), warlord())
    game.fire("right", awakened(1))
    game.fire("left", {"hit": [1, 1, 2, 2, 3, 4], "save": [3, 2]})
    assert (game["a"]["reactor"], game["b"]["shields"]) == (2, 4)


@pytest.mark.checklist("T30")
def test_the_spirit_ends_a_move_before_its_second_push():
    game = duel(reaver(), reaver())
    game.do("move", awakened(1), unit="a", dangerous=3, options=["power-to-locomotors", "power-to-stabilisers"])
    assert (game["a"]["reactor"], game["a"]["legs"]) == (2, hurt(0))


@pytest.mark.checklist("T32", "C15")
def test_a_stalwart_repair_comes_before_the_save():
    game = duel(warhound(), reaver()).set("b", shields=2)
    saves = {"repair": [5, 1, 1], "spend": "shields", "save": [1, 3, 2], "save-reroll": [3]}
    game.fire("left", {"hit": [1, 2, 2, 3, 1, 1], **awakened(2), **saves}, range="short", options=["voids-to-full"])
    assert (game["b"]["shields"], game["b"]["reactor"]) == (2, 2)


@pytest.mark.checklist("T33", "T38", "C16")
def test_a_move_in_mid_attack_changes_only_later_attacks():
    game = duel(reaver(), warhound()).set("b", shields=1)
    answers = {"hit": [3, 4, 2], **awakened(3), "stride": [5], "save": [2, 5]}
    lines = game.fire("right", answers, range="short", options=["voids-to-full"]).lines
    assert any('moves 5" straight on' in line for line in lines)
    game.fire("left", {"hit": [3, 3, 1, 1, 2, 2], "location": "legs", "armour": [3, 6]}, arc="rear")
    assert (game["b"]["shields"], game["b"]["reactor"], game["b"]["legs"]) == (0, 2, hurt(3))


@pytest.mark.parametrize("spirit", [awakened(4), {**awakened(5), "spirit/weapon": [1]}], ids=["T34", "T35"])
def test_a_belligerent_titan_smashes_and_so_does_a_predatory_one_whose_weapon_is_disabled(spirit):
    game = duel(reaver(), reaver()).set("a", weapons={"left": "disabled"})
    smash = {"target": "b", "aim": "legs", "smash": [2], "hit": [4, 3], "armour": [4]}
    game.do("push", spirit | {f"spirit/{name}": answer for name, answer in smash.items()}, unit="a")
    assert game["b"]["legs"] == hurt(2)


@pytest.mark.parametrize(("result", "weapon"), [(5, [6]), (6, "right")], ids=["T35", "T36"])
@pytest.mark.checklist("T37")
def test_the_spirit_fires_at_skill_four_with_no_mode_and_declares_no_target(result, weapon):
    game = Game({"a": reaver()}, {"b": reaver(), "c": reaver()}, rules="advanced")
    game.do("phase", round=1, phase="combat")
    shot = {"spirit/weapon": weapon, "spirit/target": "c", "spirit/hit": [3, 4, 4], "spirit/save": [3, 2]}
    game.do("push", awakened(result) | shot, unit="a")
    assert game["c"]["shields"] == 3
    assert game.fire("left", {"hit": [1] * 6}).warnings == ()


@pytest.mark.checklist("T35")
def test_the_weapon_of_a_predatory_titan_need_not_be_in_anyones_sight():
    assert duel(reaver(), reaver()).begin("push", awakened(5), unit="a").text == "Which weapon of A"


@pytest.mark.checklist("T68", "C21")
def test_two_pushes_in_one_attack_go_by_their_units():
    game = duel(reaver(), warlord())
    answers = {"reactor": "one", "hit": [3, 4, 5], "b/reactor": "blank", "save": [1, 3, 2], "save-reroll": [4]}
    game.fire("right", answers, range="short", options=["shieldbane", "voids-to-full"])
    assert (game["a"]["reactor"], game["b"]["reactor"], game["b"]["shields"]) == (2, 1, 3)


@pytest.mark.checklist("T42", "T47", "C3")
def test_difficult_terrain_costs_double():
    game = duel(reaver(), reaver())
    with refused('costs 9"'):
        game.do("move", unit="a", ahead=6, difficult=3)
    game.do("move", {"reactor": "one"}, unit="a", ahead=6, difficult=3, options=["power-to-locomotors"])
    assert game["a"]["reactor"] == 2


@pytest.mark.checklist("T46")
def test_the_move_form_says_what_can_be_stepped_over():
    move = next(form for form in duel(reaver(), reaver()).terminal("a").forms if form.label == "Move")
    assert any('under 4" high' in field.hint for field in move.fields)


@pytest.mark.parametrize(("kind", "fields"), [("terrain", {"inches": 4.5}), ("move", {"dangerous": 4.5})])
@pytest.mark.checklist("T48", "C6")
def test_dangerous_terrain_hits_the_legs_past_the_shields(kind, fields):
    game = duel(reaver(), reaver()).set("a", legs=hurt(2))
    game.do(kind, {"armour": [6]}, unit="a", **fields)
    assert (game["a"]["legs"], game["a"]["shields"]) == (hurt(4), 4)


@pytest.mark.checklist("T49")
def test_deadly_terrain_is_catastrophic():
    game = duel(reaver(), reaver())
    game.log = game.log.play({"type": "terrain", "unit": "a", "kind": "deadly", "answers": {"catastrophe": [8]}})
    assert game["a"]["fate"] == "blown-up"
