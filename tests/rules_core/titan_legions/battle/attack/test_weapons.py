import random

import pytest

from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import units
from rules_core.titan_legions.battle.attack import upkeep
from rules_core.titan_legions.battle.kinds import KINDS
from rules_core.titan_legions.battle.report import LENS
from tests.rules_core.titan_legions.battle.attack.support import (
    BARE,
    GARGANT,
    RULES,
    SHIELDED,
    TANKS,
    TITAN,
    TROOPS,
    TRUE_AIM,
    Range,
    under,
    weapons,
)


@pytest.mark.checklist("L97")
def test_the_havoc_rack_holds_six_missiles():
    table = Range("Havoc Missile Rack", TROOPS).fire(templates=5, range="beyond")
    with pytest.raises(Refusal, match="1 shot left"):
        table.fire(templates=2)
    with pytest.raises(Refusal, match="spent"):
        table.fire({"hit": [3]}).fire()


@pytest.mark.parametrize(("order", "stored"), [("advance", 1), ("first-fire", 2)])
@pytest.mark.checklist("L98")
def test_a_blastgun_recharges_by_its_order(order, stored):
    table = Range("Plasma Blastgun", TROOPS).order("gunner", order).fire({"hit": [1, 1]})
    with pytest.raises(Refusal, match="0 dice"):
        table.fire()
    assert table.log("phase", round=1, phase="end").gunner.tracks["gun.charge"] == stored


@pytest.mark.checklist("L99")
def test_a_plasma_destructor_drains_the_titan():
    table = Range("Plasma Destructor", TROOPS).fire(range="beyond").fire(weapon="spare", range="beyond")
    assert "no other weapon" in table.warnings
    assert "no move next turn" in next(upkeep.in_force(table.state, table.gunner))


@pytest.mark.checklist("L100")
def test_the_ball_drops_every_shield_and_the_gutbuster_then_reloads():
    table = Range("Gutbuster Mega-cannon", SHIELDED)
    table.fire({"scatter": "hit", **TRUE_AIM, "damage": [1]}, shot="ball", aim="legs")
    table.log("phase", round=2, phase="advance-fire").fire({"hit": [3], "damage": [2]}, shot="chain")
    assert (table.target.tracks["shields"], table.harmed) == (0, {"legs": "destroyed"})
    assert "reloading" in table.warnings
    assert not Range("Gutbuster Mega-cannon", SHIELDED).fire({"hit": [3]}, shot="chain").harmed


@pytest.mark.checklist("L101")
def test_a_harpoon_gives_control_until_it_falls_out():
    table = Range("Harpoon Missile", TITAN).fire({**TRUE_AIM, "save": [3]}, aim="hull")
    assert "Red controls" in table.log("harpoon", {"harpoon": [2]}, unit="target").outcome.summary
    assert "falls out" in table.log("harpoon", {"harpoon": [1]}, unit="target").outcome.summary
    assert not Range("Harpoon Missile", GARGANT | {"shields": 0}).fire().target.marks


@pytest.mark.checklist("L102")
def test_a_vortex_ignores_shields_and_armour_and_lingers():
    table = Range("Vortex Missile", SHIELDED, other=TANKS)
    table.fire({"scatter": "hit", "vortex-hits": [1], **TRUE_AIM, "damage": [5]}, aim="hull")
    assert (table.harmed, "fire first" in table.warnings) == ({"hull": "destroyed"}, True)
    table.log("vortex", {"vortex": [5], "distance": [1, 2], "beneath": ["other"], "other/covered": 2}, unit="gunner")
    assert table.state.units["other"].tracks["models"] == 1


@pytest.mark.checklist("L103")
def test_a_warp_missile_aims_twice_and_damages_twice():
    answers = {**TRUE_AIM, **under("aim-2", TRUE_AIM), "damage": [2], "damage-2/damage": [2]}
    assert Range("Warp Missile", SHIELDED).fire(answers, aim="hull").harmed == {"hull": "destroyed"}


@pytest.mark.checklist("L104")
def test_a_trident_rips_its_location_or_breaks():
    def tug(roll):
        return Range("Trident", SHIELDED).fire({"hit": [3], **TRUE_AIM, "tug": roll, "resist": [3, 3]}, aim="hull")

    assert tug([3, 4]).target.loss.fate == "fell"
    assert units.weapon_state(tug([3, 2]).gunner, "gun") == "destroyed"


@pytest.mark.checklist("L104")
def test_the_gaze_and_the_tremor_cannon_pass_shields():
    def gaze(face):
        return Range("Gaze of Gork", SHIELDED).fire({"hit": [4, 1], "save": [3], "gaze": [face]}).target

    assert (gaze(4).marks["frozen"], bool(gaze(5).loss)) == ("2", True)
    table = Range("Tremor Cannon", SHIELDED).fire({"hit": [3], **TRUE_AIM, "save": [4], "damage": [2]}, aim="legs")
    assert (table.target.tracks["shields"], table.harmed) == (2, {"legs": "damaged"})


@pytest.mark.parametrize(("reach", "save", "reads"), [(25, {}, 6), (50, {"save": [4]}, 4), (51, {"save": [2]}, 2)])
@pytest.mark.checklist("L105", "C17")
def test_a_heat_lance_weakens_with_range(reach, save, reads):
    table = Range("Heat Lance", TITAN).fire({"hit": [4], **TRUE_AIM, **save, "damage": [1]}, range=reach, aim="hull")
    assert any(f"1 reads {reads}" in line for line in table.outcome.lines)


@pytest.mark.checklist("L106")
def test_equipment_helps_the_guns():
    rolls = {"hit": [4, 3, 1, 1]}
    assert Range("Gatling Blaster", TROOPS, spare="Fire Control Centre").fire(rolls).left == 5
    assert Range("Gatling Blaster", TROOPS, spare="Observation Turret").fire(rolls, options=["observed"]).left == 5
    table = Range("Multiple Rocket Launcher", TROOPS, spare="Carapace Landing Pad")
    assert table.fire({"hit": [3]}, options=["indirect"]).left == 5


@pytest.mark.checklist("L107")
def test_a_weapon_head_worsens_the_heads_save():
    table = Range("Weapon Head", TROOPS, gunner=TITAN)
    table.log("hit", {**TRUE_AIM, "save": [2], "damage": [2]}, unit="gunner", aim="head")
    assert units.harmed(table.gunner) == {"head": "damaged"}


@pytest.mark.checklist("L108")
def test_eldar_weapons():
    assert Range("Pulsar", SHIELDED | {"shields": 6}).fire({"hit": [2], "pulses": [4]}).target.tracks["shields"] == 2
    on_target = {"scatter": "hit", "scatter-2/scatter": "hit"}
    assert Range("Distortion Cannon", SHIELDED).fire(on_target).target.marks == {"frozen": "1"}
    assert Range("Distortion Cannon", TANKS).fire(on_target | {"warp-hole": "hit"}).left == 2
    assert Range("Psychic Lance", SHIELDED).fire({"hit": [5], "damage": [2]}).harmed == {"head": "damaged"}
    assert Range("Psychic Lance", TANKS).fire({"hit": [5, 4]}, covered=2).left == 2


@pytest.mark.checklist("L109", "C16")
def test_the_artillery_die_gives_a_kustom_kannon_its_dice():
    assert Range("Kustom Kannon", TROOPS).fire({"artillery": 8, "hit": {"hit": 3, "miss": 5}}).left == 3
    answers = {"artillery": "misfire", "misfire/damage": [3], "misfire/result": "damaged"}
    assert units.weapon_state(Range("Kustom Kannon", TROOPS).fire(answers).gunner, "gun") == "damaged"


@pytest.mark.parametrize(("lifted", "beneath", "left"), [(1, 2, 2), (2, 1, 3)])
@pytest.mark.checklist("L94", "C16")
def test_debris_crushes_all_but_the_better_armoured(lifted, beneath, left):
    table = Range("Super Lifta Droppa", TANKS | {"save": lifted}, other=TANKS | {"save": beneath})
    drop = {"scatter": "hit", "beneath": ["other"], "other/covered": 1, "other/debris": [4]}
    table.fire({"hit": [4], "save": [1], **under("drop", drop)})
    assert (table.left, table.state.units["other"].tracks["models"]) == (2, left)


def _answer(question, chance):
    if question.kind == "dice":
        return [chance.randint(1, question.sides) for _ in range(question.count)]
    if question.kind == "number":
        return chance.randint(0, question.sides)
    values = [option.value for option in question.options]
    return chance.sample(values, min(2, len(values))) if question.kind == "several" else chance.choice(values)


@pytest.mark.parametrize("target", [BARE, GARGANT | {"shields": 1}, TANKS], ids=["bare", "gargant", "tanks"])
def test_every_weapon_finishes_the_attack_that_its_form_offers(target):
    chance = random.Random(6)
    for name, weapon in weapons().items():
        for shot in weapon.shots:
            table = Range(name, target)
            form = KINDS.part_form(table.state, table.gunner, "gun")
            values = {each.name: int(each.value) if each.numeric else each.value for each in form.fields if each.value}
            entry = form.entry | values | {"shot": shot.name}
            table.log(entry.pop("type"), waits=None, **entry)
            while pending := table.state.pending:
                answers = {pending.question.name: _answer(pending.question, chance)}
                table.log("answer", answers, waits=None, entry=pending.entry)
            assert any(mark.startswith("turn fired gun") for mark in table.gunner.marks), name


@pytest.mark.checklist("L99")
def test_a_drained_titan_is_told_not_to_move():
    table = Range("Plasma Destructor", TROOPS).fire(range="beyond").log("phase", round=2, phase="movement")
    assert "gunner may not move this turn." in table.outcome.lines


@pytest.mark.checklist("L61")
def test_a_pinned_titan_is_warned_against_firing():
    table = Range("Volcano Cannon", BARE).log("engage", unit="target", target="gunner")
    assert "pinned" in table.fire({"hit": [1]}).warnings


def test_the_terminal_offers_each_ready_weapon_once():
    table = Range("Barrage Missile Launcher", TROOPS).fire({"templates": [1]}, range="beyond")
    terminal = RULES.terminal(table.state, table.gunner)
    forms = [*terminal.forms, *(switch.form for switch in terminal.switches if switch.form)]
    assert [form.entry["weapon"] for form in forms if form.entry["type"] == "attack"] == ["spare"]


def test_a_report_counts_what_an_attack_cost_its_target():
    table = Range("Gatling Blaster", SHIELDED)
    before = table.target
    table.fire({"hit": [5, 5, 5, 1], **TRUE_AIM, "save": [1], "damage": [2]}, aim="hull")
    assert LENS.harm(before, table.target) == {"Shields": 2, "Locations": 1}


@pytest.mark.checklist("L69")
def test_a_weapon_that_has_fought_is_warned_against_shooting():
    table = Range("Doomfist", TROOPS)
    table.log("fight", {"fight": [6, 6, 6], "defence": [1, 1]}, unit="gunner", target="target")
    assert "has fought" in table.fire(range="beyond").warnings
