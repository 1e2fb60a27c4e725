"""The Legios' cards that grant an attack, a move or an activation out of turn."""

import pytest

from rules_core.odds.exact import odds_of
from tests.rules_core.titanicus.battle.stratagems.legios.support import MISSES, Holding
from tests.rules_core.titanicus.battle.stratagems.support import Table
from tests.rules_core.titanicus.battle.support import RULES, hurt, refused, warhound

KILLING = {"hit": [6, 1, 1], "armour": [6], "catastrophe": [1]}  # With the Warlord's claw, on a doomed Body.
DOOMED = hurt(6, 3)


def pass_up(table):
    (form,) = (form for form in table.terminal(table.lead.unit).forms if form.entry["type"] == "waive")
    assert form.usual
    return table.send(form)


def first_player(table):
    return table.log.state.marks.get("first-player")


def test_an_opening_salvo_leads_each_titan_to_one_shot_for_2_heat_and_gives_up_the_first_turn():
    table = Holding("Opening Salvo").enact()
    assert (table.lead.prompt, table.lead.units) == ("Opening Salvo: tap a weapon.", ("a", "c"))
    table.send(table.lead.action).reply(**MISSES)
    assert (table["a"]["reactor"], table.warnings, table.lead.unit) == (3, (), "c")
    pass_up(table)
    assert (table["c"]["reactor"], table.in_play, table.lead.side) == (1, [], "blue")
    with refused("no attack or move from a stratagem"):
        table.do("waive", unit="c")


def test_a_day_of_retribution_is_one_titans_shot_for_3_heat():
    table = Holding("A Day of Retribution").enact("a")
    table.send(table.lead.action).reply(**MISSES)
    assert (table["a"]["reactor"], table.in_play, first_player(table)) == (4, [], None)


def test_with_no_phases_logged_the_early_shot_still_counts_and_the_next_is_free():
    table = Table().play("A Day of Retribution", "a")
    assert RULES.lead(table.log.state).unit == "a"
    table.fire("left", MISSES)
    table.fire("left", MISSES)
    assert table["a"]["reactor"] == 4


def test_the_odds_of_a_granted_attack_count_its_heat():
    table = Holding("A Day of Retribution")
    attack = {"type": "attack", "unit": "a", "weapon": "left", "target": "b", "range": "long"}
    assert (odds_of(table.log, attack).mean_heat, odds_of(table.enact("a").log, attack).mean_heat) == pytest.approx(
        (0, 3)
    )


def test_a_blistering_march_allows_one_shot_under_full_stride():
    table = Holding("Blistering March").ordered("a", "full-stride").at(1, "combat").enact()
    table.fire("left", MISSES)
    assert table["a"]["reactor"] == 2
    with refused("Full Stride"):
        table.shot(weapon="right")


def test_an_offensive_surge_charges_heat_only_for_a_weapons_second_shot():
    table = Holding("Offensive Surge", "combat").enact(caught=["a"])
    shots = [(table.fire("left", MISSES).warnings, table["a"]["reactor"]) for _ in range(3)]
    assert shots == [((), 1), ((), 2), (("A has already attacked with that weapon in this phase.",), 2)]


@pytest.mark.parametrize(
    ("name", "answers", "movers", "may_order"),
    [("March of the Dead", {}, ("a", "c"), ("a", "c")), ("Methodical Advance", {"caught": ["a"]}, ("a",), ("c",))],
)
def test_an_opening_move_is_unpushed_and_gives_up_the_first_turn(name, answers, movers, may_order):
    table = Holding(name).enact(**answers)
    assert table.lead.units == movers
    assert "options" not in [field.name for field in table.lead.action.fields]
    with refused("cannot be pushed"):
        table.do("move", unit="a", options=["power-to-locomotors"])
    for _ in movers:
        assert table.send(table.lead.action, ahead=4).warnings == ()
    table.do("pass", side="blue")
    assert (first_player(table), table.in_play, table.lead.units) == ("1 blue", [], may_order)


def test_a_scouting_run_is_6_inches_for_a_small_titan():
    table = Holding("Scouting Run", a=warhound()).enact()
    with refused('allows a move of 6"'):
        table.send(table.lead.action, ahead=7)
    assert (table.send(table.lead.action, ahead=6).warnings, table.in_play) == ((), [])


def test_punish_their_folly_fires_a_gun_at_the_charger_on_ballistic_skill():
    table = Holding("Punish their Folly").ordered("b", "charge").at(1, "movement")
    table.do("move", unit="b", ahead=6)
    table.enact("c")
    assert table.lead.action.entry["weapon"] == "right"
    assert table.send(table.lead.action, range="close").question.needs == "3+"
    table.reply(hit=[1] * 4)
    assert (table.warnings, table.in_play, table.lead.unit) == ((), [], "b")


@pytest.mark.parametrize(("order", "shots"), [("split-fire", 1), ("first-fire", 2)])
def test_reactionary_fire_is_the_titans_activation(order, shots):
    table = Holding("Reactionary Fire").ordered("a", order).ordered("b", "charge").at(1, "movement").enact("a")
    for mount, dice in (("left", 6), ("right", 3))[:shots]:
        assert table.lead.action.entry["weapon"] == mount
        table.send(table.lead.action).reply(hit=[1] * dice)
    assert (table.in_play, "a" in table.lead.units) == ([], False)


def test_cull_the_weak_answers_only_a_move_outside_the_front_arc_and_only_against_that_titan():
    table = Holding("Cull the Weak", "movement")
    table.do("move", unit="b", ahead=2)
    assert not table.card.cued
    table.at(2, "movement").do("move", unit="b", aside=2)
    table.enact("a").fire("left", MISSES, target="k")
    assert (table["a"]["reactor"], table.in_play) == (1, ["Cull the Weak"])
    table.send(table.lead.action).reply(**MISSES)
    assert (table["a"]["reactor"], table.in_play) == (2, [])


def test_blood_begets_blood_gives_each_survivor_a_shot_for_2_heat():
    table = Holding("Blood Begets Blood", "combat")
    table.do("catastrophe", {"catastrophe": [1]}, unit="c")
    table.enact().send(table.lead.action).reply(**MISSES)
    assert (table["a"]["reactor"], table.in_play, "a" in table.lead.units) == (3, [], True)


def test_no_pity_for_the_vanquished_fires_the_killing_weapon_again_at_a_fresh_target():
    table = Holding("No Pity for the Vanquished", "combat").set("b", shields=0, body=DOOMED)
    table.fire("right", {"hit": [6, 1, 1, 1], "location": "body", "armour": [6], "catastrophe": [1]}, unit="c")
    table.enact()
    assert [switch.form.entry["weapon"] for switch in table.terminal("c").switches if switch.form.usual] == ["right"]
    table.send(table.lead.action, target="k").reply(hit=[1] * 4)
    assert (table.warnings, table.in_play) == ((), [])


def test_fuelled_by_hatred_is_a_second_charge_of_5_inches_with_its_attack():
    table = Holding("Fuelled by Hatred").set("b", body=DOOMED).ordered("c", "charge").at(1, "movement")
    table.do("move", unit="c", ahead=2)
    table.fire("left", KILLING, unit="c", range="close", aim="body")
    table.enact().send(table.lead.action, ahead=3)
    assert table.send(table.lead.action, target="k").question.count == 4
    assert (table.reply(hit=[1] * 4).warnings, table.in_play) == ((), [])


def test_scent_of_blood_activates_another_titan_next_for_2_heat():
    table = Holding("Scent of Blood").set("b", shields=0)
    table.do("first-player", side="red")
    table.at(1, "combat").fire("left", {"hit": [6, 1, 1], "armour": [6]}, unit="c", range="close", aim="body")
    table.enact().do("activate", unit="c")
    assert (table["a"]["reactor"], table.lead.units) == (3, ("a",))
    assert table.fire("left", MISSES).warnings == ()
    table.do("activate", unit="a")
    assert table.lead.side == "blue"
