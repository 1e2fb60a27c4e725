import pytest

from rules_core.titan_legions.battle import units
from tests.rules_core.titan_legions.battle.emperors.support import (
    battle,
    entry,
    krewed,
    powered,
    refused,
    terminal,
    turn,
    warnings,
)


def fire(unit, weapon, answers=None, **fields):
    return entry("attack", unit, answers, weapon=weapon, **{"target": "tanks" if unit == "imp" else "knights"} | fields)


def to_hit(log, attack):
    """The dice that the attack asks for, and the lowest face that hits."""
    question = log.play(attack).state.pending.question
    assert question.name == "hit"
    return question.count, min(question.alike["hit"])


def speed(order):
    return entry("speed", "mega", speed=order)


def shout(counter, answers=None):
    return entry("shout", "mega", answers, counter=counter)


def salvo(templates):
    misses = {"hit": [1]} | {f"template-{number}/hit": [1] for number in range(2, templates + 1)}
    return fire("imp", "hellstorm", misses, templates=templates)


def deth_ray(roll=None):
    return fire("mega", "deth-ray", {"hit": [1]} | ({"mega-weapons": [roll]} if roll else {}))


def krooz(roll=None):
    return fire("mega", "krooz", {"hit": [1]} | ({"mega-weapons": [roll]} if roll else {}))


WEIRDBOY_MISSES = fire("mega", "weirdboy", {"hit": [1] * 7})


@pytest.mark.checklist("L76")
def test_nothing_fires_without_fire_control_and_the_lesser_guns_need_no_more():
    assert refused(powered(hellstorm="green"), fire("imp", "gun-towers")) == "no_fire_control"
    assert to_hit(powered(fire_control="green"), fire("imp", "gun-towers")) == (4, 4)


@pytest.mark.parametrize(("level", "early"), [("green", True), ("red", False)])
@pytest.mark.checklist("L76")
def test_fire_control_sets_the_segment_but_bolters_always_fire_first(level, early):
    log = powered(fire_control=level).play(turn(1, "first-fire"))
    assert not warnings(log, fire("imp", "bolters", {"hit": [1] * 16}))
    assert bool(warnings(log, fire("imp", "gun-towers", {"hit": [1] * 4}))) == early


@pytest.mark.checklist("L77", "C6")
def test_the_hellstorm_needs_plasma_and_a_round_for_each_template():
    assert refused(powered(fire_control="green"), salvo(1)) == "unpowered"
    log = powered(fire_control="green", hellstorm="green")
    assert to_hit(log, fire("imp", "hellstorm")) == (1, 3)
    assert refused(log, salvo(5)) == "too_many_templates"
    log = log.play(salvo(4), salvo(4))
    assert refused(log, salvo(3)) == "no_ammunition"
    assert units.shots_left(log.play(salvo(2)).state.units["imp"], "hellstorm") == 0


@pytest.mark.checklist("L78", "C5")
def test_each_chamber_gives_the_dice_of_its_colour():
    log = powered(fire_control="green", green_chambers=1, red_chambers=3)
    assert to_hit(log, fire("imp", "annihilator", shot="green")) == (2, 4)
    assert to_hit(log, fire("imp", "annihilator", shot="red")) == (9, 3)
    assert refused(powered(fire_control="green"), fire("imp", "annihilator", shot="red")) == "no_dice"


def test_with_no_plasma_or_krew_logged_the_table_is_asked():
    assert to_hit(battle(), fire("imp", "annihilator", {"chambers": 2}, shot="red")) == (6, 3)
    assert to_hit(battle(), fire("mega", "weirdboy", {"stands": 5})) == (5, 5)


@pytest.mark.parametrize(("order", "needs"), [("stop", 4), ("battle-speed", 5), ("full-speed", 6)])
@pytest.mark.checklist("L82", "C13")
def test_speed_spoils_the_aim_of_all_but_barrages(order, needs):
    log = krewed().play(speed(order))
    assert to_hit(log, fire("mega", "gun-decks")) == (8, needs)
    assert to_hit(log, fire("mega", "skullcrusha", {"sustained": "1"}, shot="bangerz")) == (1, 3)


@pytest.mark.checklist("L84")
def test_waaagh_spoils_all_its_fire():
    log = krewed().play(speed("stop"), shout("waaagh"))
    assert to_hit(log, fire("mega", "gun-decks")) == (8, 5)
    assert to_hit(log, fire("mega", "skullcrusha", {"sustained": "1"}, shot="bangerz")) == (1, 4)


@pytest.mark.checklist("L85", "C13")
def test_let_em_ave_it_fires_first_and_keeps_the_penalty():
    log = krewed("let-em-ave-it").play(speed("full-speed"), turn(1, "first-fire"))
    misses = fire("mega", "gun-decks", {"hit": [5] * 8})
    assert warnings(log, misses)
    log = log.play(shout("let-em-ave-it"))
    assert not warnings(log, misses)
    assert to_hit(log, fire("mega", "gun-decks")) == (8, 6)


@pytest.mark.checklist("L86")
def test_the_spurt_costs_no_accuracy():
    log = krewed("full-speed").play(speed("stop"), shout("full-speed", {"spurt": [6, 6, 6]}))
    assert to_hit(log, fire("mega", "gun-decks")) == (8, 4)


@pytest.mark.checklist("L87", "C12")
def test_lost_boxes_thin_the_gun_decks_and_hull_damage_the_turrets():
    harm = {"type": "adjust", "unit": "mega", "set": {"hull": 1, "locations": {"gun-decks-2": "damaged"}}}
    log = krewed().play(entry("krew-box", "mega", box="gun-decks-1"), harm)
    assert to_hit(log, fire("mega", "gun-decks")) == (4, 4)
    assert to_hit(log, fire("mega", "turrets")) == (4, 5)


@pytest.mark.checklist("L88")
def test_the_skullcrusha_fires_what_the_sustained_fire_die_shows():
    assert refused(krewed(), fire("mega", "skullcrusha")) == "shot_needed"
    log = krewed().play(fire("mega", "skullcrusha", {"sustained": "jam"}, shot="klangerz"), turn(2))
    assert to_hit(log, fire("mega", "skullcrusha", {"sustained": "3"}, shot="klangerz")) == (3, 3)


@pytest.mark.checklist("L89", "C11")
def test_the_roll_limits_the_mega_weapons_and_the_weirdboy_counts():
    assert refused(krewed(), deth_ray(2), krooz()) == "no_mega_weapons_left"
    assert units.shots_left(krewed().play(deth_ray(3), krooz()).state.units["mega"], "krooz") == 1
    assert refused(krewed(), WEIRDBOY_MISSES, deth_ray(4), krooz()) == "no_mega_weapons_left"


@pytest.mark.checklist("L89")
def test_a_roll_that_leaves_nothing_to_fire_still_stands():
    log = krewed().play(WEIRDBOY_MISSES, fire("mega", "krooz", {"mega-weapons": [1]}))
    assert units.shots_left(log.state.units["mega"], "krooz") == 2
    assert refused(log, krooz()) == "no_mega_weapons_left"


@pytest.mark.checklist("L90", "C11")
def test_the_weirdboy_has_a_die_for_each_ork_stand():
    assert to_hit(krewed(), fire("mega", "weirdboy")) == (7, 5)


@pytest.mark.checklist("L91")
def test_the_lobba_takes_its_points_from_the_artillery_die_and_ignores_cover():
    lob = fire("mega", "lobba", {"mega-weapons": [6], "artillery": "6"}, cover="building")
    assert to_hit(krewed().play(speed("full-speed")), lob) == (1, 4)


@pytest.mark.parametrize(("order", "reads"), [("stop", 3), ("battle-speed", 4)])
@pytest.mark.checklist("L91")
def test_a_misfire_is_worse_on_the_move(order, reads):
    answers = {"mega-weapons": [6], "artillery": "misfire", "misfire/damage": [3], "misfire/result": "damaged"}
    log = krewed().play(speed(order), fire("mega", "lobba", answers))
    assert any(f"3 reads {reads}" in line for line in log.outcomes[-1].lines)


@pytest.mark.checklist("L92")
def test_two_krooz_missulls_a_battle_and_one_a_turn():
    log = krewed().play(krooz(6))
    assert warnings(log, krooz())
    assert refused(log, turn(2), krooz(6), turn(3), krooz()) == "weapon_out"


@pytest.mark.checklist("L93")
def test_one_mekboy_weapon_a_turn_and_the_deth_ray_ignores_shields():
    assert refused(krewed(), deth_ray(6), fire("mega", "lifta-droppa")) == "one_mekboy_weapon"
    log = krewed().play(fire("mega", "deth-ray", {"mega-weapons": [6], "hit": [4]}, target="imp"))
    assert log.state.pending.question.name == "location"


@pytest.mark.checklist("L94")
def test_the_lifta_droppa_lifts_models_but_never_a_titan():
    answers = {"mega-weapons": [6], "hit": [4]}
    log = krewed().play(fire("mega", "lifta-droppa", answers, target="imp"))
    assert (log.state.pending, units.shields(log.state.units["imp"])) == (None, 12)
    answers |= {"drop/scatter": "hit", "drop/beneath": ["imp"], "drop/imp/debris": [4]}
    log = krewed().play(fire("mega", "lifta-droppa", answers, arc="rear"))
    assert (units.models(log.state.units["knights"]), units.shields(log.state.units["imp"])) == (6, 11)


def test_the_terminal_gives_the_dice_that_the_krew_now_fire():
    lines = terminal(krewed().play(entry("krew-box", "mega", box="gun-decks-1")), "mega").in_force
    assert {"Gun Decks: 6 dice.", "Weirdboy Tower: 6 dice."} <= set(lines)
