"""The Legios' cards that change a roll, a figure or an order."""

import pytest

from tests.rules_core.titanicus.battle.stratagems.legios.support import Holding
from tests.rules_core.titanicus.battle.stratagems.support import body_hit
from tests.rules_core.titanicus.battle.support import gun, hurt, reaver, refused, warhound

ORDERS = ("first-fire", "charge", "split-fire", "full-stride")


@pytest.mark.parametrize(
    ("name", "number", "answers", "free"),
    [
        ("Guard the Gates", 1, {}, "first-fire"),
        ("Heedless Charge", 1, {}, "charge"),
        ("Battle Fervour", 1, {}, "charge"),
        ("Relentless March", 1, {}, "full-stride"),
        ("Decisive Action", 1, {"option": "First Fire"}, "first-fire"),
        ("Decisive Action", 2, {"option": "Split Fire"}, "split-fire"),
        ("Decisive Action", 2, {"option": "Full Stride"}, "full-stride"),
    ],
)
def test_one_order_needs_no_check_until_the_card_ends(name, number, answers, free):
    table = Holding(name).at(number, "strategy").enact(**answers)
    assert [order for order in ORDERS if table.check("a", order) is None] == [free]
    assert table.at(number + 1, "strategy").check("a", free) == "4+"


def test_decisive_action_offers_first_fire_only_in_round_1():
    offered = [Holding("Decisive Action").at(number, "strategy").enact().question.options for number in (1, 2)]
    assert [[option.label for option in options] for options in offered] == [
        ["Full Stride", "First Fire"],
        ["Full Stride", "Split Fire"],
    ]


def test_crusading_spirit_lifts_penalties_and_gives_the_legio_one_reroll():
    table = Holding("Crusading Spirit").set("a", head=hurt(0, 1)).enact()
    assert table.check("a", "charge") == "4+"
    table.do("order", {"command": [1], "command-again": [9]}, unit="a", order="charge")
    assert table["a"]["order"] == "charge"
    assert table.asks("order", {"command": [1]}, unit="c", order="charge", interactive=True) is None


def test_portents_of_doom_bars_orders_to_those_within_reach():
    table = Holding("Portents of Doom").enact(caught=["b"])
    assert table.check("k", "charge")
    with refused("it is under Portents of Doom"):
        table.check("b", "charge")


@pytest.mark.parametrize(("unit", "needs"), [("b", "6+"), ("a", "4+")])
def test_a_stygian_veil_unsettles_all_but_its_own_legio(unit, needs):
    table = Holding("Stygian Veil").enact()
    assert table.asks("command", {"stygian-veil/applies": "yes"}, unit=unit).needs == needs


def test_symbiotic_commands_copies_an_order_with_no_check():
    table = Holding("Symbiotic Commands")
    table.do("order", {"command": [9]}, unit="a", order="split-fire")
    assert table.enact(caught=["c"])["c"]["order"] == "split-fire"


@pytest.mark.parametrize(("check", "order"), [(9, None), (1, "emergency-repairs")])
def test_enduring_gods_repairs_then_checks_to_lift_the_order_and_ends_the_sides_orders(check, order):
    table = Holding("Enduring Gods").set("a", reactor=2).enact(caught=["a"], repair=[3, 1, 1], command=[check])
    assert (table["a"]["reactor"], table["a"]["order"]) == (1, order)
    with refused("Red has played Enduring Gods"):
        table.check("c", "charge")


@pytest.mark.parametrize(
    ("name", "choices", "shot", "needs"),
    [
        ("Precision Volley", {}, {}, "2+"),
        ("Precision Volley", {}, {"weapon": "right", "range": "short"}, "3+"),
        ("Marked Prey", {"on": "b"}, {}, "2+"),
        ("Marked Prey", {"on": "b"}, {"target": "k"}, "3+"),
        ("Frontier Guard", {"caught": ["a"]}, {}, "2+"),
        ("Frontier Guard", {"caught": ["a"]}, {"weapon": "right", "range": "close"}, "3+"),
        ("Frontier Guard", {"caught": ["c"]}, {}, "3+"),
        ("Spearhead Assault", {}, {"weapon": "right", "range": "close"}, "3+"),
        ("Spearhead Assault", {}, {"answers": {"spearhead-assault/applies": "yes"}}, "2+"),
        ("Spearhead Assault", {}, {}, "3+"),
    ],
)
def test_the_score_to_hit(name, choices, shot, needs):
    assert Holding(name).enact(**choices).at(1, "combat").shot(**shot).needs == needs


@pytest.mark.parametrize(
    ("name", "on", "shot", "working"),
    [
        ("Marked Prey", "b", {"unit": "a", "target": "b"}, "Strength 5, +1 damaged body, +1 Marked Prey)"),
        ("Spearhead Assault", None, {"unit": "a", "target": "b"}, "+1 damaged body, +1 Spearhead Assault)"),
        ("Spearhead Assault", None, {"unit": "b", "target": "a", "arc": "side"}, "+1 Spearhead Assault)"),
        ("Spearhead Assault", None, {"unit": "b", "target": "a"}, "(Strength 5, +1 damaged body)"),
        ("Strength and Resolve", "a", {"unit": "b", "target": "a"}, "(Strength 5)"),
    ],
)
def test_the_armour_roll(name, on, shot, working):
    table = Holding(name).set(shot["target"], body=hurt(3)).enact(on).at(1, "combat")
    assert working in table.shot(range="close", answers={"hit": [6] * 6, "location": "body"}, **shot).text


def test_strength_and_resolve_is_the_titans_activation():
    assert "a" not in Holding("Strength and Resolve").enact("a").lead.units


def test_battle_fervour_rerolls_ones_in_melee_alone():
    table = Holding("Battle Fervour").enact().at(1, "combat")
    hints = [table.shot("c", weapon=arm, range="close", interactive="brief").hints for arm in ("left", "right")]
    assert hints == [("Battle Fervour: re-roll 1s first.",), ()]


def test_target_lock_lifts_cover_and_aiming_penalties_while_its_titan_stands():
    table = Holding("Target Lock", "combat").set("b", shields=0).enact("c", caught=["b"])
    assert (table.shot(cover=50, aim="head").needs, table.shot(target="k", cover=50).needs) == ("3+", "5+")
    assert "c" not in table.lead.units
    table.do("catastrophe", {"catastrophe": [1]}, unit="c")
    assert table.shot(cover=50).needs == "5+"


def test_steadfast_bastion_lengthens_the_short_range_of_unmoved_guns():
    table = Holding("Steadfast Bastion", "movement")
    table.do("move", unit="a")
    table.at(1, "combat").enact(caught=["c"])
    shorts = [[gun.short for gun in table.log.state.units[unit].figures.weapons.values()] for unit in "ac"]
    assert shorts == [[8, 16, 20], [2, 18, 36]]


@pytest.mark.parametrize(("order", "speed"), [("charge", '3"/4"'), ("split-fire", '6"/9"')])
def test_civilisations_ruin_quakes_through_shields_except_under_split_fire(order, speed):
    quaking = reaver(left=gun("Quake", 1, 9, (24, 72), (0, 0), "quake"))
    table = Holding("Civilisation's Ruin", a=quaking).enact().ordered("a", order).at(1, "combat")
    table.fire("left", {"hit": [6], "save": [6]})
    assert (table["b"]["shields"], dict(table.terminal("b").facts)["Speed"]) == (4, speed)


def test_stand_firm_lets_unmoved_titans_merge_shields():
    table = Holding("Stand Firm").enact().at(1, "movement")
    shot = {"unit": "b", "target": "a", "answers": {"hit": [6] * 6}, "interactive": "all"}
    assert table.shot(**shot).name == "merged"
    table.do("move", unit="c")
    assert table.shot(**shot).name != "merged"


def test_a_relentless_march_ignores_terrain():
    table = Holding("Relentless March").enact().at(1, "movement")
    assert 'uses 6"' in " ".join(table.do("move", unit="a", ahead=6, difficult=6, dangerous=6).lines)


def test_a_destroyer_of_cities_takes_2_from_the_strength_of_dangerous_terrain():
    assert "(Strength 5)" in Holding("Destroyer of Cities").enact().asks("terrain", unit="a", inches=4).text


@pytest.mark.parametrize(("option", "left", "legs"), [("Weapons", "ready", 1), ("Legs", "disabled", 0)])
def test_bounty_of_mars_eases_one_kind_of_repair(option, left, legs):
    table = Holding("Bounty of Mars", "damage-control").set("a", legs=hurt(0, 1), weapons={"left": "disabled"})
    table.enact(option=option)
    job, die = ("left", 3) if option == "Weapons" else ("legs", 4)
    table.do("repair", {"repair": [die, 1, 1]}, unit="a", spend=[job])
    assert (table["a"]["weapons"]["left"], table["a"]["legs"]["critical"]) == (left, legs)


def test_unstoppable_adds_two_dice_and_1_to_each():
    table = Holding("Unstoppable", "damage-control").set("a", reactor=2).enact()
    table.do("repair", {"repair": [3, 1, 1, 1, 1]}, unit="a", spend=["vent"])
    assert table["a"]["reactor"] == 1


def test_endurance_beyond_limit_repairs_with_half_the_dice_rounded_up():
    table = Holding("Endurance Beyond Limit", "combat").set("a", reactor=3).enact(repair=[4, 4])
    assert (table["a"]["reactor"], table.question) == (1, None)


def test_for_the_red_planet_lifts_one_locations_effects_for_the_round():
    table = Holding("For the Red Planet").set("a", head=hurt(0, 2), legs=hurt(0, 3)).enact("a", option="Head")
    assert (table.check("a", "charge"), dict(table.terminal("a").facts)["Speed"]) == ("4+", '0"/0"')
    assert table.at(2, "strategy").check("a", "charge") == "6+"


def test_shields_raised_while_a_burnout_is_ignored_fall_when_the_card_ends():
    table = Holding("For the Red Planet").set("a", body=hurt(0, 2)).enact("a", option="Body").set("a", shields=2)
    assert table.at(2, "strategy")["a"]["shields"] == 0


def test_a_locomotive_override_costs_a_large_titan_critical_damage():
    table = Holding("Locomotive Override", "combat")
    assert [option.value for option in table.card.form.fields[0].options] == ["c"]
    assert table.enact()["c"]["legs"] == hurt(0, 1)


def test_a_card_that_only_changes_the_table_says_what_to_do():
    assert "Difficult terrain" in Holding("Burned Ones", "combat").enact().said
    assert "Set the Warhound down again" in Holding("Fog of War", a=warhound()).enact().said


def test_blessings_of_the_emperor_leaves_a_lesser_hit_alone():
    table = Holding("Blessings of the Emperor").play("Blessings of the Emperor")
    body_hit(table, "a", 5)
    assert (table["a"]["body"], table.in_play) == (hurt(2, 1), ["Blessings of the Emperor"])


def test_a_spearheads_flanks_are_no_weaker_against_knights():
    table = Holding("Spearhead Assault").set("a", shields=0).enact().at(1, "combat")
    shot = {"unit": "k", "target": "a", "weapon": next(iter(table.log.state.units["k"].figures.weapons))}
    shot |= {"range": "close", "arc": "side", "aim": "body"}
    text = table.shot(**shot, answers={"hit": [6] * table.shot(**shot).count}).text
    assert "side arc" in text
    assert "Spearhead" not in text
