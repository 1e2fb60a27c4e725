"""Attacks on either side of a threshold, and the rules that spare a unit that was not the target."""

import pytest
from msgspec.structs import replace

from rules_core.titanicus.figures import Trait
from tests.rules_core.titanicus.battle.attack.test_banner_combat import banner
from tests.rules_core.titanicus.battle.support import (
    CLAW,
    INFERNO,
    LASER,
    MISSILES,
    VOLCANO,
    Game,
    duel,
    gun,
    hurt,
    reaver,
    refused,
    warhound,
    warlord,
)


def laser(*traits, dice=3):
    return gun("Gun", dice, 8, (16, 32), (0, 0), *traits)


@pytest.mark.parametrize(("arc", "die", "lost"), [("side", 3, 1), ("side", 4, 2), ("rear", 2, 1), ("rear", 3, 2)])
@pytest.mark.checklist("T75")
def test_the_side_adds_one_and_the_rear_two(arc, die, lost):
    game = duel(reaver(), reaver(), shields=0)
    game.fire("right", {"hit": [4, 1, 1], "location": "body", "armour": [die]}, arc=arc)
    assert game["b"]["body"] == hurt(lost)


@pytest.mark.checklist("T71")
def test_aiming_at_special_strikes_the_body():
    game = duel(reaver(), reaver(), shields=0)
    game.fire("right", {"hit": [6, 1, 1], "armour": [2]}, aim="special")
    assert game["b"]["body"] == hurt(1)


@pytest.mark.checklist("T102")
def test_indirect_fire_is_at_minus_two():
    game = duel(warlord(carapace=replace(MISSILES, dice=2)), reaver())
    game.fire("carapace", {"hit": [3, 4], "save": [1]}, options=["indirect"])  # BS 3+, and +1 at Long range.
    assert game["b"]["shields"] == 3


@pytest.mark.checklist("T104")
def test_a_carapace_blast_too_close_scatters_with_no_hit_roll():
    game = duel(warlord(carapace=laser("carapace", "blast", dice=1)), warhound())
    game.fire("carapace", {"touched-1": ["b"], "save": [1]}, range="short", too_close=True)
    assert game["b"]["shields"] == 2


@pytest.mark.checklist("T106")
def test_the_option_draining_takes_the_trait_that_it_powers():
    game = duel(reaver(), reaver())
    game.fire("right", {"hit": [4, 1, 1], "save": [3]}, options=["draining"])
    assert (game["a"]["reactor"], game["b"]["shields"]) == (2, 3)


@pytest.mark.checklist("T109")
def test_a_limited_weapon_spends_one_use_an_attack():
    game = duel(reaver(right=laser(Trait("limited", 2))), reaver())
    states = []
    for _ in range(2):
        game.fire("right", {"hit": [1, 1, 1]})
        states.append(game["a"]["weapons"]["right"])
    assert states == ["ready", "spent"]


@pytest.mark.parametrize(("again", "lost"), [({}, 1), ({"armour-reroll": [2]}, 2)])
@pytest.mark.checklist("T112")
def test_ordnance_may_replace_the_ones_and_keeps_the_rest(again, lost):
    game = duel(reaver(right=laser("ordnance")), reaver(), shields=0)
    game.fire("right", {"hit": [3, 3, 1], "location": "body", "armour": [1, 2]} | again)
    assert game["b"]["body"] == hurt(lost)


@pytest.mark.checklist("T116")
def test_rending_adds_no_more_than_its_d3():
    game = duel(reaver(right=replace(laser("rending"), strength=5)), reaver(), shields=0)
    game.fire("right", {"hit": [3, 1, 1], "location": "body", "armour": [6], "rending": [1]})
    assert game["b"]["body"] == hurt(1)


@pytest.mark.checklist("T120")
def test_a_weapon_that_the_warp_detonates_can_destroy_its_titan():
    game = duel(reaver(), reaver(), body=hurt(6, 3), weapons={"left": "disabled"})
    answers = {"hit": [6], "location": "weapon", "weapon": ["left"], "warp": [1], "detonation": [2]}
    game.fire("carapace", answers | {"catastrophe": [1]})
    assert game["b"]["fate"] == "silenced"


@pytest.mark.parametrize(("face", "hole"), [("blank", 1), ("one", 2), ("two", 3)])
@pytest.mark.checklist("T20")
def test_taxing_heats_the_reactor_by_its_die(face, hole):
    game = duel(reaver(right=laser("taxing")), reaver(), rules="advanced")
    game.fire("right", {"hit": [1, 1, 1], "reactor": face})
    assert game["a"]["reactor"] == hole


def test_psi_adds_its_strength_to_that_of_maximal_fire():
    game = duel(reaver(right=laser("psi", "maximal-fire", dice=1)), reaver())
    game.fire("right", {"hit": [3], "corrupted": "yes", "location": "body", "armour": [3]}, options=["maximal-fire"])
    assert game["b"]["body"] == hurt(2, 1)


@pytest.mark.checklist("T75")
def test_the_arc_declared_for_the_target_is_not_that_of_others_under_the_template():
    game = Game({"a": reaver(left=INFERNO)}, {"b": reaver(), "c": reaver()}).set("c", shields=0)
    answers = {"touched": ["c"], "save": [6, 6, 6], "c/location": "body", "c/armour": [4]}
    game.fire("left", answers, range="short", arc="rear")
    assert game["c"]["body"] == hurt(1)


def beam(dice):
    return Game({"a": warhound(left=laser(Trait("beam", 1), dice=dice))}, {"b": reaver(), "c": reaver()})


def test_a_beam_ends_at_a_target_that_survives_it():
    game = beam(3)
    game.fire("left", {"terrain": 0, "voids-to-full": "no", "save": [1, 6, 6]}, interactive="all")
    assert (game["b"]["shields"], game["c"]["shields"]) == (3, 4)


def test_terrain_can_stop_a_beam_altogether():
    assert "puts 0 hits on B" in " ".join(beam(3).fire("left", {"terrain": 3}).lines)


def test_a_beam_goes_on_through_a_kill_while_it_has_a_hit_left():
    kill = {"location": "head", "catastrophe": [1], "beam": "c"}
    game = beam(2).set("b", shields=0, head=hurt(5, 3))
    game.fire("left", kill | {"armour": [6, 6], "c/save": [1]})
    assert game["c"]["shields"] == 3


def test_a_beam_that_spends_its_last_hit_on_a_kill_reaches_nobody_else():
    game = beam(1).set("b", shields=0, head=hurt(5, 3))
    game.fire("left", {"terrain": 0, "location": "head", "armour": [6], "catastrophe": [1]}, interactive="all")
    assert (game["b"]["fate"], game["c"]["shields"]) == ("silenced", 4)


@pytest.mark.checklist("T97")
def test_wild_fire_passes_over_a_melee_weapon_and_earns_no_kill():
    game = duel(warhound(left=CLAW, right=LASER), reaver(), shields=0, head=hurt(5, 3))
    shot = {"target": "b", "range": "long", "hit": [6, 1, 1], "location": "head", "armour": [6], "catastrophe": [1]}
    game.do("catastrophe", {"catastrophe": [5]} | {f"right/{name}": roll for name, roll in shot.items()}, unit="a")
    assert (game["b"]["destroyed"], game["a"]["crew"]["earned"]) == (True, 0)


@pytest.mark.checklist("T97")
def test_wild_fire_has_no_long_range_for_a_gun_that_lacks_one():
    game = duel(warhound(left=replace(VOLCANO, long=None)), reaver())
    asked = game.begin("catastrophe", {"catastrophe": [5], "left/target": "b"}, unit="a", interactive="all")
    assert [option.value for option in asked.options] == ["close", "short"]


@pytest.mark.checklist("T98")
def test_a_titan_with_no_guns_has_no_magazine_to_catch_anyone():
    game = duel(warhound(left=CLAW, right=CLAW), reaver())
    outcome = game.do("catastrophe", {"catastrophe": [8]}, unit="a", interactive="all")
    assert (game["a"]["fate"], game["b"]["shields"]) == ("blown-up", 4)
    assert not any("hits on each unit" in line for line in outcome.lines)


@pytest.mark.parametrize(("answers", "lost"), [({"warp": [1]}, 1), ({"warp": [2], "warp-damage": [3]}, 3)])
@pytest.mark.checklist("T120")
def test_warp_costs_one_structure_on_a_one_and_a_d3_on_a_two(answers, lost):
    game = duel(reaver(), reaver())
    game.fire("carapace", {"hit": [6], "location": "body"} | answers)
    assert game["b"]["body"] == hurt(lost)


@pytest.mark.checklist("T68")
def test_voids_to_full_replaces_the_ones_and_no_other_die():
    game = duel(reaver(), reaver())
    game.fire("right", {"hit": [4, 4, 1], "save": [1, 3], "save-reroll": [3]}, options=["voids-to-full"])
    assert game["b"]["shields"] == 4


def test_shock_is_not_rolled_for_a_titan_that_the_hit_destroys():
    game = duel(reaver(right=laser("shock", dice=1)), reaver(), shields=0, head=hurt(5, 3))
    game.fire("right", {"hit": [3], "location": "head", "armour": [6], "catastrophe": [1]})
    assert game["b"]["fate"] == "silenced"


@pytest.mark.checklist("T114")
def test_a_quake_in_the_movement_phase_lasts_through_the_next():
    game = duel(reaver(right=laser("quake", dice=1)), reaver(), shields=0)
    game.do("phase", round=1, phase="movement")
    assert "round 2 ends" in game.fire("right", {"hit": [3], "location": "body", "armour": [1]}).lines[-1]


def test_an_impale_that_misses_pulls_on_nothing():
    game = duel(reaver(right=laser("impale", dice=1)), reaver())
    game.fire("right", {"hit": [1]})
    assert game["b"]["legs"] == hurt(0)


def test_a_line_held_in_one_titan_does_not_pull_on_another():
    claw = warhound(left=laser("impale", dice=1))
    game = Game({"a": claw, "mate": claw}, {"b": reaver(), "c": reaver()}, rules="advanced")
    game.fire("left", {"hit": [3], "more-lines": "yes"}, coordinated=True)
    game.fire("left", {"hit": [1]}, unit="mate", target="c", coordinated=True)
    assert game["c"]["legs"] == hurt(0)


@pytest.mark.checklist("T119")
def test_each_vortex_closes_on_its_own_die():
    game = duel(reaver(right=laser("vortex", dice=2)), reaver())
    game.fire("right", {"hit": [1, 1]})
    lines = game.do("phase", {"vortex": "hit", "vortex-2": "arrow", "drift": [4]}, round=1, phase="end").lines
    assert [line for line in lines if "Vortex" in line] == ["Vortex 1 closes.", 'Vortex 2 drifts 4".']
    assert game.log.state.marks["vortices"] == "1"


@pytest.fixture
def squadron():
    game = Game({"a": reaver()}, {"b": warhound(), "mate": warhound()}, rules="advanced")
    game.do("squadron", units=["b", "mate"])
    return game.set("b", shields=0)


@pytest.mark.checklist("T125")
def test_a_mate_named_in_the_answers_lends_its_shields(squadron):
    squadron.fire("right", {"hit": [4, 1, 1], "merged": ["mate"], "save": [1]})
    assert (squadron["mate"]["shields"], squadron["b"]["body"]) == (2, hurt(0))


@pytest.mark.checklist("T125")
def test_a_mate_named_on_the_attack_lends_its_shields_with_no_query(squadron):
    outcome = squadron.fire("right", {"hit": [4, 1, 1], "save": [1]}, merged_with="mate")
    assert (squadron["mate"]["shields"], outcome.warnings) == (2, ())


@pytest.mark.checklist("T125")
def test_a_destroyed_mate_lends_no_shields(squadron):
    squadron.do("destroyed", unit="mate", fate="fell")
    with refused("cannot merge"):
        squadron.fire("right", {}, merged_with=["mate"])


@pytest.mark.checklist("T125")
def test_of_two_equal_saves_the_fuller_shields_are_used(squadron):
    squadron.set("b", shields=1).set("mate", shields=2).fire(
        "right", {"hit": [4, 1, 1], "save": [1]}, merged_with="mate"
    )
    assert (squadron["b"]["shields"], squadron["mate"]["shields"]) == (1, 1)


@pytest.mark.parametrize(("share", "left"), [("0", (3, 2)), ("1", (2, 3))])
@pytest.mark.checklist("T125")
def test_either_titan_may_take_a_single_failure(share, left, squadron):
    answers = {"hit": [4, 1, 1], "save": [1], "failures": share}
    squadron.set("b", shields=3).fire("right", answers, merged_with="mate")
    assert (squadron["b"]["shields"], squadron["mate"]["shields"]) == left


@pytest.mark.checklist("T124")
def test_a_coordinated_strike_is_queried_only_without_a_squadron(squadron):
    miss = {"hit": [1] * 6}
    assert squadron.fire("left", miss, unit="b", target="a", coordinated=True).warnings == ()
    assert "no mate" in squadron.fire("left", miss, coordinated=True).warnings[0]


@pytest.mark.parametrize(("weapon", "name", "dice"), [("cannon", "hit-2", 2), ("sword", None, None)])
@pytest.mark.checklist("T129")
def test_knights_beyond_two_inches_still_fire_a_gun_but_swing_no_sword(weapon, name, dice):
    game = duel(banner(weapon, weapon), reaver(), rules="advanced")
    first = {"hit": [1] * (dice or 1)}
    asked = game.begin("attack", first, unit="a", weapon=weapon, target="b", range="close", knights_close=1)
    assert (asked and asked.name, asked and asked.count) == (name, dice)


@pytest.mark.checklist("T129")
def test_a_titan_has_no_knights_to_count():
    with refused("not a banner"):
        duel(reaver(), reaver()).fire("right", {}, knights=1)


@pytest.mark.checklist("R24")
def test_a_scattered_vortex_has_no_hole_to_ask_about():
    game = duel(reaver(right=laser("vortex", dice=1)), reaver())
    answers = {"hit": [1], "touched-1": ["b"], "hits": [1], "location": "body", "armour": [2, 1]}
    game.fire("right", answers, interactive="all")
    assert game["b"]["body"] == hurt(1)  # Two hits for the one touch, of which the 1 does nothing.
