import pytest

from rules_core.refusal import Refusal
from rules_core.titan_legions.battle.attack.to_hit import barrage_score
from tests.rules_core.titan_legions.battle.attack.support import (
    BARE,
    GARGANT,
    SHIELDED,
    TANKS,
    TITAN,
    TROOPS,
    TRUE_AIM,
    Range,
    under,
)

GUN = "Gatling Blaster"


def hit(target, answers=None, **fields):
    return Range(GUN, target).log("hit", answers, unit="target", **fields)


@pytest.mark.parametrize(
    ("answers", "works"),
    [
        ({"penetrate": [3]}, False),
        ({"penetrate": [4], "psychic-save": [2]}, True),
        ({"penetrate": [4], "psychic-save": [3]}, False),
    ],
)
@pytest.mark.checklist("L33", "L35")
def test_a_power_passes_shields_on_4_and_then_meets_the_psychic_save(answers, works):
    table = Range(GUN, SHIELDED | {"psychic_save": 3}).log("psychic", answers, target="target")
    assert ("takes effect" in table.outcome.summary, table.target.tracks["shields"]) == (works, 2)


@pytest.mark.checklist("L34", "L54", "C11")
def test_psychic_bolts_drop_shields_then_meet_a_psychic_save_and_2d6_armour():
    imperator = SHIELDED | {"psychic_save": 2, "save_dice": 2, "locations": [{"name": "hull", "save": 4}]}
    answers = {"psychic-save": [3, 1], **TRUE_AIM, "save": [2, 3], "damage": [2]}
    table = hit(imperator, answers, hits=4, modifier=-2, kind="psychic", aim="hull")
    assert (table.target.tracks["shields"], table.harmed) == (0, {"hull": "damaged"})


@pytest.mark.checklist("L36", "L37")
def test_a_weapon_splits_its_dice_but_fires_once_a_turn():
    table = Range(GUN, TROOPS)
    assert not table.fire({"hit": [1]}, dice=1).warnings
    assert not table.fire({"hit": [1, 1, 1]}, dice=3).warnings
    assert "already fired" in table.fire({"hit": [1]}, dice=1).warnings


@pytest.mark.checklist("L37")
def test_out_of_range_is_a_miss():
    assert Range(GUN, TROOPS).fire(range=76).left == 6


@pytest.mark.checklist("L37", "C7")
def test_a_second_hit_on_one_stand_is_wasted():
    assert Range("Laser Blaster", TROOPS).fire({"hit": [5, 6, 2, 4, 1, 5]}, each=2).left == 4


@pytest.mark.parametrize(("option", "cause"), [("unseen", "in sight"), ("not-nearest", "nearest")])
@pytest.mark.checklist("L38", "L39")
def test_a_target_that_the_table_rules_out_is_refused(option, cause):
    with pytest.raises(Refusal, match=cause):
        Range(GUN, TROOPS).fire(options=[option])


@pytest.mark.checklist("L40", "L41", "C8")
def test_needing_seven_takes_a_six_and_then_a_four():
    assert Range(GUN, TROOPS).fire({"hit": [6, 6, 5, 1], "hard-shot": [4, 3]}, cover="building").left == 5
    assert Range(GUN, TROOPS).fire({"hit": [6, 6, 5, 1]}, cover="woods").left == 4


@pytest.mark.checklist("L42")
def test_barrage_points_give_the_score_and_a_battery_adds_them_up():
    assert [barrage_score(points) for points in range(1, 12)] == [6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 2]
    assert Range("Missile Wing", TROOPS, gunner=TANKS).fire({"hit": [2, 3]}, covered=2, models=2).left == 5


@pytest.mark.checklist("L43", "L44", "C9")
def test_an_indirect_barrage_scatters_onto_whoever_is_there():
    answers = {"scatter": "arrow", "distance": [2, 3], "beneath": ["other"], "other/covered": 2, "other/hit": [3, 2]}
    table = Range("Multiple Rocket Launcher", TROOPS, other=TROOPS).fire(answers, options=["indirect"])
    assert (table.left, table.state.units["other"].tracks["models"]) == (6, 5)
    assert "The template scatters 5cm." in table.outcome.lines


@pytest.mark.checklist("L45", "C9")
def test_a_building_falls_on_its_occupants_but_only_to_the_right_weapon():
    at = {"target": None, "building": "imperial", "occupants": {"target": 2}}
    assert Range("Quake Cannon", TROOPS).fire({"hit": [3], "building-save": [2, 4]}, **at).left == 4
    assert Range("Quake Cannon", TROOPS).fire({"hit": [3], "building-save": [3, 4]}, **at).left == 6
    assert Range("Volcano Cannon", TROOPS).fire(**at).left == 6


@pytest.mark.parametrize(
    ("arc", "answers", "left"), [("front", {"save": [5]}, 3), ("side", {"save": [5]}, 2), ("rear", {}, 2)]
)
@pytest.mark.checklist("L46", "L47", "C8")
def test_vehicles_save_worse_from_side_and_rear(arc, answers, left):
    assert hit(TANKS, answers, modifier=-1, arc=arc).left == left


@pytest.mark.checklist("L48", "L52", "C10")
def test_shields_drop_to_strong_hits_and_aim_dice_shift_the_shot():
    table = hit(SHIELDED)
    assert table.target.tracks["shields"] == 2
    answers = {"aim-vertical": {"up": 1}, "aim-horizontal": {"right": 1}, "save": [3], "damage": [2]}
    table.log("hit", answers, unit="target", hits=3, modifier=-2, aim="2,2")
    assert (table.target.tracks["shields"], table.harmed) == (0, {"head": "damaged"})


@pytest.mark.checklist("L49", "C12")
def test_a_six_flickers_through():
    table = hit(GARGANT, {"flicker": [2, 6, 5], **TRUE_AIM, "save": [4]}, hits=3, modifier=-2, aim="hull")
    assert table.target.tracks["shields"] == 7


@pytest.mark.checklist("L50", "C17")
def test_a_holo_field_saves_by_order_but_not_against_templates():
    phantom = BARE | {"protection": "holo-field"}
    assert not Range("Volcano Cannon", phantom).order("target", "advance").fire({"hit": [3], "holo": [3]}).harmed
    for table in (
        Range("Volcano Cannon", phantom).fire({"hit": [3], "holo": [3]}, waits=True),
        Range("Multiple Rocket Launcher", phantom).fire({"hit": [3]}, waits=True),
    ):
        assert table.state.pending.question.name == "location"


@pytest.mark.checklist("L51", "C16")
def test_the_kustom_field_stops_fire_until_it_overheats_or_is_switched_off():
    table = hit(BARE | {"gargant": True, "protection": "kustom-field"}, {"flicker": [1, 5]}, hits=2, modifier=-4)
    for answers in ({"overheat": [6]}, {"overheat": [4, 5]}, {"overheat": [2, 3, 5], "damage": [1], "result": "fire"}):
        table.log("kustom-field", answers, unit="target")
    assert table.target.tracks["fires"] == 1
    with pytest.raises(Refusal, match="stays off"):
        table.log("kustom-field", unit="target", off=True).log("kustom-field", unit="target")


@pytest.mark.checklist("L52", "L53")
def test_empty_and_hidden_squares_miss_and_titans_take_no_cover():
    assert not hit(TITAN, {"aim-vertical": [1], "aim-horizontal": [3]}, aim="hull").harmed
    table = Range("Volcano Cannon", TITAN).fire({"hit": [3], **TRUE_AIM}, aim="hull", hidden=["hull"], cover="building")
    assert "misses" in table.outcome.lines[-1]


@pytest.mark.checklist("L55")
def test_damaged_twice_is_destroyed():
    answers = {**TRUE_AIM, "save": [1], "damage": [2]}
    assert hit(TITAN, answers | under("hit-2", answers), hits=2, aim="hull").harmed == {"hull": "destroyed"}


@pytest.mark.checklist("L55")
def test_without_tables_the_players_give_location_save_and_result():
    answers = {"hit": [3], "location": "reactor", "armour": 2, "save": [5], "damage": [3], "result": "meltdown"}
    loss = Range("Volcano Cannon", BARE).fire(answers).target.loss
    assert (loss.by, loss.fate) == ("gunner", "meltdown")


@pytest.mark.checklist("L56")
def test_an_emperor_shrugs_off_special_attacks():
    assert hit(SHIELDED | {"size": "emperor"}, kind="special").target.tracks["shields"] == 1
    answers = {"location": "hull", "strain/save": [2], "strain/damage": [2]}
    assert hit(TITAN | {"size": "emperor"}, answers, kind="special").harmed == {"hull": "damaged"}


@pytest.mark.checklist("L57", "L58", "C12")
def test_hull_damage_and_fires_add_to_later_rolls():
    hull = {"name": "hull", "rows": [{"roll": 1, "hull": 1}, {"roll": 5, "fires": 3}]}
    fires = {"name": "Fire", "rows": [{"roll": 1}, {"roll": 5, "fate": "blown-up"}]}
    table = Range(GUN, GARGANT | {"tables": [hull], "fire_table": fires})
    for face in (1, 4):
        table.log("damage", {"damage": [face]}, unit="target", location="hull")
    assert not table.log("fire-table", {"fire-table": [2]}, unit="target").target.loss
    assert table.log("fire-table", {"fire-table": [3]}, unit="target").target.loss.fate == "blown-up"
