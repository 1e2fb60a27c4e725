import pytest

from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.emperors import plasma
from tests.rules_core.titan_legions.battle.emperors.support import (
    battle,
    entry,
    powered,
    refused,
    terminal,
    turn,
    warnings,
)

C5 = {"engines": "red", "fire_control": "green", "shields": "green", "hellstorm": "green"}
C5 |= {"green_chambers": 1, "red_chambers": 1}


def core(log, unit="imp"):
    return log.state.units[unit].tracks["plasma"]


@pytest.mark.checklist("L72")
def test_an_imperator_starts_with_twelve_shields_and_ten_rounds():
    imperator = battle().state.units["imp"]
    assert (units.shields(imperator), units.shots_left(imperator, "hellstorm")) == (12, 10)


@pytest.mark.checklist("L73", "L74", "C5")
def test_only_the_core_keeps_its_plasma():
    log = battle().play(entry("plasma", "imp", {"plasma": [4, 5]}), entry("allocate", "imp", **C5))
    assert core(log) == 1
    log = log.play(turn(2), entry("plasma", "imp", {"plasma": [1, 2]}))
    assert core(log) == 4
    assert not any(plasma.allocation(log.state.units["imp"]).values())
    assert refused(log, entry("allocate", "imp", engines="green", red_chambers=2)) == "not_enough_plasma"


@pytest.mark.checklist("L73", "C5")
def test_a_warmonger_rolls_one_die_and_adds_two():
    assert core(battle().play(entry("plasma", "war", {"plasma": [3]})), "war") == 5


@pytest.mark.checklist("L73")
def test_plasma_is_generated_once_a_turn():
    assert refused(powered(), entry("plasma", "imp", {"plasma": [6, 6]})) == "plasma_generated"


@pytest.mark.checklist("L74")
def test_a_change_of_mind_returns_plasma_to_the_core():
    assert core(powered(engines="red", shields="green").play(entry("allocate", "imp", engines="off"))) == 11


@pytest.mark.parametrize(
    ("level", "legal", "illegal"), [("off", [0], [1]), ("green", [5, 10], [4, 11]), ("red", [10, 20], [9, 21])]
)
@pytest.mark.checklist("L75")
def test_the_engines_set_the_move(level, legal, illegal):
    log = powered(engines=level)
    assert [cm for cm in legal + illegal if warnings(log, entry("move", "imp", distance=cm))] == illegal


@pytest.mark.parametrize(
    ("unit", "allocation", "code"),
    [
        ("imp", {"hellstorm": "red"}, "hellstorm_overcharged"),
        ("imp", {"green_chambers": 3, "red_chambers": 2}, "too_many_chambers"),
        ("war", {"hellstorm": "green"}, "no_such_power_location"),
        ("mega", {"engines": "green"}, "no_plasma"),
    ],
)
@pytest.mark.checklist("L77", "L78")
def test_plasma_goes_only_where_the_datacard_has_room(unit, allocation, code):
    assert refused(battle(), entry("allocate", unit, **allocation)) == code


@pytest.mark.checklist("L24")
def test_a_secret_allocation_shows_nothing_until_it_is_revealed():
    names = ("Engines: green", "Red chambers: 2", "Engines: red")
    log = powered().play(*({"type": "secret", "side": "a", "targets": ["imp"], "name": name} for name in names))
    assert core(log) == 12
    assert log.records[-1].entry == {"type": "secret", "side": "a"}
    log = log.play(entry("reveal-datacard", "imp"))
    assert core(log) == 6
    assert refused(log, entry("reveal-datacard", "imp")) == "unknown_secret"


def test_a_tap_on_a_gauge_moves_one_counter_and_never_overspends():
    def gauge(log, label):
        return next(gauge for gauge in terminal(log, "imp").gauges if gauge.label == label)

    log = battle().play(entry("plasma", "imp", {"plasma": [1, 2]}))
    for _ in range(2):
        log = log.play(gauge(log, "Engines").better.sends)
    assert (core(log), gauge(log, "Engines").reading) == (1, "Red: 10-20cm, one 45° turn")
    assert refused(log, gauge(log, "Red chambers").better.sends) == "not_enough_plasma"
    assert core(log.play(gauge(log, "Engines").worse.sends)) == 2


@pytest.mark.parametrize(("level", "score"), [("off", None), ("green", 5), ("red", 4)])
@pytest.mark.checklist("L112")
def test_the_shield_controls_set_the_score_that_raises_a_shield(level, score):
    assert plasma.shield_score(powered(shields=level).state.units["imp"]) == score
