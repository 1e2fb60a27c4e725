import pytest

from tests.rules_core.titanicus.battle.support import CLAW, VOLCANO, Game, hurt, reaver, refused, warhound, warlord


def battle(a, b):
    return Game({"a": a}, {"b": b}, rules="advanced")


def ordered(game, order, phase):
    game.do("order", unit="a", order=order, issued=True)
    game.do("phase", round=1, phase=phase)
    return game


@pytest.fixture
def pack():
    game = Game({"a": warhound(), "b": warhound()}, {"r": reaver()}, rules="advanced")
    game.do("squadron", units=["a", "b"])
    return game.set("a", shields=2).set("r", shields=0)


@pytest.mark.checklist("C39", "T12")
def test_a_charge_adds_a_die_for_each_full_three_inches():
    game = ordered(battle(reaver(), warhound()), "charge", "movement")
    answers = {"smash": [1], "hit": [4, 6, 3], "armour": [1, 6]}
    assert not game.fire("smash", answers, range="close", aim="legs", charge=8).warnings
    assert (game["b"]["legs"], game["b"]["shields"]) == (hurt(2, 1), 3)
    game.do("phase", round=1, phase="combat")
    assert not game.fire("smash", {"smash": [1], "hit": [1]}, range="close").warnings


@pytest.mark.checklist("T12")
def test_the_inches_of_a_logged_charge_need_not_be_given_again():
    game = ordered(battle(reaver(left=CLAW), warhound()), "charge", "movement")
    game.do("move", unit="a", ahead=6)
    assert game.begin("attack", unit="a", weapon="left", target="b").count == 5


@pytest.mark.checklist("T12")
def test_a_gun_gains_nothing_from_a_charge():
    with refused("Smash Attack or a Melee weapon"):
        battle(reaver(), warhound()).fire("left", {}, charge=6)


@pytest.mark.checklist("T11")
def test_first_fire_is_one_weapon_which_may_fire_again_in_combat():
    game = ordered(battle(reaver(), warhound()), "first-fire", "movement")
    assert not game.fire("left", {"hit": [1] * 6}).warnings
    assert "the one attack" in game.fire("right", {"hit": [1] * 3}).warnings[0]
    game.do("phase", round=1, phase="combat")
    assert not game.fire("left", {"hit": [1] * 6}).warnings


@pytest.mark.checklist("T14")
def test_full_stride_forbids_attacks():
    with refused("Full Stride"):
        ordered(battle(reaver(), warhound()), "full-stride", "combat").fire("left", {})


@pytest.mark.checklist("C14", "T30")
def test_the_spirit_cancels_one_weapon_only():
    game = battle(reaver(right=VOLCANO), warlord())
    game.fire("right", {"reactor": "spirit", "command": [3], "spirit": [1]})
    game.fire("left", {"hit": [1, 1, 2, 2, 3, 4], "save": [3, 2]})
    assert (game["a"]["reactor"], game["b"]["shields"]) == (2, 4)


@pytest.mark.checklist("C21", "T68")
def test_both_sides_roll_the_reactor_die_in_one_attack():
    game = battle(reaver(), warlord())
    answers = {"reactor": ["one"], "hit": [3, 4, 5], "reactor-2": "blank", "save": [1, 3, 2], "save-reroll": [4]}
    game.fire("right", answers, range="short", options=["shieldbane", "voids-to-full"])
    assert (game["a"]["reactor"], game["b"]["reactor"], game["b"]["shields"]) == (2, 1, 3)


@pytest.mark.checklist("C44", "T125")
def test_merged_shields_save_on_either_level_and_share_the_failures(pack):
    answers = {"hit": [3, 4, 5, 6, 1, 2], "shields-of": "b", "save": [1, 2, 2, 3], "b/failures": 2}
    pack.fire("left", answers, unit="r", target="a", merged_with="b")
    assert (pack["a"]["shields"], pack["b"]["shields"]) == (1, 1)


@pytest.mark.checklist("T125")
def test_a_titan_with_no_shields_shelters_and_surplus_failures_are_lost(pack):
    pack.set("a", shields=0).fire("left", {"hit": [3] * 6, "save": [1] * 6}, unit="r", target="a", merged_with=["b"])
    assert (pack["b"]["shields"], pack["a"]["body"]) == (0, hurt(0))


@pytest.mark.checklist("T125")
def test_merged_shields_forbid_a_targeted_attack_and_need_a_friend(pack):
    with refused("shields"):
        pack.set("a", shields=0).fire("left", {}, unit="r", target="a", merged_with="b", aim="head")
    with refused("cannot merge"):
        pack.fire("left", {}, unit="r", target="a", merged_with="r")


@pytest.mark.parametrize(("phase", "lost"), [("combat", 1), ("movement", 0)])
@pytest.mark.checklist("C44", "T124")
def test_a_coordinated_strike_adds_one_to_armour_in_combat_only(pack, phase, lost):
    answers = {"hit": [2, 2, 1, 1, 1, 1], "location": "body", "armour": [4, 1]}
    ordered(pack, "first-fire", phase).fire("left", answers, target="r", range="short", arc="side", coordinated=True)
    assert pack["r"]["body"] == hurt(lost)
