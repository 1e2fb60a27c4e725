"""Attacks on either side of a threshold, the dice that they ask for, and the honours that bear on them."""

import pytest

from rules_core.crews.honours import honour_named, honours_of
from rules_core.crews.records import Berth, Honour
from rules_core.titanicus_ii.battle.units import EFFECT, WRECKED, weapon_track
from rules_core.titanicus_ii.ruleset import TITANICUS_II
from tests.rules_core.titanicus_ii.support import asked, bare, battle, contact, move, phase, refusal, said, shot, tracks

STRUCK = {"hit": [6], "location": [1]}
MELTDOWN = STRUCK | {"damage": [6]}
QUICK = {"weapons": {"hand": "Quick"}}


def honoured(*honours):
    return {"crew": {"experience": 40, "honours": list(honours)}}


def declare(weapon, aim="high"):
    return {"type": "declare", "unit": "a", "weapon": weapon, "target": "b", "aim": aim}


def fight(answers=None):
    return {"type": "fight", "unit": "a", "target": "b", "answers": answers or {}}


def support(answers=None):
    return {"type": "support", "target": "b", "shots": 1, "strength": 9, "answers": answers or {}}


def lowest_hit(log):
    return asked(log).alike["hit"][0]


def harmed_weapons(log):
    return [mount for mount in log.state.units["b"].figures.weapons if tracks(log)[weapon_track(mount)]]


@pytest.mark.parametrize(
    ("own", "facts", "needs"),
    [(0, {}, 3), (5, {}, 4), (0, {"moved": 1}, 4), (5, {"moved": 0}, 3), (5, {"target_moved": 20}, 5)],
)
@pytest.mark.checklist("A10", "A11")
def test_moves_are_as_logged_unless_the_attack_gives_them(own, facts, needs):
    log = battle().play(phase("movement"), move("a", own), move("b", 5), phase("shooting"))
    assert lowest_hit(log.play(shot(**facts))) == needs


@pytest.mark.parametrize(
    ("declared", "facts", "reads"),
    [([], {}, 4), ([], {"sight": "legs-only"}, 2), ([declare("heavy")], {}, 4), ([declare("heavy", "low")], {}, 2)],
)
@pytest.mark.checklist("A7", "A16")
def test_an_attack_that_gives_no_aim_goes_as_declared_or_else_high(declared, facts, reads):
    log = battle(b={"values": {"shields": 0}}).play(*declared, shot("heavy", {"hit": [6], "location": [3]}, **facts))
    assert asked(log).text == f"What is {reads} on the front table of {log.state.units['b'].name}?"


@pytest.mark.checklist("A6")
def test_only_a_declared_weapon_wastes_its_shots_on_a_wreck():
    log = battle(b=bare("reactor")).play(declare("heavy"), declare("light"), shot("heavy", MELTDOWN))
    log = log.play(shot("light"))
    assert "wasted" in said(log)
    assert refusal(log, shot("medium")) == "destroyed"


@pytest.mark.checklist("A6")
def test_an_attack_needs_a_target_of_its_own_or_a_declared_one():
    assert refusal(battle(), shot(target=None)) == "no_target"


@pytest.mark.checklist("A6")
def test_without_turns_a_titan_that_has_fired_may_declare_again():
    log = battle().play(shot("light", {"hit": [1]}), declare("heavy"))
    assert log.outcomes[-1].summary.endswith(", high.")


@pytest.mark.checklist("A4")
def test_only_an_all_round_mount_is_never_out_of_arc():
    arcs = {"light": "all round", "heavy": "ahead"}
    mounts = [{"name": name, "weapon": name.title(), "arc": arc} for name, arc in arcs.items()]
    log = battle(a={"values": {"mounts": mounts}})
    assert asked(log.play(shot("light", in_arc=False))).name == "hit"
    assert refusal(log, shot("heavy", in_arc=False)) == "out_of_arc"


@pytest.mark.parametrize(("honours", "drops"), [((), (3, 4, 5, 6)), (("Heavy Shielding",), (4, 5, 6))])
@pytest.mark.checklist("A15")
def test_the_faces_that_drop_a_shield(honours, drops):
    log = battle(b=honoured(*honours)).play(shot("medium", {"hit": [6]}))
    assert asked(log).alike["drops"] == drops


@pytest.mark.checklist("A15")
def test_a_two_drops_a_shield_at_high_strength():
    log = battle().play(shot("heavy", {"hit": [6], "shield": [2]}))
    assert (tracks(log)["shields"], said(log).endswith(": 1 down.")) == (1, True)


@pytest.mark.checklist("A17")
def test_damage_faces_are_sorted_by_their_score():
    log = battle(b=bare("legs")).play(shot("medium", STRUCK))
    assert asked(log).alike == {"no damage": (1, 2, 3), "score 1": (4,), "score 2": (5,), "score 3": (6,)}


@pytest.mark.checklist("A17")
def test_a_score_of_one_reads_the_chart_and_a_manual_modifier_adds_to_it():
    entry = shot("medium", STRUCK | {"damage": [3]}, modifiers={"damage": {"amount": 1}})
    assert battle(b=bare("reactor")).play(entry).state.units["b"].loss.fate == "meltdown"


@pytest.mark.checklist("A17")
def test_the_charts_words_stay_with_the_damaged_part():
    log = battle(b=bare("legs")).play(shot("heavy", MELTDOWN))
    assert log.state.units["b"].marks[EFFECT + "legs"] == "Limps."
    log = log.play({"type": "adjust", "unit": "b", "change": {"legs": -1}})
    assert EFFECT + "legs" not in log.state.units["b"].marks


@pytest.mark.parametrize(("mount", "harmed"), [("keen", ["keen"]), ("hand", [])])
@pytest.mark.checklist("A16")
def test_a_row_that_names_a_mount_strikes_its_weapon_if_it_has_one(mount, harmed):
    front = [{"roll": 1, "location": "weapon", "armour": 9, "mount": mount}]
    assert harmed_weapons(battle(b=bare("weapon", front=front)).play(shot("heavy", MELTDOWN))) == harmed


@pytest.mark.parametrize(
    ("guns", "which", "harmed"),
    [([], {}, []), (["light"], {}, ["light"]), (["light", "heavy"], {"weapon": "heavy"}, ["heavy"])],
)
@pytest.mark.checklist("A16")
def test_the_players_say_which_weapon_is_hit_only_if_there_is_a_choice(guns, which, harmed):
    mounts = [{"name": "hand"}, *({"name": gun, "weapon": gun.title()} for gun in guns)]
    log = battle(b=bare("weapon", mounts=mounts)).play(shot("heavy", MELTDOWN | which))
    assert (log.state.pending, harmed_weapons(log)) == (None, harmed)


@pytest.mark.checklist("A26")
def test_a_detachment_can_destroy_a_titan_and_no_crew_is_credited():
    log = battle(b=bare("reactor"))
    assert asked(log.play(support())).side == "red"
    loss = log.play(support(MELTDOWN)).state.units["b"].loss
    assert (loss.fate, loss.by) == ("meltdown", None)


@pytest.mark.checklist("A24")
def test_hits_into_a_duel_stray_on_four_or_more():
    log = battle("advanced").play(contact("a2", "b"), shot("heavy", {"hit": [6]}))
    assert asked(log).alike == {"on target": (1, 2, 3), "strays": (4, 5, 6)}


@pytest.mark.checklist("A24")
def test_an_overcharged_titan_strikes_with_no_weapon():
    log = battle("advanced", a=QUICK).play(phase("movement"), move("a", 30, overcharge=True), phase("close-combat"))
    assert asked(log.play(fight())).name == "a/improvised/hit"


@pytest.mark.checklist("A22")
def test_improvised_attacks_are_a_d3_read_from_a_d6_and_hit_on_plain_skill():
    log = battle(a={"values": {"size": "battle"}})
    assert asked(log.play(fight())).alike == {"1": (1, 2), "2": (3, 4), "3": (5, 6)}
    assert lowest_hit(log.play(fight({"a/improvised/attacks": [1]}))) == 4


@pytest.mark.parametrize(("die", "survives"), [(3, False), (4, True)])
def test_emergency_reactor_shutdown_turns_a_meltdown_into_a_wrecked_reactor_on_four(die, survives):
    log = battle(b=bare("reactor") | honoured("Emergency Reactor Shutdown"))
    assert asked(log.play(shot("heavy", MELTDOWN))).alike == {"failed": (1, 2, 3), "stopped": (4, 5, 6)}
    log = log.play(shot("heavy", MELTDOWN | {"shutdown": [die]}))
    assert (log.state.units["b"].loss is None, tracks(log)["reactor"] == WRECKED) == (survives, survives)


def test_marksmanship_rerolls_a_location():
    log = battle(a=honoured("Marksmanship"), b={"values": {"shields": 0}})
    assert asked(log.play(shot("heavy", STRUCK | {"location-again": [4]}))).text.startswith("What is 5 ")


def test_accurate_helps_a_close_combat_weapon():
    log = battle(a=QUICK | honoured("Accurate (hand)"))
    assert lowest_hit(log.play(fight())) == 2


@pytest.mark.parametrize(
    ("target", "entry", "roll", "failing", "passing"),
    [
        ({}, lambda dice: shot("medium", {"hit": [6]} | dice), "shield", 2, 3),
        (bare("legs"), lambda dice: shot("medium", STRUCK | dice), "damage", 3, 4),
        (bare("reactor"), lambda dice: shot("heavy", MELTDOWN | dice), "shutdown", 3, 4),
    ],
)
def test_lucky_rerolls_a_die_only_if_it_failed(target, entry, roll, failing, passing):
    crews = {"a": honoured("Lucky"), "b": target | honoured("Lucky", "Emergency Reactor Shutdown")}
    log = battle(**crews)
    assert "uses Lucky" in said(log.play(entry({roll: [failing], f"{roll}-again": [1]})))
    assert f"{roll}-again" in rerolls_offered(log, entry({roll: [failing]}))
    assert f"{roll}-again" not in rerolls_offered(log, entry({roll: [passing]}))


def rerolls_offered(log, entry):
    """Declines each, until the entry is over or asks for something else."""
    log, offered = log.play(entry | {"interactive": True}), []
    while log.state.pending and (name := asked(log).name).endswith("-again"):
        offered.append(name)
        log = log.play({"type": "answer", "entry": log.state.pending.entry, "answers": {name: []}})
    return offered


@pytest.mark.parametrize(
    ("honour", "text"),
    [
        (honour_named("Lucky", honours_of("imperial")), "Re-roll one whole roll a battle."),
        (honour_named("Accurate (left)", honours_of("imperial")), "+1 to hit with one weapon: Gatling (left)."),
        (honour_named("Accurate (right)", honours_of("imperial")), "No effect, as it carries no “right”."),
        (Honour(name="Gilded", list="upgrade", summary="It gleams."), "It gleams."),
    ],
)
@pytest.mark.checklist("AR10")
def test_every_honour_is_marked_as_a_house_rule(honour, text):
    assert [
        (boon.house, boon.text) for boon in TITANICUS_II.battles.boons(honour, Berth(mounts={"left": "Gatling"}))
    ] == [(True, text)]


def test_an_honour_that_is_yet_to_name_its_weapon_says_what_it_would_do():
    (boon,) = TITANICUS_II.battles.boons(honour_named("Accurate", honours_of("imperial")), Berth())
    assert boon.text.startswith("+1 to hit with one weapon")


@pytest.mark.checklist("AR4")
def test_a_damage_die_of_one_does_nothing_and_a_six_scores_at_least_one():
    def faces(weapon, armour):
        front = [{"roll": 1, "location": "legs", "armour": armour}]
        return asked(battle(b=bare("legs", front=front)).play(shot(weapon, STRUCK))).alike

    assert list(faces("heavy", 8).items())[:2] == [("no damage", (1,)), ("score 3", (2,))]
    assert faces("light", 9) == {"no damage": (1, 2, 3, 4, 5), "score 1": (6,)}


@pytest.mark.checklist("A17")
def test_a_second_damaged_result_leaves_a_part_damaged_and_a_wrecked_part_stays_wrecked():
    log = battle(b=bare("legs")).play({"type": "adjust", "unit": "b", "change": {"legs": 1}}, shot("heavy", MELTDOWN))
    assert (tracks(log)["legs"], log.state.units["b"].marks[EFFECT + "legs"]) == (1, "Limps.")
    log = log.play({"type": "adjust", "unit": "b", "change": {"legs": 1}}, shot("medium", MELTDOWN))
    assert tracks(log)["legs"] == WRECKED


@pytest.mark.checklist("A2")
def test_without_the_optional_rules_no_hit_strays_from_a_duel():
    log = battle().play(contact("a2", "b"), shot("heavy", {"hit": [6]}, override="We agreed"))
    assert asked(log).name == "shield"
