"""Weapons with rules of their own, against the targets and rolls that their usual tests leave out."""

import pytest
from msgspec.structs import replace

from rules_core.refusal import Refusal
from rules_core.titan_legions.battle.units import harmed, weapon_state
from rules_core.titan_legions.figures import Shot, Weapon
from tests.rules_core.titan_legions.battle.attack.probes import asked, granted, offered, said
from tests.rules_core.titan_legions.battle.attack.support import (
    GARGANT,
    SHIELDED,
    TANKS,
    TITAN,
    TROOPS,
    TRUE_AIM,
    Range,
    under,
    weapons,
)

HIT = {"hit": [6]}
ONE_GAZE = {"hit": [6, 1]}
ON_TARGET = {"scatter": "hit"}
CASTING = {"vortex": ON_TARGET, "warp": {}, "distortion": ON_TARGET | {"scatter-2/scatter": "hit"}}


def with_rule(special):
    return next(name for name, weapon in weapons().items() if weapon.special == special)


def test_the_cluster_guns_follow_the_buster_at_five_up_and_minus_one():
    answers = {"hit": [1]} | under("cluster", {"hit": [5, 4], "save": [5]})
    assert Range("Cluster Buster", TANKS).fire(answers, covered=2).left == 3


@pytest.mark.parametrize(("tug", "left", "state"), [(5, 3, "destroyed"), (6, 3, "ready"), (7, 2, "ready")])
@pytest.mark.checklist("L104")
def test_a_trident_kills_a_vehicle_only_by_winning_the_tug(tug, left, state):
    field = Range(with_rule("trident"), TANKS | {"caf": 12})
    field.fire(HIT | {"tug": [1, tug - 1], "resist": [3, 3]})
    assert (field.left, weapon_state(field.gunner, "gun")) == (left, state)


@pytest.mark.checklist("L104")
def test_a_tied_tug_does_nothing_to_a_titan():
    answers = HIT | TRUE_AIM | {"tug": [3, 3], "resist": [3, 3]}
    assert Range(with_rule("trident"), TITAN).fire(answers, aim="legs").harmed == {}


@pytest.mark.checklist("L104")
def test_first_fire_hauls_on_a_trident_with_three_dice():
    field = Range(with_rule("trident"), TANKS).order("gunner", "first-fire")
    assert asked(field.fire(HIT, waits=True)).count == 3


@pytest.mark.parametrize(
    ("target", "answers", "left"),
    [
        (TROOPS, {"gaze": [4]}, 5),
        (TROOPS, {"gaze": [3]}, 6),
        (TANKS | {"save": 1}, {"save": [1], "gaze": [4]}, 3),
        (TANKS | {"save": 1}, {"save": [1], "gaze": [5]}, 2),
        (TANKS | {"save": 1}, {"save": [6]}, 3),
    ],
)
@pytest.mark.checklist("L104")
def test_the_gaze_squashes_on_five_or_on_four_without_armour(target, answers, left):
    assert Range(with_rule("gaze"), target).fire(ONE_GAZE | answers).left == left


@pytest.mark.checklist("L56")
def test_an_unshielded_emperor_titan_takes_a_minus_one_hit_from_the_gaze():
    field = Range(with_rule("gaze"), TITAN | {"size": "emperor"}).fire(ONE_GAZE | {"location": "legs"}, waits=True)
    assert asked(field).alike["passed"] == (4, 5, 6)


@pytest.mark.parametrize(("special", "hit"), [("trident", HIT), ("gaze", ONE_GAZE), ("harpoon", {})])
@pytest.mark.checklist("L50")
def test_one_holo_field_save_stops_a_special_weapon(special, hit):
    field = Range(with_rule(special), TITAN | {"protection": "holo-field"}).fire(hit | {"holo": [4]})
    assert (field.harmed, field.target.loss) == ({}, None)


@pytest.mark.parametrize("special", CASTING)
@pytest.mark.checklist("L35")
def test_one_psychic_save_stops_a_warp_weapon(special):
    field = Range(with_rule(special), TITAN | {"psychic_save": 4}).fire(CASTING[special] | {"psychic-save": [4]})
    assert (field.harmed, field.target.loss) == ({}, None)


@pytest.mark.checklist("L167")
def test_a_vortex_may_be_dodged_like_any_template():
    field = granted(Range(with_rule("vortex"), TITAN), "target", {"on": "dodge", "amount": 4})
    assert field.fire(ON_TARGET | {"dodge": [4]}).harmed == {}


@pytest.mark.parametrize("target", [TANKS, TITAN | {"gargant": True}, SHIELDED, GARGANT])
@pytest.mark.checklist("L100")
def test_chainshot_harms_only_an_unshielded_titan(target):
    assert "harms only" in said(Range(with_rule("gutbuster"), target).fire(HIT, shot="chain"))


@pytest.mark.checklist("L100")
def test_the_ball_strikes_the_bottom_row():
    field = Range(with_rule("gutbuster"), TITAN).fire(ON_TARGET, shot="ball", waits=True)
    assert offered(field) == ["3,2"]


@pytest.mark.checklist("L100")
def test_a_weapon_with_kinds_of_ammunition_is_not_chosen_by_range():
    with pytest.raises(Refusal, match="ball, chain or explosive"):
        Range(with_rule("gutbuster"), TITAN).fire(range=50)


@pytest.mark.checklist("L97")
def test_a_barrage_missile_lays_one_template_more_than_its_die():
    scatters = ON_TARGET | {"hit": [1]}
    answers = {"templates": [1]} | scatters | under("template-2", scatters)
    assert said(Range(with_rule("barrage-missile"), TROOPS).fire(answers)).count("lands on target") == 2


@pytest.mark.checklist("L43")
def test_an_ordinary_weapon_lays_one_template():
    with pytest.raises(Refusal, match="at most 1 template"):
        Range("Tremor Cannon", TROOPS).fire(templates=2)


@pytest.mark.checklist("L99")
def test_a_plasma_cannon_is_queried_only_after_another_weapon_has_fired():
    def field():
        return Range(with_rule("plasma-cannon"), TROOPS).order("gunner", "first-fire")

    assert field().fire(range="beyond").warnings == ""
    assert "no other weapon" in field().fire(range="beyond", weapon="spare").fire(range="beyond").warnings
    assert "no other weapon" not in field().fire(range="beyond").fire(range="beyond").warnings


@pytest.mark.parametrize(("snaps", "order"), [(True, "first-fire"), (True, "advance"), (False, "first-fire")])
@pytest.mark.checklist("L32")
def test_snap_fire_needs_both_the_weapon_and_first_fire(snaps, order):
    field = Range("Defence Laser" if snaps else "Volcano Cannon", TROOPS).order("gunner", order)
    warnings = field.fire(range="beyond", options=["snap"]).warnings
    assert ("Snap fire needs" not in warnings) == (snaps and order == "first-fire")


def armed_with(shot, *traits, target=TROOPS):
    """The gunner's weapon is made for the test."""
    field = Range("Volcano Cannon", target)
    gun = Weapon(name="Gun", shots=(shot,), traits=traits)
    card = replace(field.gunner.card, figures=replace(field.gunner.figures, weapons={"gun": gun}))
    field.state = replace(field.state, units=field.state.units | {"gunner": replace(field.gunner, card=card)})
    return field


@pytest.mark.checklist("L42")
def test_rolled_barrage_points_add_to_the_printed_ones():
    field = armed_with(Shot(barrage=2, barrage_dice=1, template=True)).fire({"barrage": [3]}, waits=True)
    assert asked(field).alike["hit"] == (4, 5, 6)


@pytest.mark.parametrize(("distance", "wasted"), [(24, True), (25, False)])
@pytest.mark.checklist("L37")
def test_a_least_range_is_itself_in_range(distance, wasted):
    field = armed_with(Shot(range=100, min_range=25)).fire(range=distance)
    assert field.left == (6 if wasted else 5)


@pytest.mark.parametrize(("points", "harms"), [(0, False), (1, True)])
@pytest.mark.checklist("L45")
def test_a_template_harms_a_building_only_as_a_barrage(points, harms):
    field = armed_with(Shot(hit=6, barrage=points, template=True))
    field.fire({"hit": [6], "building-save": [1, 1]} if harms else {}, target=None, building="ork")
    assert ("collapses" in said(field)) == harms


@pytest.mark.checklist("L45")
def test_a_building_saves_at_the_weapons_modifier_for_buildings():
    field = armed_with(Shot(modifier=-4, building_modifier=-1), "harms-buildings")
    question = asked(field.fire(target=None, building="imperial", waits=True))
    assert (question.text, question.side) == ("Imperial building, 5+ on 2D6", "blue")


@pytest.mark.parametrize(("order", "warns"), [("advance", False), ("charge", True)])
@pytest.mark.checklist("L171")
def test_a_first_fire_weapon_fires_first_on_any_order_that_may_fire(order, warns):
    field = armed_with(Shot(), "first-fire").log("phase", round=1, phase="first-fire").order("gunner", order)
    assert bool(field.fire().warnings) == warns


@pytest.mark.checklist("L159")
def test_hipshooting_does_not_delay_a_titan_on_first_fire():
    field = granted(armed_with(Shot()), "gunner", {"on": "charge fire", "amount": -1})
    assert field.log("phase", round=1, phase="first-fire").order("gunner", "first-fire").fire().warnings == ""


def dropped_on(victim, answers):
    """A tank that saves on 3+ is lifted, and falls on the victim."""
    field = Range(with_rule("lifta-droppa"), TANKS | {"save": 3}, victim=victim)
    drop = {"scatter": "hit", "beneath": ["victim"]} | under("victim", {"debris": [4]} | answers)
    return field.fire({"hit": [4]} | under("drop", drop)).state.units["victim"]


@pytest.mark.parametrize(("save", "crushed"), [(3, True), (2, False)])
@pytest.mark.checklist("L94")
def test_debris_crushes_all_but_the_better_armoured(save, crushed):
    assert bool(dropped_on(TANKS | {"save": save, "models": 1}, {}).loss) == crushed


@pytest.mark.parametrize(("square", "damage"), [("3,2", {"damage": [2]}), ("2,2", {})])
@pytest.mark.checklist("L94")
def test_debris_damages_a_titans_location_unless_it_is_better_armoured(square, damage):
    assert harmed(dropped_on(TITAN, TRUE_AIM | {"square": square} | damage)) == ({"legs": "damaged"} if damage else {})
