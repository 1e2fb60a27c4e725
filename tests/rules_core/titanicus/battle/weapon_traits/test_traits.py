import pytest
from msgspec.structs import replace

from rules_core.titanicus.figures import Trait
from tests.rules_core.titanicus.battle.support import (
    INFERNO,
    VOLCANO,
    VORTEX,
    Game,
    duel,
    gun,
    hurt,
    reaver,
    refused,
    warhound,
    warlord,
)


@pytest.mark.checklist("T115", "C20")
def test_rapid_doubles_a_six_unless_a_six_was_needed(rules):
    game = duel(warhound(), warlord(), rules=rules)
    game.fire("left", {"hit": [6, 6, 2, 1, 1, 1], "save": [3, 3, 4, 5, 2]}, range="short")
    game.set("a", head=hurt(4, 2)).fire("right", {"hit": [6, 6, 5, 4, 3, 2], "save": [1, 6]}, cover=50)
    assert game["b"]["shields"] == 3


@pytest.mark.checklist("T118", "C23")
def test_voidbreaker_adds_saves_once_and_only_on_a_hit(rules):
    game = duel(warhound(left=gun("Volkite", 3, 5, (12, 20), (0, -1), Trait("voidbreaker", 2))), warlord(), rules=rules)
    game.fire("left", {"hit": [3, 5, 2], "save": [1, 2, 3, 6]}, range="short")
    game.fire("left", {"hit": [1, 2, 2]}, range="short")
    assert game["b"]["shields"] == 3


@pytest.mark.checklist("T111", "T116", "C28")
def test_rending_reaches_a_burnout_whose_leak_waits_for_the_end_phase(rules):
    game = duel(
        reaver(left=gun("Chainfist", 3, 8, (2, None), (2, 0), "melee", "rending")),
        reaver(),
        body=hurt(2, 1),
        rules=rules,
    )
    game.fire("left", {"hit": [2, 1, 1], "armour": [6], "rending": [1]}, range="close", aim="body")
    assert (game["b"]["shields"], game["b"]["reactor"], game["b"]["body"]) == (0, 1, hurt(4, 2))
    game.do("phase", round=1, phase="end")
    assert game["b"]["reactor"] == 2


@pytest.mark.checklist("T103", "T110", "C36")
def test_a_scattered_blast_still_hits_and_maximal_fire_heats_on_a_one(rules):
    blastgun = gun("Blastgun", 2, 8, (8, 24), (0, -1), "blast", "maximal-fire")
    game = Game({"a": warhound(left=blastgun)}, {"b": reaver(), "c": warlord()}, rules=rules).set("b", shields=0)
    answers = {"hit": [4, 1], "touched-2": ["b", "c"], "location": "legs", "armour": [1, 2, 5], "c/save": [2]}
    game.fire("left", answers, range="short", options=["maximal-fire"])
    assert (game["a"]["reactor"], game["b"]["legs"], game["c"]["shields"]) == (2, hurt(3, 1), 4)


def test_a_blast_cannot_be_aimed_or_placed_on_a_friend():
    game = Game({"a": reaver(left=VOLCANO), "c": reaver()}, {"b": reaver()}).set("b", shields=0)
    with refused("can hit several models"):
        game.fire("left", {}, aim="body")
    with refused("a friend"):
        game.fire("left", {"hit": [6], "touched-1": ["c"]})


def test_a_blast_out_of_range_scatters_without_a_hit_roll():
    game = duel(reaver(left=VOLCANO), reaver())
    game.fire("left", {"touched-1": ["b"], "hole-1": "b", "save": [1, 1]}, range="beyond")
    assert (game["a"]["reactor"], game["b"]["shields"]) == (2, 2)


@pytest.mark.checklist("T106")
def test_a_draining_weapon_cannot_fire_from_the_last_hole():
    with refused("last hole"):
        duel(reaver(left=VOLCANO), reaver()).set("a", reactor=6).fire("left", {"hit": [1]})


def test_a_trait_or_strength_for_long_range_applies_only_there():
    beam = replace(gun("Beam", 1, 9, (20, 40), (0, 0), Trait("draining", band="long")), long_strength=11)
    game = duel(reaver(left=beam), reaver(), shields=0)
    game.fire("left", {"hit": [6], "location": "head", "armour": [3]}, range="short")
    assert (game["a"]["reactor"], game["b"]["head"]) == (1, hurt(1))
    game.fire("left", {"hit": [6], "location": "head", "armour": [3]})
    assert (game["a"]["reactor"], game["b"]["head"]) == (2, hurt(3))


@pytest.mark.checklist("T108", "C37")
def test_fusion_rolls_d10s_at_short_range_alone(rules):
    game = duel(
        reaver(left=gun("Melta", 1, 11, (12, 24), (0, 0), "blast", "fusion")), warlord(), shields=0, rules=rules
    )
    answers = {"hit": [3], "location": "head", "armour": [1, 8]}
    with refused("D6 cannot show"):
        game.fire("left", answers)
    game.fire("left", answers, range="short")
    assert game["b"]["head"] == hurt(2, 1)


@pytest.mark.checklist("T112", "C38")
def test_ordnance_rerolls_each_one_once(rules):
    game = duel(reaver(), warhound(), shields=0, rules=rules)
    answers = {"hit": [3, 3, 3, 1, 1, 1], "location": "body", "armour": [1, 1, 4], "armour-reroll": [1, 6]}
    game.fire("left", answers, arc="side")
    assert game["b"]["body"] == hurt(3)


@pytest.mark.checklist("T105", "T114", "C40")
def test_concussive_and_quake_follow_a_harmless_hit_but_not_a_failed_save(rules):
    quake = gun("Quake", 1, 9, (24, 72), (-1, 0), "blast", "concussive", "quake")
    game = Game({"a": warlord(left=quake)}, {"b": reaver(), "c": reaver()}, rules=rules).set("b", shields=0)
    game.do("phase", round=1, phase="combat")
    answers = {"hit": [3], "touched-1": ["c"], "location": "body", "armour": [1, 1], "c/save": [1]}
    outcome = game.fire("left", answers | {"concussive": [3], "knockback": [2]})

    def speed(unit):
        return dict(game.terminal(unit).facts)["Speed"]

    assert any('knocked back 2"' in line for line in outcome.lines)
    assert (game["b"]["body"], dict(game.terminal("b").facts)["Manoeuvre"]) == (hurt(0), "2/3")
    game.do("phase", round=2, phase="movement")
    assert (speed("b"), speed("c"), game["c"]["shields"]) == ('3"/4"', '6"/9"', 3)
    game.do("phase", round=2, phase="damage-control")
    assert speed("b") == '6"/9"'


@pytest.mark.checklist("T109", "T120", "C41")
def test_warp_ignores_shields_and_a_limited_weapon_runs_out(rules):
    game = Game({"a": reaver(), "c": reaver(), "d": reaver()}, {"b": warlord()}, rules=rules)
    game.fire("carapace", {"hit": [1]})
    game.fire("carapace", {"hit": [2], "location": "head", "warp": [3], "warp-damage": [2]}, unit="c")
    game.fire("carapace", {"hit": [5], "location": "body", "warp": [4]}, unit="d")
    assert (game["b"]["head"], game["b"]["body"], game["b"]["shields"]) == (hurt(2), hurt(0, 1), 5)
    assert {game[unit]["weapons"]["carapace"] for unit in "acd"} == {"spent"}
    with refused("is spent"):
        game.fire("carapace", {"hit": [6]})


def test_warp_disables_a_weapon_and_then_detonates_it():
    game = Game({"a": reaver(), "c": reaver()}, {"b": reaver()}).set("b", shields=0)
    game.fire("carapace", {"hit": [6], "warp": [4]}, aim="left")
    assert (game["b"]["weapons"]["left"], game["b"]["body"]) == ("disabled", hurt(1))
    game.fire("carapace", {"hit": [6], "warp": [1], "detonation": [6]}, aim="left", unit="c")
    assert game["b"]["body"] == hurt(3)


@pytest.mark.checklist("T104", "C42")
def test_a_carapace_weapon_cannot_reach_down_to_a_smaller_titan(rules):
    game = Game(
        {"a": reaver(carapace=gun("Turbo", 2, 8, (18, 32), (0, 0), "carapace"))},
        {"b": warhound(), "c": reaver()},
        rules=rules,
    )
    with refused('within 8"'):
        game.fire("carapace", {}, range="short", too_close=True)
    game.fire("carapace", {"hit": [3, 1], "save": [1]}, range="short", too_close=True, target="c")
    game.fire("carapace", {"hit": [3, 1], "save": [1]}, range="short")
    assert (game["b"]["shields"], game["c"]["shields"]) == (2, 3)


@pytest.mark.checklist("T102", "T113", "C42")
def test_paired_guns_see_separately_and_a_barrage_fires_unseen(rules):
    game = duel(warlord(), reaver(), rules=rules)
    game.fire("carapace", {"hit": [1, 2, 2, 3, 6], "save": [3, 4, 5, 2]}, other_cover=100)
    game.fire("carapace", {"hit": [1, 2, 3, 3, 3, 3, 4, 5, 6, 1], "save": [1, 3, 4]}, cover=100)
    assert game["b"]["shields"] == 2
    game.fire("carapace", {"hit": [2, 1, 1, 1, 1], "hit-2": [2, 3, 3, 3, 3], "save": [1]}, other_cover=50)
    assert game["b"]["shields"] == 1


@pytest.mark.checklist("T107", "C43")
def test_firestorm_gives_the_nearest_all_its_dice_and_others_one(rules):
    game = Game({"a": warhound(left=INFERNO)}, {"b": reaver(), "c": warlord()}, rules=rules)
    game.fire("left", {"touched": ["c"], "save": [2, 3, 1], "c/save": [3]}, range=None)
    assert (game["b"]["shields"], game["c"]["shields"]) == (2, 5)


@pytest.mark.checklist("T119")
def test_a_vortex_passes_shields_then_drifts_until_it_closes():
    game = duel(reaver(carapace=VORTEX), warlord())
    game.fire("carapace", {"hit": [3], "hits": [1], "location": "body", "armour": [1, 2]})
    assert (game["b"]["body"], game["b"]["shields"]) == (hurt(1), 5)
    drift = {"vortex": "arrow", "caught": ["a"], "a/hits": [1], "a/location": "legs", "a/armour": [1, 2]}
    game.do("phase", drift, round=1, phase="end")
    assert game["a"]["legs"] == hurt(1)
    game.do("phase", {"vortex": "hit"}, round=2, phase="end")
    game.do("phase", round=3, phase="end")
