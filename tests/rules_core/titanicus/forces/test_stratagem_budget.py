"""What a force may spend on stratagems."""

import msgspec
import pytest

from rules_core.catalogue.cards import document_of
from rules_core.engine.log import Log
from rules_core.titanicus.ruleset import TITANICUS
from tests.rules_core.titanicus.forces.lists import RULES, RV, WH, WL, force, lead, maniple, traitors

PLAIN = force(reinforcements=[WH])


def lines(budget):
    return [(line.points, line.why) for line in budget.lines]


def venator(legio, trait=None):
    return maniple("Venator", lead(RV, trait=trait), WH, WH, legio=legio)


@pytest.mark.parametrize(("limit", "points", "hand"), [(1000, 2, 4), (1750, 3, 6), (1751, 4, 8)])
def test_the_larger_force_sets_the_level_for_both(limit, points, hand):
    large = force(reinforcements=[WL], limit=limit)

    for budget in (RULES.stratagem_budget(large, PLAIN), RULES.stratagem_budget(PLAIN, large)):
        assert (budget.total, budget.hand) == (points, hand)


def test_open_play_has_no_budget():
    budget = RULES.stratagem_budget(PLAIN | {"level": "Open Play"}, force(venator("Astorum")))

    assert (budget.total, budget.hand) == (None, None)


def test_each_legio_of_the_opponent_adds_two_once():
    enemy = traitors(venator("Mortis"), venator("Mortis"), venator("Vulpa"), limit=1500)

    assert lines(RULES.stratagem_budget(PLAIN, enemy)) == [
        (3, "Confrontation level"),
        (2, "facing Legio Mortis"),
        (2, "facing Legio Vulpa"),
    ]
    assert RULES.stratagem_budget(enemy, PLAIN).total == 3


@pytest.mark.parametrize(
    ("legio", "trait"),
    [("Fortidus", "Soldier of the Crusade"), ("Venator", "Superior Tactician"), ("Oberon", "Tactical Genius")],
)
def test_a_princeps_trait_adds_one_however_many_have_it(legio, trait):
    own = force(venator(legio, trait), venator(legio, trait))

    assert lines(RULES.stratagem_budget(own, PLAIN))[1:] == [(1, trait)]


def test_a_seneschal_adds_two_and_each_high_scion_one():
    ranks = {"a": "seneschal", "b": "high_scion", "c": "high_scion"}
    lances = [{"banners": [{"id": name, "class": "Questoris", rank: True}]} for name, rank in ranks.items()]

    assert [points for points, _ in lines(RULES.stratagem_budget(force(lances=lances), PLAIN))] == [2, 2, 1, 1]


def test_the_smaller_force_gains_nothing_unless_a_club_says_so():
    large, cards = force(reinforcements=[WH, WL]), document_of(RULES.cards(), "ours")
    gap = RULES.check(large).points - RULES.check(PLAIN).points
    cards["levels"][0]["gap_a_point"] = gap // 2
    clubs = RULES.with_cards(cards)

    assert RULES.stratagem_budget(PLAIN, large).total == clubs.stratagem_budget(large, PLAIN).total == 2
    assert lines(clubs.stratagem_budget(PLAIN, large))[1] == (2, f"being {gap} points smaller (house value)")


def test_outflank_costs_half_its_units_scale():
    budget = RULES.stratagem_budget(force(reinforcements=[WH, WL]), PLAIN)

    assert [budget.spent_on([("Outflank", unit)]) for unit in ("u1", "u2", None)] == [3, 5, 3]


@pytest.mark.parametrize(("trait", "cost"), [(None, 9), ("Leader of Arachnus", 7)])
def test_leader_of_arachnus_makes_further_veils_cheaper(trait, cost):
    report = RULES.check(traitors(venator("Tritonis", trait), stratagems=["Stygian Veil"] * 3))

    assert any(each.message.startswith(f"The stratagems cost {cost},") for each in report.warnings)


def test_a_battle_holds_what_each_side_may_take_whatever_its_hand():
    def sides(hand):
        red, blue = force(venator("Astorum"), stratagems=hand), traitors(reinforcements=[WH | {"id": "t"}])
        seats = [{"id": "red", "force": red}, {"id": "blue", "force": blue}]
        return Log.start(TITANICUS, {"type": "start", "ruleset": TITANICUS.id, "sides": seats}).state.setup.sides

    red, blue = sides(["Iron Resolve"])
    some = {"Bounty of Mars", "Iron Resolve", "Bloodthirst", "Plasma Mines"}

    assert (red, blue) == sides([])
    assert (red.budget.total, blue.budget.total) == (2, 4)
    assert set(filter(red.budget.cost_of, some)) == {"Bounty of Mars", "Iron Resolve"}
    assert set(filter(blue.budget.cost_of, some)) == {"Bloodthirst"}
    assert len(msgspec.json.encode(red.budget)) < 2500
