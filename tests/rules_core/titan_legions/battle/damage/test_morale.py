import pytest

from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from tests.rules_core.titan_legions.battle.support import RULES, battle, do, phase, score, warned


@pytest.mark.checklist("L114", "L117", "L118", "C19")
def test_detachments_fall_back_and_rout_one_by_one():
    log = battle(phase(2, "end"), do("casualties", "knights", models=4))
    assert "Test morale: Knights (A) and Knights (B)." in RULES.lead(log.state).notes
    log = log.play(do("morale", "knights", answers={"a/morale": [1], "b/morale": [2]}))
    assert units.falling_back(log.state.units["knights"]) == ["A"]
    assert not any("Test morale" in line for line in RULES.lead(log.state).notes)
    assert "may not rally" in warned(log.play(do("rally", "knights", answers={"morale": [6]})))
    log = log.play(phase(3, "end"))
    assert not units.falling_back(log.play(do("rally", "knights", answers={"morale": [2]})).state.units["knights"])
    log = log.play(do("rally", "knights", answers={"morale": [1]}))
    assert units.models(log.state.units["knights"]) == 3
    log = log.play(
        phase(4, "close-combat"), do("morale", "knights", detachment="a", answers={"morale": [1], "routed": 1})
    )
    assert units.models(log.state.units["knights"]) == 2
    assert score(log) == (0, 6)


@pytest.mark.checklist("L115")
def test_command_units_never_test():
    with pytest.raises(Refusal, match="never tests"):
        battle(do("morale", "baron"))


@pytest.mark.checklist("L116")
def test_orks_near_an_idol_pass_without_a_die():
    log = battle(do("morale", "tanks", idol=True))
    assert log.state.pending is None
    assert "stands" in log.outcomes[-1].summary


@pytest.mark.checklist("L117")
def test_a_unit_falling_back_takes_no_order_holds_its_fire_and_may_rout():
    failed = do("morale", "tanks", answers={"morale": [3]})
    log = battle(failed)
    assert units.fire_segment(log.state.units["tanks"]) is None
    with pytest.raises(Refusal, match="falling back"):
        log.play(do("order", "tanks", order="advance"))
    log = log.play(failed)
    assert log.state.units["tanks"].loss
    assert score(log) == (2, 0)
