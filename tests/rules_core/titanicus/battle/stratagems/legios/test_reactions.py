"""The Legios' cards that are played beside a roll, or straight after a setback."""

import pytest

from tests.rules_core.titanicus.battle.stratagems.legios.support import Holding
from tests.rules_core.titanicus.battle.support import hurt, refused

BOTH_PUSHES = {"unit": "a", "options": ["power-to-locomotors", "power-to-stabilisers"], "interactive": "brief"}


def woken(name):
    table = Holding(name, "movement")
    table.begin(
        "move", {"reactor": "spirit", "command": [1]}, unit="a", options=["power-to-locomotors"], interactive="brief"
    )
    return table.enact()


def test_harmony_and_order_lets_the_move_go_on():
    table = woken("Harmony and Order").carry_on()
    assert (table.log.outcomes[-1].summary.startswith("A moves"), table.in_play) == (True, [])


def test_an_impetuous_machine_spirit_needs_no_roll_and_goes_2_inches_further():
    assert 'moves D6+2" straight on' in woken("Impetuous Machine Spirit").carry_on().said


def test_a_tormented_machine_spirit_fires_each_weapon_on_the_titans_own_skill():
    table = woken("Tormented Machine Spirit").reply(**{"spirit/left/target": "c", "spirit/left/range": "long"})
    assert table.question.needs == "3+"
    table.reply(**{"spirit/left/hit": [6, 1, 1, 1, 1, 1], "spirit/left/save": [1]})
    table.reply(**{"spirit/right/target": "none", "spirit/carapace/target": "none"})
    assert (table["c"]["shields"], table.question, table.in_play) == (4, None, [])


def test_power_reserves_spares_a_titan_one_reactor_die_a_round():
    table = Holding("Power Reserves", "movement").play("Power Reserves").play("Power Reserves")
    table.do("move", {"reactor": "two"}, **BOTH_PUSHES)
    assert (table["a"]["reactor"], table.in_play) == (3, ["Power Reserves"])


def test_power_reserves_is_offered_at_the_die_and_undoing_it_asks_for_the_die_again():
    table = Holding("Power Reserves", "movement")
    table.begin("push", unit="a", interactive="brief")
    undone = table.enact().log.play({"type": "correct", "entry": len(table.log.records), "with": None})
    assert (undone.state.pending.question.name, table.carry_on()["a"]["reactor"]) == ("reactor", 1)


@pytest.mark.parametrize(
    ("answers", "heat"),
    [
        ({"reactor": "blank"}, 1),
        ({"reactor": "two"}, 5),
        ({"reactor": "spirit", "command": [9], "reactor-2": "two"}, 4),
    ],
)
def test_a_crusade_reactor_surge_repeats_the_first_die_unless_it_wakes_the_spirit(answers, heat):
    table = Holding("Crusade Reactor Surge", "movement")
    table.begin("move", **BOTH_PUSHES)
    assert (table.enact(**answers)["a"]["reactor"], table.question) == (heat, None)


def test_machine_defiance_restores_a_level_for_each_clade_that_rolls_5():
    table = Holding("Machine Defiance", "combat").set("a", shields=0)
    assert table.enact(amount=[4, 5, 6])["a"]["shields"] == 2


def test_an_eye_for_an_eye_rerolls_ones_after_a_loss():
    table = Holding("Eye for an Eye", "combat")
    table.do("catastrophe", {"catastrophe": [1]}, unit="c")
    assert table.enact().shot(interactive="brief").hints == ("Eye for an Eye: re-roll 1s first.",)


def test_vindictive_in_death_is_a_meltdown_with_no_roll():
    table = Holding("Vindictive in Death")
    table.begin("catastrophe", unit="a", interactive="brief")
    assert table.enact(caught=[])["a"]["fate"] == "meltdown"


def test_red_skies_adds_5_to_the_scale_of_an_explosion():
    table = Holding("Red Skies")
    table.begin("catastrophe", {"catastrophe": [8]}, unit="a", interactive="brief")
    assert 'within D3+13"' in table.enact().question.text


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("hits", {"answers": {"armour": [5]}, "strength": 10, "location": "body", "bypass": True}),
        ("adjust", {"change": {"body": {"critical": 1}}}),
        ("catastrophe", {}),
    ],
)
def test_blessings_of_the_emperor_ignores_the_whole_fatal_hit_however_it_is_logged(kind, fields):
    table = Holding("Blessings of the Emperor").set("a", body=hurt(1, 3))
    table.begin(kind, unit="a", interactive="brief", **fields)
    table.enact().carry_on()
    assert (table["a"]["body"], table.log.state.units["a"].loss, table.in_play) == (hurt(1, 3), None, [])


def test_strategiser_stops_for_good_a_card_that_waits_for_its_dice():
    table = Holding("Strategiser")
    table.begin("stratagem", side="blue", name="Artillery Bombardment", interactive="brief")
    table.enact().carry_on()
    assert "discarded with no effect" in table.log.outcomes[-1].summary
    assert ([card.left for card in table.at(2, "strategy").lead.hand], table.in_play) == ([0, 0], [])


def test_strategiser_ends_a_card_that_has_only_changed_figures():
    table = Holding("Strategiser").play("War Lust", side="blue").enact()
    assert (dict(table.terminal("b").facts)["Speed"], table.in_play) == ('6"/9"', [])


def test_strategiser_says_how_to_stop_a_card_that_has_done_its_harm():
    table = Holding("Strategiser").play("Artillery Bombardment", "a", side="blue", save=[1])
    with refused("Undo it, play this card, and then log it again"):
        table.enact()


def test_strategiser_keeps_an_asset_off_the_table_but_does_not_remove_one():
    assert Holding("Strategiser").play("Strategiser").play("Command Bastion", side="blue").log.state.assets == {}
    with refused("Command Bastion has already taken effect"):
        Holding("Strategiser").play("Command Bastion", side="blue").enact()


def test_strategiser_lets_a_dearer_card_and_its_own_sides_by():
    table = Holding("Strategiser").play("Warmaster's Portion", side="blue")
    assert not table.card.cued
    table.play("Strategiser").play("War Lust").play("Dawn Attack", side="blue").play("War Lust", side="blue")
    assert table.in_play == ["Warmaster's Portion", "War Lust", "Dawn Attack"]
