from re import search

import pytest

from rules_core.battle_files.files import read_battle, write_battle
from rules_core.crews.honours import honours_of
from rules_core.engine.log import Log
from rules_core.engine.result import result_of
from rules_core.engine.site_dice import with_dice_rolled
from rules_core.refusal import Refusal
from rules_core.titanicus.ruleset import TITANICUS

RULES, FORCES = TITANICUS.battles, TITANICUS.forces
ARMS = {"left": "Gatling Blaster", "right": "Laser Blaster", "carapace": "Apocalypse Missile Launcher"}
HIT = {"type": "hits", "unit": "a", "strength": 10, "location": "body", "bypass": True, "answers": {"armour": [2]}}


def force(unit, **more):
    return {"ruleset": TITANICUS.id, "reinforcements": [{"id": unit, "class": "Reaver", "weapons": ARMS, **more}]}


def battle(*honours, crews=None, damage=None, **more):
    red = {"id": "red", "force": force("a", crew={"honours": list(honours)}, **more), "damage": damage or {}}
    sides = [red, {"id": "blue", "force": force("b")}]
    return Log.start(TITANICUS, {"type": "start", "ruleset": TITANICUS.id, "sides": sides, "crews": crews or {}})


def attack(weapon="left", **answers):
    return {"type": "attack", "unit": "a", "weapon": weapon, "target": "b", "range": "long", "answers": answers}


def terminal(log):
    return " ".join(RULES.terminal(log.state, log.state.units["a"]).in_force)


@pytest.mark.parametrize("honour", honours_of("imperial"), ids=str)
def test_every_honour_is_on_the_terminal_as_a_house_rule(honour):
    log = battle(honour.name)
    assert search(f"{honour.name}( ×1)?: House rule", terminal(log))
    assert honour.summary not in terminal(log) or honour.escape
    assert read_battle(write_battle(log)).state == log.state


def test_accurate_helps_one_weapon_and_by_default_the_first():
    def helps(log, weapon):
        return "+1 Accurate (house rule)" in log.play(attack(weapon)).state.pending.question.text

    assert [helps(battle("Accurate"), mount) for mount in ("left", "right")] == [True, False]
    assert [helps(battle("Accurate (right)"), mount) for mount in ("left", "right")] == [False, True]
    assert not helps(battle("Accurate", crews={"story_only": True}), "left")


def test_damage_control_adds_one_to_repair_dice():
    repair = {"type": "repair", "unit": "a", "spend": ["vent"], "answers": {"repair": [3, 1, 1]}}
    log = battle("Damage Control").play({"type": "push", "unit": "a"}, repair)
    assert log.state.units["a"].tracks["reactor"] == 1


def test_lucky_is_not_taken_unasked_and_works_once():
    fall = {"type": "destroyed", "unit": "a", "fate": "fell", "answers": {"escape": [1], "escape-again": [2]}}
    log = battle("Lucky", "Ejector Systems").play(attack(hit=[1] * 6))
    assert log.play(fall).state.units["a"].loss.escaped
    with pytest.raises(Refusal, match="escape-again"):
        log.play(attack(**{"hit": [1] * 6, "hit-again": [1] * 6}), fall)


def test_the_site_never_spends_a_re_roll_for_the_player():
    log = battle("Lucky")
    entry = with_dice_rolled(log, {**attack(), "interactive": True}, lambda sides: 1)
    assert log.play(entry).state.pending.question.name == "hit-again"


@pytest.mark.parametrize(("honours", "lost"), [((), 2), (("Damage Limitation",), 1)])
def test_damage_limitation_ignores_only_the_first_hit(honours, lost):
    assert battle(*honours).play(HIT, HIT).state.units["a"].tracks["body.damage"] == lost


def test_an_added_honour_musters_and_is_a_reminder():
    added = {"name": "Stoic", "list": "crew", "summary": "Never flinches."}
    assert "Stoic: House rule. Never flinches." in terminal(battle("Stoic", crews={"added": [added]}))


def test_only_lasting_damage_is_carried_in_and_out():
    log = battle(damage={"a": {"legs.critical": 1}}).play(HIT, {"type": "push", "unit": "a"})
    assert result_of(RULES, log.state).units[0].damage == {"legs.critical": 1, "body.damage": 1}
    with pytest.raises(Refusal, match="cannot carry"):
        battle(damage={"a": {"reactor": 2}})


def test_bought_honours_cost_points_and_bar_experience():
    log = battle(bought_honours=["Lucky", "Legend"]).play({"type": "destroyed", "unit": "b", "by": "a"})
    bought, plain = result_of(RULES, log.state).units
    assert (bought.points - plain.points, bought.service.earned) == (200, 0)


def test_forces_join_and_part():
    both = FORCES.joined([force("a"), force("b")])
    assert [card.id for card in FORCES.muster(both)] == ["a", "b"]
    assert [card.id for card in FORCES.muster(FORCES.only(both, {"b"}))] == ["b"]
