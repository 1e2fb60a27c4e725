import pytest
from msgspec.structs import replace

from rules_core.titanicus.figures import BannerFigures, IonRow, Knight, Trait
from tests.rules_core.titanicus.battle.support import (
    INFERNO,
    SUNFURY,
    VOLCANO,
    WARP,
    Game,
    gun,
    hurt,
    reaver,
    refused,
    warhound,
)

WEAPONS = {
    "cannon": gun("Rapid-Fire Battlecannon", 2, 5, (8, 24), (1, 0), "ordnance"),
    "thermal": gun("Thermal", 1, 8, (6, 12), (0, -1), "fusion"),
    "avenger": gun("Avenger", 8, 3, (8, 24), (1, 0), "rapid"),
    "sword": gun("Sword", 1, 7, (2, None), (1, 0), "melee"),
    "melta": gun("Meltagun", 1, 8, (3, None), (0, 0), "automatic-hits"),
    "gauntlet": gun("Ion Gauntlet Shield Shock Blast", 2, 6, (4, 12), (0, 0)),
}


def banner(*loadouts, **figures):
    return BannerFigures(
        chassis="Questoris", scale=3, command=6, ballistic_skill=4, weapon_skill=3, speed=10,
        direct=9, devastating=13, critical=16, structure=3,
        ion_shields=(IonRow(1, (4, 5, 6, 0, 0)), IonRow(2, (3, 4, 5, 6, 0)), IonRow(5, (2, 3, 4, 5, 6))),
        knights=tuple(Knight("Scion", tuple(arms.split())) for arms in loadouts),
        weapons={key: WEAPONS[key] for arms in loadouts for key in arms.split()}, **figures,
    )  # fmt: skip


THREE = banner("cannon", "cannon", "cannon")


def battle(a, b, **others):
    return Game({"a": a}, {"b": b, **others}, rules="advanced")


def markers(game, unit="b"):
    return game[unit]["knights"], game[unit]["damage"], game[unit]["shaken"]


@pytest.mark.checklist("C45", "T129")
def test_each_kind_of_weapon_is_one_attack_with_the_dice_of_all_who_carry_it():
    game = battle(banner("cannon", "cannon", "thermal"), reaver())
    game.fire("Battlecannon", {"hit": [4, 5, 1, 2], "save": [3, 2]})
    game.fire("thermal", {"hit": [5], "save": [3]})
    assert game["b"]["shields"] == 3


@pytest.mark.checklist("C22")
def test_strength_3_is_harmless_until_within_two_inches():
    game = battle(banner("avenger"), reaver())
    game.fire("avenger", {"hit": [6, 5, 4, 3, 2, 1, 1, 1]})
    answers = {"hit": [2, 2, 1, 1, 1, 1, 1, 1], "location": "body", "armour": [5, 6]}
    game.fire("avenger", answers, range="close", arc="rear")
    assert (game["b"]["shields"], game["b"]["body"]) == (4, hurt(2))


@pytest.mark.parametrize(("knights", "dice"), [(None, 6), (1, 4)])
@pytest.mark.checklist("T129")
def test_every_gun_counts_of_the_knights_who_can_fire(knights, dice):
    game = battle(banner("cannon", "cannon cannon"), reaver())
    assert game.begin("attack", unit="a", weapon="cannon", target="b", range="long", knights=knights).count == dice


@pytest.mark.checklist("T129")
def test_knights_within_two_inches_use_weapon_skill_and_pass_the_shields():
    game = battle(THREE, reaver())
    answers = {"hit": [2, 3, 1, 1], "hit-2": [2, 1], "save": [1], "location": "body", "armour": [5]}
    game.fire("cannon", answers, range="short", knights_close=1)
    assert (game["b"]["shields"], game["b"]["body"]) == (3, hurt(1))


@pytest.mark.checklist("T129")
def test_hits_from_near_and_far_are_one_pool_on_an_unshielded_titan():
    game = battle(THREE, reaver()).set("b", shields=0)
    answers = {"hit": [3, 1, 1, 1], "hit-2": [2, 1], "location": "body", "armour": [5, 5]}
    game.fire("cannon", answers, range="short", knights_close=1)
    assert game["b"]["body"] == hurt(2)


def test_the_blasts_of_knights_near_and_far_can_each_be_placed():
    arms = banner("cannon", "cannon")
    arms = replace(arms, weapons={"cannon": gun("Blaster", 1, 8, (8, 24), (0, 0), Trait("blast", 3))})
    game = battle(arms, reaver(), c=warhound())
    answers = {"hit": [6], "hit-2": [6], "touched-1": [], "touched-1-2": ["c"]}
    assert game.begin("attack", answers, unit="a", weapon="cannon", target="b", range="short", knights_close=1)
    assert "touched-1-2" in game.log.state.pending.answered


@pytest.mark.parametrize(
    ("facts", "words"), [({"knights": 4}, "from 1 to 3"), ({"knights": 1, "knights_close": 2}, "Give fewer")]
)
def test_more_knights_than_there_are_cannot_fire(facts, words):
    with refused(words):
        battle(THREE, reaver()).fire("cannon", {}, **facts)


@pytest.mark.checklist("T130")
def test_a_banner_smashes_only_as_it_charges_a_unit_no_larger():
    game = battle(THREE, THREE, c=warhound())
    for facts in ({}, {"charge": 6, "target": "c"}):
        with refused("can Smash only as it charges"):
            game.fire("smash", {}, range="close", **facts)
    assert game.begin("attack", {"smash": [1, 2, 3]}, unit="a", weapon="smash", target="b", charge=7).count == 8


@pytest.mark.checklist("C46", "T131", "T132", "T133", "T135", "T137")
def test_ion_saves_a_lost_knight_and_shaken():
    game = battle(reaver(left=SUNFURY), banner(*["cannon"] * 4))
    game.do("order", unit="b", order="full-stride", issued=True)
    game.fire("left", {"hit": [3, 4, 5, 6], "save": [5, 4, 2, 1], "armour": [5, 2, 6], "command": [5]})
    assert (*markers(game), game["b"]["order"]) == (3, 0, True, None)
    assert ("Speed", '7"') in game.terminal("b").facts


@pytest.mark.checklist("C47", "T134", "T136")
def test_a_critical_hit_with_one_point_left_kills_two():
    game = battle(reaver(left=VOLCANO), THREE).set("b", damage=2)
    game.fire("left", {"reactor": "blank", "hit": [3], "armour": [1, 6], "command": [6], "command-2": [9]})
    assert markers(game) == (1, 0, False)


@pytest.mark.checklist("T126", "T131")
def test_a_banner_has_no_location_or_rear_and_saves_within_two_inches():
    game = battle(reaver(), THREE)
    game.fire("left", {"hit": [6, 6, 1, 1, 1, 1], "save": [3, 2], "armour": [3]}, range="close", arc="rear")
    assert markers(game) == (3, 0, False)


@pytest.mark.parametrize(("traits", "saves"), [(("shieldbane",), {"save": [5]}), (("bypass",), {})])
@pytest.mark.checklist("T117")
def test_shieldbane_weakens_ion_shields_and_bypass_ignores_them(traits, saves):
    game = battle(reaver(left=gun("Gun", 1, 8, (8, 24), (0, 0), *traits)), THREE)
    game.fire("left", {"hit": [3], "armour": [2], **saves})
    assert markers(game) == (3, 1, False)


@pytest.mark.parametrize(("aim", "chooser"), [(None, "blue"), ("knight", "red")])
@pytest.mark.checklist("T135")
def test_the_owner_picks_the_dead_unless_the_attack_was_targeted(aim, chooser):
    game = battle(reaver(), banner("thermal", "cannon", "cannon")).set("b", damage=3)
    answers = {"hit": [6, 1, 1], "save": [1], "armour": [2]}
    shot = {"unit": "a", "weapon": "right", "target": "b", "range": "short", "aim": aim, "interactive": "all"}
    question = game.begin("attack", answers, **shot)
    assert (question.name, question.side) == ("knight", chooser)
    game.do("answer", {"knight": 1, "command": [10]}, entry=game.log.state.pending.entry)
    with refused("0 Knights left with the Thermal"):
        game.fire("thermal", {}, unit="b", target="a")


def test_the_leader_and_the_lancer_help_only_while_they_live():
    game = battle(reaver(), banner("gauntlet", "cannon", "cannon", led_command=4, ion_bonus=1)).set("b", damage=3)
    game.do("hits", {"save": [4]}, unit="b", strength=8)
    game.do("command", {"command": [4]}, unit="b")
    assert "passes" in game.log.outcomes[-1].summary
    game.do("hits", {"save": [3], "armour": [2], "knight": 1, "command": [5]}, unit="b", strength=8)
    game.do("hits", {"save": [4], "armour": [2]}, unit="b", strength=8)
    assert markers(game) == (2, 1, True)


@pytest.mark.checklist("T136")
def test_a_template_s_hits_on_each_knight_are_added_up():
    game = battle(warhound(left=INFERNO), THREE)
    assert game.begin("attack", {"knights": 3}, unit="a", weapon="left", target="b").count == 5


@pytest.mark.checklist("T136")
def test_a_meltdown_rolls_for_each_knight_caught_and_leaves_ion_saves():
    game = battle(warhound(), THREE)
    answers = {"catastrophe": [10], "caught": ["b"], "b/knights": 2, "b/hits": [1, 2], "b/save": [4, 4, 3]}
    game.do("catastrophe", answers | {"b/armour": [2]}, unit="a")
    assert markers(game) == (3, 1, False)


@pytest.mark.checklist("T137")
def test_a_shaken_banner_is_at_minus_one_to_hit_and_checks_no_more():
    game = battle(THREE, reaver()).set("a", shaken=True)
    game.fire("cannon", {"hit": [4] * 6})
    game.do("hits", {"armour": [6]}, unit="a", strength=10)
    assert (game["b"]["shields"], *markers(game, "a")) == (4, 2, 0, True)


@pytest.mark.checklist("T105")
def test_concussive_harm_shakes_a_banner_with_no_check():
    game = battle(reaver(left=gun("Gun", 1, 10, (8, 24), (0, 0), "concussive", "quake")), THREE)
    game.fire("left", {"hit": [3], "armour": [2]})
    assert markers(game) == (3, 1, True)
    assert ("Speed", '2"') in game.terminal("b").facts


def test_the_last_knight_ends_the_banner_and_drops_the_other_dice():
    game = battle(reaver(left=replace(SUNFURY, strength=10)), banner("cannon"))
    outcome = game.fire("left", {"hit": [3, 3, 3, 1], "armour": [6, 6, 6]})
    assert (game["b"]["destroyed"], game["a"]["crew"]["earned"]) == (True, 3)
    assert "destroyed" in outcome.summary


@pytest.mark.checklist("T120")
def test_warp_s_critical_damage_takes_a_knight():
    game = battle(reaver(left=WARP), THREE)
    game.fire("left", {"hit": [3], "warp": [4], "command": [6]})
    assert markers(game) == (2, 0, False)


def test_a_meltagun_hits_with_no_roll():
    game = battle(banner("melta", "melta"), reaver())
    game.do("attack", {"save": [1, 1]}, unit="a", weapon="meltagun", target="b")
    assert game["b"]["shields"] == 2


def test_the_terminal_shows_the_present_ion_saves_and_attacks_with_the_guns_that_are_left():
    game = battle(banner("cannon", "cannon", "thermal"), reaver()).set("a", knights=2)
    terminal = game.terminal("a")
    cannon, thermal = terminal.switches[:2]
    assert "3+ / 4+ / 5+ / 6+ / -" in terminal.in_force[0]
    assert (cannon.reading, thermal.reading, thermal.form) == ("4 dice", "Lost", None)
    values = {field.name: field.value for field in cannon.form.fields if field.required}
    assert game.log.play(cannon.form.entry | values).state.pending.question.count == 4
