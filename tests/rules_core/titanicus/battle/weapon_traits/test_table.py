"""A row in the table of traits is all that a simple trait needs."""

import pytest

from rules_core.titanicus.battle.weapon_traits.table import TRAITS, TraitRule
from rules_core.titanicus.catalogue.loader import shipped_catalogue
from tests.rules_core.titanicus.battle.support import duel, gun, hurt, reaver


@pytest.fixture
def game():
    return duel(reaver(right=gun("Gun", 1, 8, (16, 32), (0, 0), "made-up")), reaver(), shields=0)


def test_every_trait_on_a_shipped_card_has_a_row():
    catalogue = shipped_catalogue()
    traits = [trait for card in (*catalogue.weapons, *catalogue.knight_weapons) for trait in card.traits]
    traits += [trait for card in catalogue.wargear for trait in card.adds_traits]
    assert {trait.name for trait in traits} == set(TRAITS)


def test_a_trait_with_no_row_does_nothing(game):
    game.fire("right", {"hit": [3], "location": "body", "armour": [4]})
    assert game["b"]["body"] == hurt(1)


def test_a_row_modifies_the_hit_and_armour_rolls_under_the_name_of_its_trait(game, monkeypatch):
    monkeypatch.setitem(TRAITS, "made-up", TraitRule(hit=1, armour=1))
    outcome = game.fire("right", {"hit": [2], "location": "body", "armour": [4]})
    assert game["b"]["body"] == hurt(2)
    assert " ".join(outcome.lines).count("+1 Made Up") == 2


def test_a_row_adds_a_step_after_the_hits(game, monkeypatch):
    def heat(scene, dice, struck):
        scene.move(struck.unit, "reactor", int(struck.harmed))

    monkeypatch.setitem(TRAITS, "made-up", TraitRule(after_hits=heat))
    game.fire("right", {"hit": [3], "location": "body", "armour": [1]})
    assert game["b"]["reactor"] == 1
    game.fire("right", {"hit": [3], "location": "body", "armour": [2]})
    assert game["b"]["reactor"] == 2
