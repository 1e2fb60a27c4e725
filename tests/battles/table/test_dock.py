"""The dock's main button, and the names in the glance rows."""

from battles.table.terminals import shown_terminals
from tests.rules_core.titan_legions.battle.emperors.support import battle, turn


def test_an_optional_action_leaves_the_main_button_to_the_step_onward():
    imperator = shown_terminals(battle().play(turn(1, "movement")))[0]

    assert imperator.main is None
    assert [form.offer.form.label for form in imperator.usual] == ["Move", "Make contact"]


def test_a_formation_that_goes_by_its_card_is_known_by_the_first_word():
    names = [shown.short_name for shown in shown_terminals(battle())]

    assert names == ["Imperator", "Warmonger", "Knight", "Mega-Gargant", "Bonebreaka"]
