"""The stratagems that change a roll or a figure. A Reaver has BS 3+, WS 4+, Command 4+ and 3 Servitor Clades."""

import pytest
from msgspec.structs import replace

from tests.rules_core.titanicus.battle.stratagems.support import Table, body_hit
from tests.rules_core.titanicus.battle.support import SUNFURY, gun, hurt, reaver, refused

LAUNCHER = gun("Apocalypse Missile Launcher", 5, 4, (30, 120), (0, 0), "barrage")


@pytest.mark.parametrize(
    ("card", "targets", "shot", "needs"),
    [
        ("Blind Barrage", "a", {}, "5+"),
        ("Blind Barrage", "b", {}, "5+"),
        ("Blind Barrage", "c", {}, "3+"),
        ("Auspex Bafflers", "a", {"unit": "b", "target": "a", "cover": 25}, "5+"),
        ("Auspex Bafflers", "a", {"unit": "b", "target": "a", "cover": 50}, "6+"),
        ("Auspex Bafflers", "a", {"unit": "b", "target": "a"}, "3+"),
        ("Bloodthirst", "", {"range": "close", "weapon": "right"}, "2+"),
        ("Bloodthirst", "", {}, "3+"),
        ("Venerable Machine Spirit", "a", {}, "2+"),
    ],
)
def test_the_score_to_hit(card, targets, shot, needs):
    assert Table().play(card, *targets).shot(**shot).needs == needs


@pytest.mark.parametrize(
    ("card", "targets", "unit", "order", "needs"),
    [
        ("Bloodthirst", "", "a", "charge", "2+"),
        ("Bloodthirst", "", "a", "first-fire", "4+"),
        ("Great Crusade Titans", "", "a", "charge", "2+"),
        ("War Lust", "", "a", "full-stride", "2+"),
        ("Veteran Princeps", "a", "a", "first-fire", "3+"),
        ("Only Forwards", "", "a", "charge", None),
        ("Only Forwards", "", "a", "split-fire", "4+"),
        ("Only Forwards", "", "b", "charge", "4+"),
        ("Wages of Betrayal", "", "b", "charge", "6+"),
        ("Wages of Betrayal", "", "k", "charge", "6+"),
        ("Wails of the Damned", "", "k", "charge", "8+"),
        ("Venerable Machine Spirit", "a", "a", "first-fire", "7+"),
        ("Venerable Machine Spirit", "a", "a", "charge", None),
    ],
)
def test_the_score_for_an_order(card, targets, unit, order, needs):
    assert Table().play(card, *targets).check(unit, order) == needs


def test_wages_of_betrayal_costs_a_seniores_3():
    assert Table(b=replace(reaver(), seniores=True)).play("Wages of Betrayal").check("b", "charge") == "7+"


def test_a_second_veteran_princeps_adds_nothing_to_one_titan():
    assert Table().play("Veteran Princeps", "a").play("Veteran Princeps", "a").check("a", "charge") == "3+"


@pytest.mark.parametrize(
    ("card", "targets", "again", "hits"),
    [("Tracer Cloud", "b", [6] * 6, 6), ("Warmaster's Portion", "", [6] * 2, 2), ("Profane Blessing", "a", [6] * 6, 6)],
)
def test_misses_are_rolled_again(card, targets, again, hits):
    table = Table().play(card, *targets)
    answers = {"hit": [1, 1, 2, 2, 2, 2], "hit-again": again}
    assert table.asks("attack", answers, unit="a", target="b", weapon="left", range="long").count == hits


def test_a_tracer_cloud_helps_against_nobody_else():
    with refused("not needed"):
        Table().play("Tracer Cloud", "k").fire("left", {"hit": [1] * 6, "hit-again": [6] * 6})


def test_a_profane_blessing_is_for_one_roll():
    table = Table().play("Profane Blessing", "a")
    assert "passes" in table.do("command", {"command": [1], "command-again": [9]}, unit="a").summary
    assert table.in_play == []


def test_homing_warheads_trade_three_dice_for_cover():
    table = Table(a=reaver(carapace=LAUNCHER)).play("Homing Warheads", "a").play("Auspex Bafflers", "b", side="blue")
    for cover in (50, 100):
        question = table.shot(weapon="carapace", cover=cover)
        assert (question.count, question.needs) == (2, "3+")
    assert table.terminal("a").switches[2].lines[0] == "2 dice · S4"
    assert table.shot(cover=25).needs == "5+"


def strength_of(table, weapon, dice, **facts):
    answers = {"hit": [6] * dice, "location": "body"}
    return table.set("b", shields=0).asks("attack", answers, unit="a", target="b", weapon=weapon, **facts).text


def test_an_experimental_weapon_must_use_maximal_fire():
    table = Table().play("Experimental Weapon", "a", weapon="left")
    assert "Maximal Fire" in table.terminal("a").switches[0].detail
    assert "Strength 7" in strength_of(table, "left", 6, range="long")
    table.fire("left", {"hit": [1, 1, 2, 2, 2, 2]})
    assert table["a"]["reactor"] == 3


def test_an_overcharged_cannon_adds_4_only_on_maximal_fire():
    table = Table(a=reaver(left=SUNFURY)).play("Overcharged Cannon", "a")
    assert "Strength 12" in strength_of(table, "left", 4, range="long", options=["maximal-fire"])
    assert "Strength 8" in strength_of(table, "left", 4, range="long")


def test_a_great_crusade_charge_has_two_more_dice():
    assert Table().play("Great Crusade Titans").shot("c", range="close", charge=3).count == 3 + 1 + 2


def test_a_venerable_spirit_shows_on_the_terminal_and_wakes_belligerent():
    table = Table().play("Venerable Machine Spirit", "a")
    assert table.terminal("a").subtitle == "Reaver · BS 2+ · WS 3+ · Cmd 7+"
    assert "Belligerent" in " ".join(table.do("push", {"reactor": "spirit", "command": [6]}, unit="a").lines)


def test_miu_feedback_on_one_linked_titan_strikes_both_and_ends_the_link():
    table = Table().play("MIU Link", "a", "c").set("a", head=hurt(0, 1))
    assert (table["c"]["head"], table["a"]["head"], table.in_play) == (hurt(0, 1), hurt(0, 1), [])


def test_interference_bars_orders_for_the_round():
    table = Table().at(1, "strategy").play("Interference", "b")
    with refused("under Interference"):
        table.check("b", "charge")
    assert "order" not in [form.entry["type"] for form in table.terminal("b").forms]
    assert table.at(2, "strategy").check("b", "charge") == "4+"


@pytest.mark.parametrize(
    ("unit", "face", "order"),
    [("b", "split-fire", "split-fire"), ("b", "shutdown", "shutdown"), ("k", "shutdown", None)],
)
def test_sabotage_gives_the_order_dies_order_if_the_unit_can_take_it(unit, face, order):
    table = Table()
    table.do("order", unit=unit, order="charge", marker=True)
    assert table.play("Sabotage", unit, order=face)[unit]["order"] == order


def test_a_vox_blackout_clears_all_orders_but_shutdown_and_allows_no_more():
    table = Table().at(1, "strategy")
    table.do("order", unit="a", order="shutdown", marker=True)
    table.do("order", unit="b", order="charge", marker=True)
    assert [table.play("Vox Blackout")[unit]["order"] for unit in "ab"] == ["shutdown", None]
    with refused("under Vox Blackout"):
        Table().play("Vox Blackout").check("c", "charge")


@pytest.mark.parametrize(("card", "first"), [("Ablative Armour", hurt(0)), ("Redundant Systems", hurt(2))])
def test_the_first_critical_hit_is_softened_and_the_second_is_not(card, first):
    table = Table().play(card, "a")
    body_hit(table, "a", 5)
    assert (table["a"]["body"], table.in_play) == (first, [])
    body_hit(table, "a", 5)
    assert table["a"]["body"]["critical"] == 1


@pytest.mark.parametrize(("roll", "damage"), [(4, 0), (3, 4)])
def test_living_armour_mends_on_at_least_the_structure_lost(roll, damage):
    table = Table().set("a", legs=hurt(4), head=hurt(1)).play("Living Armour", "a", roll=[roll])
    assert (table["a"]["legs"], table["a"]["head"]) == (hurt(damage), hurt(1))


def test_an_augmented_clade_works_only_in_damage_control():
    table = Table().play("Augmented Servitor Clades", "a")
    assert table.asks("repair", unit="a").count == 4
    assert table.asks("order", {"command": [9]}, unit="a", order="emergency-repairs").count == 3


def test_martian_clades_last_through_the_next_strategy_phase_and_reroll_against_mortis():
    table = Table(b=replace(reaver(), legio="Mortis")).at(1, "damage-control").play("Martian Servitor Clades")
    table.set("a", reactor=2).do("repair", {"repair": [1, 2, 2, 2, 2], "repair-again": [4]}, unit="a", spend=["vent"])
    assert table["a"]["reactor"] == 1
    assert table.at(2, "strategy").asks("order", {"command": [9]}, unit="a", order="emergency-repairs").count == 5
    assert table.at(2, "damage-control").asks("repair", unit="a").count == 3


def test_an_aetheric_infusion_repairs_harms_or_destroys():
    assert Table().asks("stratagem", {"roll": [3]}, side="red", name="Aetheric Infusion", targets=["a"]).count == 5
    assert Table().play("Aetheric Infusion", "a", roll=[2], hits=[2])["a"]["body"] == hurt(4)
    assert Table().play("Aetheric Infusion", "a", roll=[1], catastrophe=[1])["a"]["destroyed"]


@pytest.mark.parametrize(("roll", "reactor"), [(5, 2), (4, 3)])
def test_enhanced_coolant_takes_1_from_a_rise_on_5(roll, reactor):
    table = Table().play("Enhanced Coolant", "a")
    table.do("push", {"reactor": "two", "coolant": [roll]}, unit="a")
    assert table["a"]["reactor"] == reactor


@pytest.mark.parametrize(
    ("answers", "reactor"),
    [({"roll": [5, 5], "amount": [3]}, 3), ({"roll": [5, 6], "amount": [4]}, 2), ({"roll": [10, 10]}, 1)],
)
def test_the_miracle_of_mars_cools_by_its_table(answers, reactor):
    assert Table().set("a", reactor=6).play("The Miracle of Mars", "a", **answers)["a"]["reactor"] == reactor


def test_the_dark_mechanicum_gives_three_pushes_which_may_be_saved():
    table = Table().play("Gifts of the Dark Mechanicum", "a")
    table.do("push", {"gifts-of-the-dark-mechanicum/applies": "no", "reactor": "one"}, unit="a")
    assert "Gifts of the Dark Mechanicum ×3" in table.chips("a")
    for _ in range(3):
        table.do("push", unit="a")
    assert (table["a"]["reactor"], table.in_play, table.asks("push", unit="a").name) == (2, [], "reactor")


def test_experimental_locomotors_boost_freely_until_an_end_phase_rolls_1():
    table = Table().play("Experimental Locomotors", "a")
    table.do("move", unit="a", ahead=9, options=["power-to-locomotors"])
    assert table.at(1, "end", roll=[2]).in_play == ["Experimental Locomotors"]
    assert (table.at(2, "end", roll=[1])["a"]["legs"], table.in_play) == (hurt(2), [])


def test_a_reactor_surge_trades_heat_for_shields_unless_they_are_down():
    table = Table().at(1, "combat").set("a", shields=1).play("Reactor Surge", "a", amount=2)
    assert (table["a"]["shields"], table["a"]["reactor"], table.terminal("a").acted) == (3, 3, True)
    assert Table().set("a", shields=0).play("Reactor Surge", "a")["a"]["shields"] == 0


def test_a_partial_shutdown_keeps_the_shields_and_cools_by_1_until_the_restart():
    table = Table().set("a", reactor=3).play("Partial Shutdown", "a")
    table.do("repair", {"repair": [1, 1, 1]}, unit="a")
    assert [table["a"][name] for name in ("order", "shields", "reactor")] == ["shutdown", 4, 2]
    table.do("restart", {"restart": [6]}, unit="a")
    assert table.in_play == []


def test_weapons_to_full_fires_each_weapon_again_with_an_overload_roll():
    table = Table().at(1, "combat")
    table.fire("left", {"hit": [1] * 6})
    outcome = table.play("Weapons to Full", "a").fire("left", {"hit": [1] * 6, "overload": [3]})
    assert (outcome.warnings, table["a"]["shields"]) == ((), 0)
    assert "already" in table.fire("left", {"hit": [1] * 6}).warnings[0]


@pytest.mark.parametrize(("reactor", "roll", "fate"), [(1, 4, "blown-up"), (1, 5, "meltdown"), (6, 2, "meltdown")])
def test_a_noble_sacrifice_blows_up_a_compromised_titan(reactor, roll, fate):
    table = Table().set("a", reactor=reactor, legs=hurt(6))
    assert table.play("Noble Sacrifice", "a", catastrophe=[roll])["a"]["fate"] == fate


@pytest.mark.parametrize(
    ("card", "move"),
    [("The Long Retreat", {"aside": 6}), ("War Lust", {"ahead": 11, "options": ["power-to-locomotors"]})],
)
def test_a_titan_moves_further(card, move):
    with refused("That move costs"):
        Table().asks("move", unit="a", **move)
    answers = {"reactor": "blank"} if "options" in move else {}
    assert Table().play(card).do("move", answers, unit="a", **move).warnings == ()


def test_dusk_is_rolled_once_in_the_third_end_phase():
    table = Table().play("Dusk Attack").at(2, "end").at(3, "end", roll=[3])
    assert 'Units see 20".' in table.log.outcomes[-1].lines
    assert table.at(4, "end").in_play == ["Dusk Attack"]


@pytest.mark.parametrize(
    ("card", "targets", "rounds"),
    [
        ("Dawn Attack", "", 2),
        ("Concealment Barrage", "", 1),
        ("Scatterable Mines", "", 1),
        ("War of Fates", "", 1),
    ],
)
def test_what_only_the_table_can_do_is_a_chip_for_as_long_as_it_lasts(card, targets, rounds):
    table = Table().play(card, *targets)
    assert table.log.outcomes[-1].lines[-1].startswith("Left to the players")
    assert card in table.at(rounds, "end").chips("a")
    assert card not in table.at(rounds + 1, "strategy").chips("a")
