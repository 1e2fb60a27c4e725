"""A reaction may be played beforehand, while its question is open, or straight afterwards."""

import pytest

from tests.rules_core.titanicus.battle.stratagems.support import Table, body_hit
from tests.rules_core.titanicus.battle.support import RULES, hurt


def holding(*names, side="red"):
    table = Table().at(1, "strategy")
    for name in names:
        table.do("secret", side=side, name=name)
    return table


def offered(table):
    return [card.form.entry for card in RULES.lead(table.log.state).hand if card.cued]


def take_the_offer(table):
    (entry,) = offered(table)
    table.log = table.log.play(entry)


def test_iron_resolve_waits_for_one_failed_check_of_its_side():
    table = Table().play("Iron Resolve")
    table.do("order", {"command": [1]}, unit="a", order="charge")
    table.do("order", {"command": [1]}, unit="c", order="charge")
    assert (table["a"]["order"], table["c"]["order"], table.in_play) == ("charge", None, [])


def test_iron_resolve_is_offered_after_a_failed_order_and_lets_the_orders_go_on():
    table = holding("Iron Resolve", "Iron Resolve")
    assert offered(table) == []
    table.do("order", {"command": [1]}, unit="a", order="charge")
    take_the_offer(table)
    assert (table["a"]["order"], table.check("c", "charge"), offered(table)) == ("charge", "3+", [])
    assert [secret.name for secret in table.summary.secrets] == ["Iron Resolve"]


def test_iron_resolve_steadies_a_banner_which_keeps_its_order():
    table = holding("Iron Resolve", side="blue")
    table.do("order", unit="k", order="charge", marker=True)
    table.do("hits", {"armour": [6], "command": [1]}, unit="k", strength=10, bypass=True)
    take_the_offer(table)
    assert (table["k"]["shaken"], table["k"]["order"]) == (False, "charge")


def test_mines_are_offered_on_an_enemy_that_has_just_moved():
    table = holding("Thermal Mines").at(1, "movement")
    table.do("move", unit="a")
    assert offered(table) == []
    table.do("move", unit="b")
    assert [entry["targets"] for entry in offered(table)] == [["b"]]


def test_the_offer_passes_with_the_next_action():
    table = holding("Iron Resolve")
    table.do("order", {"command": [1]}, unit="a", order="charge")
    assert offered(table.set("b", reactor=2)) == []


@pytest.mark.parametrize(("roll", "level", "shields"), [(3, 1, 4), (2, 2, 0)])
def test_endurance_of_terra_takes_back_critical_damage_with_its_effects(roll, level, shields):
    table = Table().set("a", body=hurt(0, 1))
    body_hit(table, "a", 5)
    table.play("Endurance of Terra", endure=[roll])
    assert (table["a"]["body"], table["a"]["shields"]) == (hurt(2, level), shields)


def test_a_failed_endurance_of_terra_is_kept_for_a_later_round():
    table = Table().play("Endurance of Terra")
    body_hit(table, "c", 6, endure=[2])
    body_hit(table, "a", 5)
    body_hit(table.at(2, "combat"), "a", 5, endure=[3])
    assert (table["a"]["body"]["critical"], table.in_play) == (1, [])


@pytest.mark.parametrize(
    ("card", "unit", "sides", "roll", "fate"),
    [("Even in Death", "a", 6, 1, "blown-up"), ("Override Signal", "b", 10, 6, "meltdown")],
)
def test_a_card_played_before_the_catastrophe_roll_changes_the_open_question(card, unit, sides, roll, fate):
    table = holding(card)
    table.begin("catastrophe", unit=unit)
    take_the_offer(table)
    pending = table.log.state.pending
    assert pending.question.sides == sides
    table.do("answer", {"catastrophe": [roll]}, entry=pending.entry)
    assert (table[unit]["fate"], table.in_play) == (fate, [])


def test_undoing_a_reaction_brings_the_first_question_back():
    table = holding("Even in Death")
    table.begin("catastrophe", unit="a")
    take_the_offer(table)
    log = table.log.play({"type": "correct", "entry": len(table.log.records), "with": None})
    assert log.state.pending.question.sides == 10


def test_even_in_death_is_not_offered_for_an_enemy():
    table = holding("Even in Death")
    table.begin("catastrophe", unit="b")
    assert offered(table) == []


def test_a_last_ditch_effort_lets_its_player_choose_the_fall():
    table = holding("Last Ditch Effort")
    table.begin("catastrophe", {"catastrophe": [2], "collides": "none"}, unit="a", interactive="brief")
    take_the_offer(table)
    assert "its player chooses" in table.log.state.pending.question.text


@pytest.mark.parametrize(("roll", "card"), [(2, "Last Ditch Effort"), (8, "Red Skies"), (10, "Red Skies")])
def test_a_fall_and_an_explosion_each_cue_only_their_own_card(roll, card):
    table = holding("Last Ditch Effort", "Red Skies")
    answers = {"catastrophe": [roll]} | ({"collides": "none"} if roll == 2 else {})
    assert table.begin("catastrophe", answers, unit="a", interactive="brief").name == "caught"
    assert [entry["name"] for entry in offered(table)] == [card]
