"""Each point of an attack at which a special rule can bear, tried with a rule made for the test."""

import pytest
from msgspec.structs import replace

from rules_core.boons import Boon
from rules_core.engine.log import Log
from rules_core.titanicus.ruleset import TITANICUS
from tests.rules_core.titanicus.battle.attack.test_banner_combat import THREE
from tests.rules_core.titanicus.battle.support import SUNFURY, duel, gun, hurt, reaver

ON_THE_BODY = {"hit": [4, 1, 1], "location": "body"}


def granted(holder, *, a=None, b=None, **boon):
    """A duel between Reavers, unless others are given, in which `holder` has this boon."""
    game = duel(a or reaver(), b or reaver(), rules="advanced")
    setup, boons = game.log.state.setup, (Boon(name="Gift", **boon),)
    units = [replace(unit, card=replace(unit.card, boons=boons * (unit.card.id == holder))) for unit in setup.units]
    game.log = Log.replay(TITANICUS, replace(setup, units=tuple(units)), list(game.log.records))
    return game


def asks(game, answers, weapon="right", **facts):
    return game.begin("attack", answers, unit="a", weapon=weapon, target="b", **{"range": "long"} | facts)


def test_only_the_armour_dice_that_did_nothing_are_failed_ones():
    game = granted("a", on="armour", reroll="failed").set("b", shields=0)
    game.fire("right", {"hit": [4, 4, 4], "location": "body", "armour": [1, 2, 3], "armour-again": [2]})
    assert game["b"]["body"] == hurt(3)


def test_an_armour_roll_may_be_bettered_unless_it_is_a_six():
    game = granted("a", on="armour", reroll="all").set("b", shields=0)
    game.fire("right", ON_THE_BODY | {"armour": [2], "armour-again": [5]})
    assert game["b"]["body"] == hurt(2)
    assert asks(game, ON_THE_BODY | {"armour": [5]}, interactive=True).name == "armour-again"
    game = granted("a", on="armour", reroll="all").set("b", shields=0)
    game.fire("right", ON_THE_BODY | {"armour": [6]}, interactive=True)
    assert game["b"]["body"] == hurt(2)


def test_a_reroll_of_low_armour_dice_sets_those_faces_apart():
    game = granted("a", on="armour", reroll="ones and twos").set("b", shields=0)
    assert list(asks(game, ON_THE_BODY).alike)[:3] == ["Natural 1", "Natural 2", "Direct"]


@pytest.mark.parametrize(("target", "needs", "track", "left"), [(reaver(), 3, "shields", 4), (THREE, 5, "damage", 0)])
def test_a_save_that_just_passes_is_not_rerolled_with_the_failures(target, needs, track, left):
    game = granted("b", b=target, on="save", reroll="failed")
    game.fire("right", {"hit": [4, 4, 1], "save": [needs, needs - 1], "save-again": [6]})
    assert game["b"][track] == left


def test_fusion_that_is_cancelled_rolls_a_d6():
    game = granted("b", a=reaver(right=gun("Melta", 3, 8, (12, 24), (0, 0), "fusion")), on="fusion", cancels=True)
    assert asks(game.set("b", shields=0), ON_THE_BODY, range="short").sides == 6


def test_a_critical_hit_that_is_cancelled_is_devastating():
    game = granted("b", on="critical hit", cancels=True).set("b", shields=0)
    outcome = game.fire("right", ON_THE_BODY | {"armour": [6]}, arc="side")
    assert "15 is a Critical Hit." in outcome.lines
    assert game["b"]["body"] == hurt(2)


@pytest.mark.parametrize(("on", "arc", "before"), [("flank", "rear", 0), ("weakness", "front", 3)])
def test_an_armour_modifier_that_is_cancelled_adds_nothing(on, arc, before):
    game = granted("b", on=on, cancels=True).set("b", shields=0, body=hurt(before))
    game.fire("right", ON_THE_BODY | {"armour": [4]}, arc=arc)  # 12, one short of Devastating.
    assert game["b"]["body"] == hurt(before + 1)


def test_overheating_that_is_cancelled_leaves_the_reactor_alone():
    game = granted("a", a=reaver(right=SUNFURY), on="overheat", cancels=True)
    game.fire("right", {"hit": [1, 1, 2, 2]}, options=["maximal-fire"])
    assert game["a"]["reactor"] == 1


@pytest.mark.parametrize(("cover", "faces"), [(25, (6,)), (50, None)])
def test_doubled_hits_that_need_less_than_a_six(cover, faces):
    game = granted("a", on="double hits", amount=1, when=("needs under 6",))
    assert asks(game, {}, cover=cover).alike.get("two hits") == faces


def test_relief_from_hit_penalties_gives_back_no_more_than_was_lost():
    game = granted("a", on="hit penalty", amount=3)
    assert asks(game, {}, "left", range="short", cover=25).alike["miss"] == (1,)
    game = granted("a", on="hit penalty", amount=3)
    assert asks(game, {}, "right", range="short", cover=25).alike["miss"] == (1, 2)


def test_a_weapon_that_loses_dice_keeps_one():
    assert asks(granted("a", on="dice", amount=-5), {}).count == 1


@pytest.mark.parametrize(("amount", "sides"), [(3, 6), (-2, 2)])
def test_a_smash_may_roll_another_die_than_a_d3(amount, sides):
    assert asks(granted("a", on="smash die", amount=amount), {}, "smash", range="close").sides == sides


@pytest.mark.parametrize(("inches", "dice"), [(0, 3), (1, 4)])
def test_a_rule_for_charging_holds_only_in_a_charge(inches, dice):
    claw = gun("Claw", 3, 12, (2, None), (2, 0), "melee")
    game = granted("a", a=reaver(right=claw), on="dice", amount=1, when=("charge",))
    game.do("order", unit="a", order="charge", issued=True)
    assert asks(game, {}, range="close", charge=inches).count == dice


def test_a_larger_blast_scale_strengthens_a_meltdown():
    outcome = granted("a", on="blast scale", amount=2).do("catastrophe", {"catastrophe": [10]}, unit="a")
    assert "D6 Strength 11 hits" in " ".join(outcome.lines)


def test_a_titan_spared_shocks_is_not_quaked():
    game = granted("b", a=reaver(right=gun("Gun", 3, 8, (16, 32), (0, 0), "quake")), on="shock", cancels=True)
    game.set("b", shields=0).fire("right", ON_THE_BODY | {"armour": [1]})
    assert "quaked" not in game.log.state.units["b"].marks


def test_a_rule_that_weakens_hits_never_strengthens_a_weak_one():
    game = granted("b", a=reaver(right=gun("Gun", 3, 2, (16, 32), (0, 0))), on="strength against", amount=-1)
    assert "Strength 2" in asks(game.set("b", shields=0), ON_THE_BODY).text


def test_a_shrug_of_two_faces_passes_on_five():
    game = granted("b", on="shrug", amount=2).set("b", shields=0)
    asked = asks(game, ON_THE_BODY | {"armour": [5]}, interactive="all")
    assert asked.alike == {"failed": (1, 2, 3, 4), "passed": (5, 6)}
