"""Shots on either side of a threshold, the dice that they ask for, and the rarer paths from a hit to its damage."""

import pytest

from rules_core.refusal import Refusal
from rules_core.titan_legions.battle.units import SHUT_DOWN
from tests.rules_core.titan_legions.battle.attack.probes import asked, granted, offered, said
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

GATLING, VOLCANO = "Gatling Blaster", "Volcano Cannon"
HULL_HIT = TRUE_AIM | {"square": "2,2"}
EMPEROR = TITAN | {"size": "emperor", "save_dice": 2}


def hit(target, answers=None, **fields):
    return struck(Range(GATLING, target), answers, **fields)


def struck(field, answers=None, **fields):
    return field.log("hit", answers, **{"unit": "target", "by": "gunner"} | fields)


def with_table(target, name, *rows):
    return target | {"tables": [{"name": name, "rows": list(rows)}, *target["tables"]]}


@pytest.mark.parametrize(("penalty", "hits"), [(-2, (4, 5, 6)), (-3, (5, 6)), (-5, (6,))])
@pytest.mark.checklist("L41")
def test_a_six_then_needs_four_five_or_at_worst_another_six(penalty, hits):
    modifiers = {"hit": {"amount": penalty}}
    field = Range(GATLING, TANKS).fire({"hit": [6, 1, 1, 1]}, modifiers=modifiers, waits=True)
    assert (asked(field).name, asked(field).alike["hit"]) == ("hard-shot", hits)


@pytest.mark.parametrize(("roll", "needs", "earlier"), [("hit", 5, {}), ("hard-shot", 4, {"hit": [6, 6, 1, 1]})])
def test_a_die_that_just_hits_is_not_rerolled_with_the_misses(roll, needs, earlier):
    field = granted(Range(GATLING, TROOPS), "gunner", {"on": roll, "reroll": "failed"})
    faces = {roll: [needs, needs - 1], f"{roll}-again": [1]} | ({"hit": [6, 6]} if earlier else {})
    assert field.fire(faces, dice=2, cover="building" if earlier else "none").left == 5


@pytest.mark.checklist("L159")
def test_hipshooting_costs_nothing_off_charge_orders():
    field = granted(Range(GATLING, TROOPS), "gunner", {"on": "charge fire", "amount": -1})
    assert field.fire({"hit": [5, 1, 1, 1]}).left == 5


@pytest.mark.checklist("L37")
def test_a_weapon_of_one_die_cannot_fire_two():
    with pytest.raises(Refusal, match="has 1 die to fire"):
        Range(VOLCANO, TANKS).fire(dice=2)


@pytest.mark.checklist("L37")
def test_each_model_takes_its_own_dice():
    field = Range(GATLING, TANKS).fire({"hit": [5, 1, 1, 5], "save": [1], "model-2/save": [6]}, each=2)
    assert field.left == 2


@pytest.mark.parametrize(("target", "left"), [(TANKS | {"save": 3}, 2), (TROOPS | {"save": 4}, 6)])
@pytest.mark.checklist("L47")
def test_a_shot_from_the_rear_worsens_a_vehicles_save_but_not_infantrys(target, left):
    assert Range(GATLING, target).fire({"hit": [5, 1, 1, 1], "save": [5]}, arc="rear").left == left


@pytest.mark.checklist("L46")
def test_infantry_save_on_their_score_and_no_less():
    assert hit(TROOPS | {"save": 4}, {"save": [3, 4]}, hits=2).left == 5


@pytest.mark.parametrize(
    ("front_only", "arc", "saves", "left"),
    [
        (True, "front", {"fixed-save": [4, 3, 3]}, 4),
        (False, "side", {"fixed-save": [4, 3, 3]}, 4),
        (True, "side", {}, 3),
    ],
)
@pytest.mark.checklist("R43")
def test_a_fixed_save_is_unmodified_and_may_cover_the_front_alone(front_only, arc, saves, left):
    target = TROOPS | {"fixed_save": 4, "fixed_save_front": front_only}
    assert hit(target, saves, hits=3, modifier=-3, arc=arc).left == left


@pytest.mark.checklist("L35")
def test_each_psychic_save_stops_one_hit():
    assert hit(TROOPS | {"psychic_save": 4}, {"psychic-save": [4, 3, 3]}, hits=3, kind="psychic").left == 4


@pytest.mark.parametrize(("modifier", "words"), [(0, "loses 0 shields"), (-1, "loses 1 shield.")])
@pytest.mark.checklist("L48")
def test_the_log_says_whether_a_shield_dropped(modifier, words):
    assert words in said(hit(SHIELDED, modifier=modifier))


@pytest.mark.checklist("L49")
def test_only_a_six_slips_through_a_field_and_only_that_is_rerolled():
    assert asked(hit(GARGANT, waits=True)).alike == {"held": (1, 2, 3, 4, 5), "through": (6,)}
    field = granted(Range(GATLING, GARGANT), "target", {"on": "flicker", "reroll": "failed"})
    struck(field, {"flicker": [6, 5, 5], "flicker-again": [1]}, hits=3, modifier=-1)
    assert field.target.tracks["shields"] == 6


@pytest.mark.checklist("L52")
def test_the_firer_picks_a_square_by_its_row_and_column():
    question = asked(hit(TITAN, waits=True))
    assert (question.side, question.options[0].label) == ("red", "Head, row 1, column 3")


@pytest.mark.checklist("L52")
def test_aiming_at_a_location_takes_its_middle_square():
    target = TITAN | {"grids": [{"facing": "front", "squares": [["", "", "head", "", ""], ["hull"] * 5]}]}
    assert "lands on target, head" in said(hit(target, TRUE_AIM | {"aim-vertical": [1], "save": [6]}, aim="hull"))


@pytest.mark.parametrize(("hidden", "save"), [("1,3", {}), ("2,2", {"save": [6]})])
@pytest.mark.checklist("L53")
def test_a_hidden_square_is_a_miss_and_hides_no_other(hidden, save):
    field = Range(GATLING, TITAN).fire({"hit": [5, 1, 1, 1]} | TRUE_AIM | save, aim="head", hidden=[hidden])
    assert ("misses" in said(field)) == (not save)


@pytest.mark.parametrize(
    ("target", "places"),
    [
        (BARE, ["head", "carapace", "hull", "reactor", "legs", "weapon", "miss"]),
        (BARE | {"gargant": True}, ["head", "hull", "boiler", "tracks", "weapon", "miss"]),
        (BARE | {"locations": [{"name": "dome"}]}, ["dome", "weapon", "miss"]),
    ],
)
@pytest.mark.checklist("L52")
def test_without_a_template_the_players_say_where_the_hit_lands(target, places):
    field = hit(target, waits=True)
    assert asked(field).text == "Roll the aim dice. Where is target hit?"
    assert offered(field) == places


@pytest.mark.parametrize(("weapon", "how"), [("Warp Missile", "twice"), ("Tremor Cannon", "from the bottom row")])
@pytest.mark.checklist("L103", "L104")
def test_the_players_are_told_of_a_weapons_own_way_of_aiming(weapon, how):
    field = Range(weapon, BARE).fire({} if how == "twice" else {"hit": [3]}, waits=True)
    assert asked(field).text.startswith(f"Roll the aim dice {how}.")


@pytest.mark.parametrize("dice", [1, 2])
@pytest.mark.checklist("L54")
def test_a_save_read_off_the_template_is_any_that_its_dice_can_show(dice):
    field = hit(BARE | {"save_dice": dice}, {"location": "hull"}, waits=True)
    assert offered(field) == [str(score) for score in range(1, 6 * dice + 1)]


@pytest.mark.parametrize(
    ("modifier", "answers", "words"),
    [
        (0, {}, "cannot fail"),
        (-5, {"save": [3, 4]}, "saved"),
        (-5, {"save": [3, 3], "damage": [1]}, "failed"),
        (-10, {"save": [6, 6]}, "saved"),
        (-11, {"damage": [1]}, "out of reach"),
    ],
)
@pytest.mark.checklist("L54")
def test_an_emperor_titans_two_plus_save_on_two_dice(modifier, answers, words):
    assert f": {words}." in said(hit(EMPEROR, HULL_HIT | answers, modifier=modifier))


@pytest.mark.checklist("L54")
def test_two_dice_are_rerolled_only_if_they_fail_together():
    def save(answers):
        field = granted(Range(GATLING, EMPEROR), "target", {"on": "save", "reroll": "all"})
        return struck(field, HULL_HIT | answers, modifier=-5, interactive=True, waits=None)

    assert save({"save": [3, 3]}).state.pending.question.name == "save-again"
    assert "rolls 6, 6: saved" in said(save({"save": [3, 3], "save-again": [6, 6]}))
    held = save({"save": [3, 4]})
    assert (held.state.pending, held.harmed) == (None, {})
    assert "rolls 3, 4: saved" in said(held)


@pytest.mark.checklist("L107")
def test_a_weapon_in_the_head_weakens_no_other_location():
    target = TITAN | {"weapons": {"head": {"name": "Head gun", "head_save": 1}}}
    assert hit(target, HULL_HIT | {"save": [2]}).harmed == {}


@pytest.mark.checklist("L30")
def test_a_hit_on_a_troop_location_reminds_the_players():
    target = TITAN | {"locations": [{"name": "hull", "save": 2, "troops": 2, "effect": "It lists."}]}
    words = said(hit(target, HULL_HIT | {"save": [1], "damage": [2]}))
    assert "hull is damaged. It lists." in words
    assert "Any troops in the hull" in words


def test_hits_after_the_one_that_destroys_a_titan_are_not_rolled():
    assert hit(TITAN, HULL_HIT | {"save": [1], "damage": [6]}, hits=2, damage=1).target.loss.fate == "fell"


def damaged(field, location, answers, **fields):
    return field.log("damage", answers, unit="target", location=location, **fields)


@pytest.mark.checklist("L55")
def test_a_result_that_leads_on_rolls_afresh_without_the_bonus():
    target = with_table(TITAN, "hull", {"roll": 1, "then": "legs"})
    field = damaged(Range(GATLING, target), "hull", {"damage": [1], "then/damage": [4]}, bonus=3)
    assert field.harmed == {"legs": "damaged"}


@pytest.mark.checklist("L55")
def test_a_result_can_cost_shields():
    field = Range(GATLING, with_table(SHIELDED, "hull", {"roll": 1, "shields": 1}))
    assert damaged(field, "hull", {"damage": [1]}).target.tracks["shields"] == 1


@pytest.mark.checklist("L55")
def test_without_a_table_the_players_are_asked_for_the_modified_score():
    field = damaged(Range(GATLING, BARE), "hull", {"damage": [2]}, bonus=3, waits=True)
    assert asked(field).text == "Damage to target, hull (+3 weapon): what does the table give for 5?"


@pytest.mark.checklist("L57")
def test_hull_damage_adds_to_no_other_locations_roll():
    field = damaged(Range(GATLING, with_table(GARGANT, "hull", {"roll": 1, "hull": 1})), "hull", {"damage": [1]})
    assert damaged(field, "legs", {"damage": [1]}).harmed == {}


@pytest.mark.parametrize(("fires", "reads"), [(1, 3), (3, 5)])
@pytest.mark.checklist("L58")
def test_the_first_fire_adds_nothing_to_the_fire_table(fires, reads):
    field = damaged(Range(GATLING, with_table(GARGANT, "hull", {"roll": 1, "fires": fires})), "hull", {"damage": [1]})
    assert f"3 reads {reads}." in said(
        field.log("fire-table", {"fire-table": [3], "fire-result": "none"}, unit="target")
    )


@pytest.mark.checklist("L104")
def test_a_tremor_hits_others_on_its_line_on_five_and_from_no_arc():
    field = Range("Tremor Cannon", TROOPS, tanks=TANKS | {"save": 2})
    answers = {"hit": [3]} | under("tanks", {"hit": [4, 5], "save": [4]})
    field.fire(answers, also={"tanks": 2}, arc="rear")
    assert (field.left, field.state.units["tanks"].tracks["models"]) == (5, 3)


@pytest.mark.checklist("L52")
def test_others_under_a_template_are_aimed_at_afresh():
    field = Range("Cluster Buster", TROOPS, titan=TITAN)
    answers = {"hit": [1], "cluster/hit": [1], "cluster/titan/hit": [5, 4, 4, 4, 4, 4]}
    field.fire(answers, also={"titan": 1}, aim="head", waits=True)
    assert asked(field).name == "cluster/titan/square"


@pytest.mark.checklist("L45")
def test_a_warp_missile_wrecks_a_building_with_no_save():
    assert "collapses" in said(Range("Warp Missile", TROOPS).fire(target=None, building="reinforced"))


@pytest.mark.checklist("L45")
def test_a_shot_with_neither_a_target_nor_a_building_is_refused():
    with pytest.raises(Refusal, match="no target"):
        Range(GATLING, TROOPS).fire(target=None)


@pytest.mark.parametrize(("save", "answers", "left"), [(1, {}, 3), (2, {"save": [1]}, 2)])
@pytest.mark.checklist("R30")
def test_a_save_of_one_plus_needs_no_die(save, answers, left):
    assert hit(TANKS | {"save": save}, answers).left == left


@pytest.mark.checklist("L46")
def test_a_save_gives_its_working_and_rerolls_only_its_failures():
    question = asked(hit(TANKS, modifier=-1, waits=True))
    assert question.text == "target, save of 4+ (-1 weapon), 5+"
    assert question.alike == {"failed": (1, 2, 3, 4), "passed": (5, 6)}
    field = granted(Range(GATLING, TANKS), "target", {"on": "save", "reroll": "failed"})
    assert struck(field, {"save": [4, 3], "save-again": [4]}, hits=2).left == 3


@pytest.mark.checklist("L36")
def test_a_formation_may_fire_its_models_in_turn_but_each_only_once():
    field = Range(VOLCANO, TROOPS, gunner=TANKS).order("gunner", "first-fire")
    assert field.fire({"hit": [1]}, models=1).fire({"hit": [1, 1]}, models=2).warnings == ""
    assert "already fired" in field.fire({"hit": [1]}, models=1).warnings


@pytest.mark.checklist("L45")
def test_a_building_that_saves_its_first_hit_meets_the_next():
    field = Range("Quake Cannon", TROOPS, gunner=TANKS)
    answers = {"hit": [3, 3, 1], "building-save": [6, 6], "hit-2/building-save": [1, 1]}
    assert field.fire(answers, target=None, building="ork", occupants={"target": 2}).left == 4


@pytest.mark.checklist("L144")
def test_a_reactor_shut_down_is_mended_on_its_tables_score():
    target = with_table(
        BARE | {"tables": []}, "reactor", {"roll": 1, "state": "damaged", "repair": 5}, {"roll": 6, "fate": "meltdown"}
    )
    field = granted(Range(GATLING, target), "target", {"on": "meltdown", "amount": 4})
    damaged(field, "reactor", {"damage": [6], "shutdown": [4]})
    assert field.target.marks == damaged(Range(GATLING, target), "reactor", {"damage": [1]}).target.marks | {
        SHUT_DOWN: "yes"
    }
