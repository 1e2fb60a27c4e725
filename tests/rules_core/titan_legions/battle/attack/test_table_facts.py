"""What the players measure and see, given as a form or a person would give it."""

import pytest

from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.kinds import KINDS
from tests.rules_core.titan_legions.battle.attack.support import TANKS, TITAN, TROOPS, Range
from tests.rules_core.titan_legions.battle.emperors import support as emperors
from tests.rules_core.titan_legions.battle.support import do, phase, warned
from tests.rules_core.titan_legions.test_careers import card, fought


def fields(table):
    return {field.name: field for field in KINDS.part_form(table.state, table.gunner, "gun").fields}


@pytest.mark.parametrize("up", ["up", ["up"], [1], {"up": 1}])
@pytest.mark.checklist("L52")
def test_an_aim_die_may_be_given_as_its_arrow(up):
    answers = {"aim-vertical": up, "aim-horizontal": "right", "save": [1], "damage": [2]}
    table = Range("Gatling Blaster", TITAN).log("hit", answers, unit="target", aim="hull")
    assert table.harmed == {"head": "damaged"}


@pytest.mark.parametrize("fact", ["unseen", "not-nearest"])
@pytest.mark.checklist("C3")
def test_the_form_offers_the_judgements_that_rule_a_shot_out(fact):
    table = Range("Gatling Blaster", TANKS | {"command": True})
    assert {"range", "each"} <= fields(table).keys()
    assert fact in [option.value for option in fields(table)["options"].options]
    with pytest.raises(Refusal) as refusal:
        table.fire(options=[fact])
    assert refusal.value.overridable


@pytest.mark.checklist("L43")
def test_a_formation_named_under_a_template_is_asked_how_many_models():
    table = Range("Multiple Rocket Launcher", TANKS, troops=TROOPS)
    assert "troops" in [option.value for option in fields(table)["also"].options]
    table.fire({"troops/covered": 2, "hit": [1], "troops/hit": [6, 6]}, also=["troops"])
    assert units.models(table.state.units["troops"]) == 4


@pytest.mark.checklist("L45")
def test_a_formation_named_inside_a_building_is_asked_how_many_models():
    table = Range("Multiple Rocket Launcher", TROOPS)
    assert [option.value for option in fields(table)["occupants"].options] == ["target"]
    answers = {"hit": [6], "inside/target/covered": 2, "building-save": [1, 1]}
    assert table.fire(answers, target=None, building="ork", occupants=["target"]).left == 4


@pytest.mark.parametrize(
    ("attack", "question"),
    [
        (do("attack", "mega", weapon="Weirdboy Tower", target="imp"), "stands"),
        (do("attack", "imp", weapon="Plasma Annihilator", shot="red", target="mega"), "chambers"),
    ],
)
def test_a_weapon_that_turns_out_to_have_no_dice_does_not_fire(attack, question):
    log = emperors.battle().play(attack, {"type": "answer", "entry": 2, "answers": {question: 0}})
    assert (log.state.pending, log.state.units) == (None, emperors.battle().state.units)


@pytest.mark.checklist("L112")
def test_a_powered_imperator_raises_shields():
    down = do("adjust", "imp", set={"shields": 9})
    log = emperors.powered(shields="red").play(down, do("repair", "imp", answers={"repair": [6, 1, 6]}))
    assert log.state.units["imp"].tracks["shields"] == 11


@pytest.mark.checklist("L99")
def test_a_move_in_the_turn_after_a_plasma_destructor_fires_is_warned_of():
    shot = do("attack", "t", weapon="left", target="tanks", range="beyond")
    log = fought(card("t", "Warlord", weapons={"left": "Plasma Destructor"}), phase(1, "advance-fire"), shot)
    for turn, halted in ((2, True), (3, False)):
        log = log.play(phase(turn, "orders"), do("order", "t", order="advance"), phase(turn, "movement"))
        assert ("drained" in warned(log.play(do("move", "t", distance=5)))) == halted


@pytest.mark.checklist("L101")
def test_a_harpooned_titan_is_the_other_sides_to_command():
    armed = {"weapons": {"arm": {"name": "Gun", "shots": [{"hit": 4}]}}}
    table = Range("Harpoon Missile", TITAN | armed, friend=TROOPS)
    table.state.units["target"].marks["harpooned"] = "gunner"
    table.log("harpoon", {"harpoon": [2]}, unit="target")
    assert "Red gives its orders" in table.log("order", unit="target", order="advance").warnings
    targets = KINDS.part_form(table.state, table.target, "arm").fields[0].options
    assert [option.value for option in targets] == ["friend"]
    assert "Red picks its targets" in table.fire({"hit": [1]}, unit="target", weapon="arm", target="gunner").warnings
    assert not table.log("phase", round=2, phase="orders").log("order", unit="target", order="advance").warnings
