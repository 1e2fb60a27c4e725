import pytest

from tests.rules_core.titanicus.battle.support import (
    GATLING,
    Game,
    duel,
    gun,
    hurt,
    reaver,
    refused,
    warhound,
    warlord,
)


@pytest.mark.checklist("T58", "T59", "T60", "T86", "C17")
def test_a_natural_six_hits_where_an_aimed_shot_is_refused(rules):
    game = duel(reaver(), warhound(), shields=0, rules=rules).set("a", head=hurt(4, 2))
    with refused(r"would need 9\+"):
        game.fire("right", {}, cover=50, aim="head")
    outcome = game.fire("right", {"hit": [6, 5, 5], "location": "special", "armour": [2]}, cover=50)
    assert game["b"]["body"] == hurt(1)
    assert "-2 half hidden, -1 Moderati Wounded" in outcome.lines[0]


@pytest.mark.checklist("T62", "T63", "C18")
def test_a_targeted_attack_may_need_six_but_not_seven(rules):
    game = duel(reaver(), warhound(), shields=0, rules=rules)
    with refused(r"would need 7\+"):
        game.fire("right", {}, cover=25, aim="head")
    game.fire("right", {"hit": [6, 6, 5], "armour": [3, 6]}, aim="head")
    assert game["b"]["head"] == hurt(3)


@pytest.mark.checklist("T61", "T69")
def test_shields_forbid_aiming_even_within_two_inches():
    game = duel(reaver(), warhound())
    with refused("shields of B are up"):
        game.fire("right", {}, aim="legs")
    with refused("shields of B are up"):
        game.fire("right", {}, aim="legs", range="close")
    game.set("b", shields=0)
    game.fire("right", {"hit": [4, 5, 1], "armour": [2]}, aim="left", range="close")  # WS 4+, and only -1.
    assert game["b"]["weapons"]["left"] == "disabled"


@pytest.mark.checklist("T65", "T67", "C19")
def test_one_level_serves_a_whole_save_roll_and_a_collapse_wastes_the_rest(rules):
    game = duel(warhound(), reaver(), shields=3, rules=rules)
    game.fire("left", {"hit": [2, 3, 4, 5, 5, 1], "save": [2, 3, 3, 3, 3]}, range="short")
    assert game["b"]["shields"] == 2
    game.fire("right", {"hit": [2, 3, 4, 5, 5, 1], "save": [1, 2, 3, 3, 6]}, range="short")
    assert (game["b"]["shields"], game["b"]["body"]) == (0, hurt(0))


@pytest.mark.checklist("T66", "T68")
def test_shieldbane_and_voids_to_full_each_cost_a_push():
    game = duel(reaver(), warlord())
    answers = {"hit": [3, 4, 5], "save": [1, 3, 2], "save-reroll": [4]}
    game.fire("right", answers, range="short", options=["shieldbane", "voids-to-full"])
    assert (game["a"]["reactor"], game["b"]["reactor"], game["b"]["shields"]) == (2, 2, 3)


def test_an_interactive_attack_offers_voids_to_full_to_the_defender():
    game = duel(reaver(), warlord())
    asked = game.begin(
        "attack", {"hit": [4, 1, 1]}, unit="a", weapon="right", target="b", range="long", interactive="all"
    )
    assert (asked.name, asked.side) == ("voids-to-full", "blue")
    assert game.begin("answer", {"voids-to-full": "yes", "save": [1]}, entry=2).name == "save-reroll"
    game.do("answer", {"save-reroll": []}, entry=2)
    assert (game["b"]["shields"], game["b"]["reactor"]) == (4, 2)


@pytest.mark.checklist("T70")
def test_strength_three_needs_no_saves_but_hurts_up_close():
    game = duel(reaver(left=gun("Avenger", 8, 3, (8, 24), (1, 0), "rapid")), reaver())
    game.fire("left", {"hit": [6, 5, 4, 3, 2, 1, 1, 1]})
    game.fire(
        "left", {"hit": [3, 3, 2, 1, 1, 1, 1, 1], "location": "body", "armour": [5, 6]}, range="close", arc="rear"
    )
    assert (game["b"]["shields"], game["b"]["body"]) == (4, hurt(2))


@pytest.mark.checklist("T75", "T77", "C24")
def test_a_natural_one_never_damages(rules):
    game = duel(reaver(), reaver(), shields=0, body=hurt(6), rules=rules)
    game.fire("right", {"hit": [3, 3, 1], "location": "body", "armour": [1, 1]}, range="short", arc="rear")
    assert game["b"]["body"] == hurt(6)


@pytest.mark.checklist("T73", "T76", "T78", "C25")
def test_the_track_modifier_is_read_once_an_attack(rules):
    game = duel(warlord(left=GATLING), reaver(), shields=0, body=hurt(2), rules=rules)
    game.fire("right", {"hit": [3, 4, 5, 1], "location": "body", "armour": [4, 2, 4]})
    assert (game["b"]["body"], game["b"]["compromised"]) == (hurt(5), False)
    game.fire("left", {"hit": [3, 1, 1, 1, 1, 1], "location": "body", "armour": [3]})
    assert (game["b"]["body"], game["b"]["compromised"]) == (hurt(6), True)


@pytest.mark.checklist("T74", "T80", "C26")
def test_armour_dice_apply_lowest_first(rules):
    game = duel(reaver(), reaver(), shields=0, body=hurt(5), rules=rules)
    game.fire("right", {"hit": [3, 3, 1], "location": "body", "armour": [5, 2]}, range="short")
    assert game["b"]["body"] == hurt(6, 2)


@pytest.mark.parametrize(("lost", "die", "level"), [(4, 4, 0), (5, 3, 1), (6, 2, 1), (6, 4, 2), (4, 6, 1)])
@pytest.mark.checklist("T79", "C27")
def test_a_shortfall_of_structure_is_one_critical(lost, die, level, rules):
    game = duel(reaver(), reaver(), legs=hurt(lost), rules=rules)
    game.do("hits", {"armour": [die]}, unit="b", strength=8, location="legs", bypass=True)
    assert game["b"]["legs"] == hurt(6, level)


@pytest.mark.checklist("T81", "T82", "C34")
def test_dice_after_the_one_that_disables_a_weapon_detonate_it(rules):
    game = duel(warlord(), reaver(), shields=0, rules=rules)
    answers = {"hit": [3, 3, 3, 1], "location": "weapon", "weapon": [3], "armour": [5, 2, 2]}
    game.fire("right", answers | {"detonation": [3], "detonation-2": [4]})
    assert (game["b"]["weapons"]["carapace"], game["b"]["body"]) == ("disabled", hurt(3))


@pytest.mark.parametrize(("which", "mount"), [([3], "left"), ([4], "right"), ("right", "right")])
@pytest.mark.checklist("T71", "T72", "C35")
def test_two_arms_share_the_weapon_die(which, mount, rules):
    game = duel(reaver(), warhound(), shields=0, rules=rules)
    game.fire(
        "right", {"hit": [3, 1, 1], "location": "weapon", "weapon": which, "armour": [2]}, range="short", arc="side"
    )
    assert [name for name, state in game["b"]["weapons"].items() if state == "disabled"] == [mount]


@pytest.mark.checklist("T64")
def test_a_smash_rolls_a_d3_of_dice_at_scale_plus_one():
    game = duel(reaver(), warhound())
    game.fire("smash", {"smash": [3], "hit": [4, 6, 3], "armour": [1, 6]}, range="close", aim="legs")
    assert (game["b"]["legs"], game["b"]["shields"]) == (hurt(2, 1), 3)


@pytest.mark.parametrize("facts", [{"range": "wasted"}, {"range": "beyond"}, {"cover": 100}])
@pytest.mark.checklist("T57")
def test_a_wasted_attack_rolls_nothing_but_its_costs_stand(facts):
    game = duel(reaver(), reaver())
    game.fire("right", {}, options=["shieldbane"], **facts)
    game.fire("carapace", {}, **facts)
    assert (game["a"]["reactor"], game["a"]["weapons"]["carapace"]) == (2, "spent")


@pytest.mark.checklist("T56")
def test_a_disabled_weapon_fires_only_by_override():
    game = duel(reaver(), reaver()).set("a", weapons={"right": "disabled"})
    with refused("is disabled.*Combat Sequence"):
        game.fire("right", {"hit": [1, 1, 1]})
    assert "against the rules" in game.fire("right", {"hit": [1, 1, 1]}, override="We agreed").warnings[0]


def test_counts_serve_in_place_of_faces():
    game = duel(warhound(), reaver())
    game.fire("left", {"hit": {"miss": 4, "hit": 1, "two hits": 1}, "save": {"saved": 1, "failed": 2}})
    assert game["b"]["shields"] == 2


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"weapon": "tail"}, "no weapon mount “tail”"),
        ({"target": "a"}, "cannot attack itself"),
        ({"aim": "knee"}, "no location “knee”"),
        ({"options": ["turbo"]}, "no option “turbo”"),
        ({"options": ["maximal-fire"]}, "does not have Maximal Fire"),
        ({"range": None}, "needs a “range”"),
        ({"cover": 30}, "cover"),
        ({"other_cover": 25}, "not Paired"),
    ],
)
def test_a_bad_attack_is_refused_by_name(fields, words):
    with refused(words):
        Game({"a": reaver()}, {"b": reaver()}).do(
            "attack", **{"unit": "a", "weapon": "left", "target": "b", "range": "long", **fields}
        )


def test_each_of_five_weapons_is_as_likely_to_be_struck():
    struck = []
    for face in range(1, 6):
        game = duel(reaver(), warlord(**{"left-shoulder": GATLING, "right-shoulder": GATLING}), shields=0)
        game.fire("right", {"hit": [6, 1, 1], "location": ["weapon"], "weapon": [face], "armour": [6]})
        struck += [mount for mount, state in game["b"]["weapons"].items() if state == "disabled"]
    assert struck == ["left", "left-shoulder", "carapace", "right-shoulder", "right"]
