"""Special rules with a step of their own: a second die, another profile, or a lasting effect."""

import pytest

from rules_core.engine.log import Log
from rules_core.titanicus.ruleset import TITANICUS
from tests.rules_core.titanicus.battle.special_rules.test_special_rules import (
    ARMS,
    adjust,
    asked,
    attack,
    battle,
    hits,
    said,
    side,
)

ONE_HIT = [6, 2, 2, 2, 2, 2]
LASER_MISSES = {"hit": [1, 1, 1]}


def tracks(log, unit):
    assert log.state.pending is None
    return log.state.units[unit].tracks


def answered(log, **answers):
    given = {name.replace("_", "-"): answer for name, answer in answers.items()}
    return log.play({"type": "answer", "entry": log.state.pending.entry, "answers": given})


def against(foe, **own):
    sides = [side("red", "a", **own), {"id": "blue", "force": foe}]
    return Log.start(TITANICUS, {"type": "start", "ruleset": TITANICUS.id, "rules": "advanced", "sides": sides})


def banner(kind, knight, count=2):
    return {"banners": [{"id": "b", "class": kind, "knights": [knight] * count}]}


def magaera(**own):
    return against(banner("Magaera", {"weapons": ["Lightning Cannon", "Hekaton"]}), **own)


def test_pinpoint_accuracy_re_rolls_the_location_at_long_range_only():
    log = battle(legio="Praesagius").play(adjust("b", shields=0))
    dice = {"hit": ONE_HIT, "location": "head", "armour": [6]}
    assert tracks(log.play(attack(dice)), "b")["head.damage"] == 1
    assert tracks(log.play(attack(dice | {"location-again": "legs"})), "b")["legs.damage"] == 1
    offered = log.play(attack(dice, interactive=True))
    assert tracks(answered(offered, location_reroll="no"), "b")["head.damage"] == 1
    assert tracks(answered(answered(offered, location_reroll="yes"), location_again="legs"), "b")["legs.damage"] == 1
    short = attack(dice | {"hit": [6, 6, 6, 6, 6, 6], "armour": [2] * 6}, range="short", interactive=True)
    assert "Pinpoint" not in said(log.play(short))


def test_pinpoint_accuracy_does_not_help_a_blast_that_missed():
    log = battle(legio="Praesagius", weapons=ARMS | {"left": "Melta Cannon"}).play(adjust("b", shields=0))
    missed = {"hit": [1], "touched-1": ["b"], "location": "head"}
    assert asked(log, attack(missed, interactive=True)).name == "armour"
    assert asked(log, attack({"hit": [6], "location": "head"}, interactive=True)).name == "location-reroll"


@pytest.mark.parametrize(
    ("more", "hole"),
    [
        ({}, 2),
        ({"containment": [3]}, 2),
        ({"containment": [4], "reactor-again": "blank"}, 1),
        ({"containment": [1], "reactor-again": "two"}, 3),
        ({"containment": [1], "reactor-again": "blank"}, 2),
    ],
)
def test_bi_folded_containment_keeps_one_of_two_reactor_dice(more, hole):
    log = battle(legio="Crucius", wargear=["Bi-folded Power Containment"])
    entry = attack({"reactor": "one", **LASER_MISSES, **more}, weapon="right", options=["shieldbane"])
    assert tracks(log.play(entry), "a")["reactor"] == hole


def test_a_re_roll_for_any_roll_serves_the_reactor_die_once():
    push = {"type": "push", "unit": "a", "answers": {"reactor": "two", "reactor-again": "blank"}}
    log = battle(honours=["Lucky"]).play(push)
    assert tracks(log, "a")["reactor"] == 1
    assert tracks(log.play(push | {"answers": {"reactor": "two"}, "interactive": True}), "a")["reactor"] == 3


def test_war_march_takes_the_worse_of_two_reactor_dice():
    log = battle(legio="Astorum").play({"type": "phase", "round": 1, "phase": "movement"})
    dice = {"reactor": "blank", "war-march/applies": "yes", "reactor-again": "two"}
    assert tracks(log.play({"type": "push", "unit": "a", "answers": dice}), "a")["reactor"] == 3


def test_seizing_the_initiative_re_rolls_one_lost_roll_off_for_the_whole_side():
    titans = [{"id": name, "class": "Reaver", "weapons": ARMS, "legio": "Atarus"} for name in "bc"]
    log = against({"reinforcements": titans}).play({"type": "phase", "round": 1, "phase": "strategy"})
    lost = {"red/roll-off": [5], "blue/roll-off": [2]}
    assert log.play({"type": "first-player", "answers": lost}).state.marks["first-player"] == "1 red"
    log = log.play({"type": "first-player", "answers": lost | {"blue/roll-off-again": [9]}})
    assert log.state.marks["first-player"] == "1 blue"
    assert "Seizing" not in said(log.play({"type": "first-player", "answers": lost, "interactive": True}))


def test_a_tritonis_tactical_genius_is_offered_the_roll_off_again():
    log = battle(legio="Tritonis", seniores=True, trait="Tactical Genius")
    entry = {"type": "first-player", "answers": {"red/roll-off": [2], "blue/roll-off": [5]}, "interactive": True}
    assert asked(log, entry).name == "red/roll-off-again"


@pytest.mark.parametrize(("scored", "hole"), [(2, 1), (3, 2), (7, 2), (8, 3)])
def test_diabatic_warheads_heat_the_target_instead_of_straining_its_shields(scored, hole):
    arms = {
        "left": "Belicosa Volcano Cannon",
        "right": "Sunfury Plasma Annihilator",
        "carapace": "Apocalypse Missile Launchers",
    }
    log = battle(wargear=["Diabatic Warheads"], weapons=arms, **{"class": "Warlord"})
    dice = {"hit": [6] * scored + [1] * (10 - scored)}
    assert asked(log, attack(dice, weapon="carapace")).name == "save"
    fired = log.play(attack(dice | {"diabatic-warheads/applies": "yes"}, weapon="carapace"))
    assert tracks(fired, "b")["reactor"] == hole
    assert "Strength 1 is too weak" in said(fired)


def test_the_dice_of_a_frozen_soul_only_vent_and_go_first():
    log = battle(wargear=["Frozen Soul"]).play(adjust("a", reactor=3, shields=1))
    repair = {"type": "repair", "unit": "a", "answers": {"repair": [5, 1, 1], "vent-dice": [6, 6]}}
    mended = tracks(log.play(repair | {"spend": ["vent", "vent", "shields"]}), "a")
    assert (mended["reactor"], mended["shields"]) == (1, 2)
    raised = answered(log.play(repair), spend="shields")
    assert [option.value for option in raised.state.pending.question.options] == ["vent", "done"]


@pytest.mark.parametrize(("wargear", "more", "saves"), [([], {"extra-saves": [2]}, 3), (["Immateria Ward"], {}, 1)])
def test_corrupting_presence_adds_saves_unless_warded(wargear, more, saves):
    log = battle({"wargear": wargear}, wargear=["Corrupting Presence"])
    assert asked(log, attack({"hit": ONE_HIT})).count == 1
    question = asked(log, attack({"hit": ONE_HIT, "corrupting-presence/applies": "yes", **more}))
    assert (question.name, question.count) == ("save", saves)


def test_organic_protrusions_smash_with_three_dice():
    question = asked(battle(wargear=["Frozen Soul", "Organic Protrusions"]), attack(weapon="smash", range="close"))
    assert (question.name, question.count) == ("hit", 3)


def test_clinging_phosphex_hits_further_models_twice():
    foes = {"reinforcements": [{"id": name, "class": "Reaver", "weapons": ARMS} for name in "bc"]}
    hound = {"class": "Warhound", "weapons": {"left": "Inferno Gun", "right": "Inferno Gun"}}
    log = against(foes, legio="Infernus", wargear=["Clinging Phosphex"], **hound)
    question = asked(log, attack({"touched": ["c"], "save": [6, 6, 6]}, range="short"))
    assert (question.name, question.count) == ("c/save", 2)


def test_trophy_taker_makes_only_its_own_critical_harder_to_repair():
    log = battle(legio="Fureans", seniores=True, trait="Trophy Taker").play(adjust("b", legs={"critical": 1}))
    log = log.play(attack({"smash": [1], "hit": [6], "armour": [6]}, weapon="smash", range="close", aim="legs"))
    repair = {"type": "repair", "unit": "b", "answers": {"repair": [6, 5, 1]}, "spend": ["legs", "legs"]}
    assert "a 6 to repair its legs (6+)" in said(log.play(repair))
    assert "a 5 to repair its legs (5+)" in said(log.play(repair))


def test_plasma_rifling_costs_a_push_and_serves_only_plasma_and_lasers():
    log = battle(wargear=["Plasma Rifling"])
    dice = {"plasma-rifling/applies": "yes", "reactor": "two", **LASER_MISSES}
    assert tracks(log.play(attack(dice, weapon="right")), "a")["reactor"] == 3
    assert tracks(log.play(attack(LASER_MISSES, weapon="right")), "a")["reactor"] == 1
    assert asked(log, attack(interactive=True)).name == "hit"


@pytest.mark.parametrize(("more", "lost"), [({}, 2), ({"shrug": [5]}, 2), ({"shrug": [6]}, 1)])
def test_ironclad_halves_a_devastating_hit_on_a_six(more, lost):
    log = battle(legend="Vestiti Ferrus").play(hits(answers={"armour": [3], **more}))
    assert tracks(log, "a")["body.damage"] == lost


def test_an_ionic_flare_shield_weakens_only_blasts():
    log = magaera(weapons=ARMS | {"left": "Melta Cannon"})
    assert "Strength 10" in asked(log, attack({"hit": [6]})).text
    assert "Strength 8" in asked(log, attack({"hit": [6, 6, 6]}, weapon="right")).text


def test_blessed_autosimulacra_restore_structure_in_damage_control():
    log, phase = magaera().play(adjust("b", damage=2)), {"type": "phase", "round": 1, "phase": "damage-control"}
    assert tracks(log.play(phase), "b")["damage"] == 2
    assert tracks(log.play(phase | {"answers": {"mending": [6, 5]}}), "b")["damage"] == 1
    assert asked(log, phase | {"interactive": True}).count == 2


def test_consecrated_autosimulacra_better_the_blessed_ones():
    force = banner("Magaera", {"weapons": ["Lightning Cannon", "Hekaton"]})
    force["banners"][0] |= {"seneschal": True, "quality": "Consecrated Autosimulacra"}
    phase = {"type": "phase", "round": 1, "phase": "damage-control", "answers": {"mending": [5, 4]}}
    assert tracks(against(force).play(adjust("b", damage=2)).play(phase), "b")["damage"] == 1


def test_failing_shields_stop_saving_after_a_failure_for_each_stalker():
    log = against(banner("Errax", {"pattern": "Lascutter"}))
    for _ in range(2):
        log = log.play(attack({"hit": ONE_HIT, "save": [1], "armour": [2]}))
    assert asked(log, attack({"hit": ONE_HIT})).name == "armour"
    assert TITANICUS.battles.terminal(log.state, log.state.units["b"]).chips[1].label == "Its shields have failed"
