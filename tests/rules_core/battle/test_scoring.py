"""The points and experience that every game shares."""

import pytest
from msgspec.structs import replace

from rules_core.battle.scoring import awarded_points, kills_and_credits
from rules_core.missions.objectives import Objective
from tests.rules_core.toy import shoot, toy_battle

KILL = (shoot(hit=[6, 6], save=[1, 1]), shoot(hit=[6, 6]))


def earned(state):
    return [(each.unit, each.experience, each.why) for each in kills_and_credits(state)]


@pytest.mark.checklist("L126", "L127")
def test_a_kill_earns_its_worth_and_a_point_for_each_honour():
    assert earned(toy_battle().play(*KILL).state) == [("ant", 5, "Destroyed bee")]
    veteran = toy_battle(bee={"experience": 20, "honours": ["Lucky", "Legend"]})
    assert earned(veteran.play(*KILL).state) == [("ant", 7, "Destroyed bee, with 2 honours")]


@pytest.mark.checklist("L127")
def test_a_victim_with_no_crew_earns_its_worth_alone():
    state = toy_battle().play(*KILL).state
    bee = state.units["bee"]
    units = state.units | {"bee": replace(bee, card=replace(bee.card, crew=None))}
    assert earned(replace(state, units=units)) == [("ant", 5, "Destroyed bee")]


def test_an_objective_that_must_be_claimed_does_not_stop_later_ones_counting():
    state = toy_battle().play({"type": "points", "side": "blue", "amount": 3}).state
    objectives = (Objective(name="Relay", points=9), Objective(name="Endure", points=2, per="own-surviving"))
    lines = awarded_points(replace(state, setup=replace(state.setup, objectives=objectives)))
    assert [(line.side, line.points, line.why) for line in lines] == [
        ("blue", 3, "Points logged"),
        ("red", 4, "Endure"),
        ("blue", 2, "Endure"),
    ]
