import pytest

from tests.rules_core.titanicus_ii.support import asked, bare, battle, contact, move, phase, refusal, said, shot, tracks

MISS = {"hit": [1, 1, 1, 1]}


def declare(weapon, target="b", aim="high"):
    return {"type": "declare", "unit": "a", "weapon": weapon, "target": target, "aim": aim}


@pytest.mark.checklist("A1")
def test_sides_take_turns_to_shoot():
    log = battle().play(phase("shooting"), {"type": "first-player", "side": "red"})
    log = log.play(shot(answers=MISS), shot("light", {"hit": [1]}))
    assert not any(outcome.warnings for outcome in log.outcomes)
    assert "out of turn" in log.play(shot(answers=MISS, unit="a2")).outcomes[-1].warnings[0]


@pytest.mark.checklist("A2", "AC8")
def test_a_duel_can_neither_shoot_nor_be_shot():
    assert refusal(battle(), contact("a", "b2"), shot()) == "in_duel"
    assert refusal(battle(), contact("a2", "b"), shot()) == "in_duel"
    assert asked(battle().play(contact("a2", "b"), contact("b", "a2", apart=True), shot())).name == "hit"


@pytest.mark.checklist("A3", "AC8")
def test_a_weapon_cannot_split_its_fire_but_another_may_pick_another_target():
    log = battle().play(phase("shooting"))
    assert refusal(log, shot(answers={"hit": [1, 1]})) == "bad_answer"
    assert refusal(log, shot(answers=MISS), shot(target="b2")) == "split_fire"
    assert asked(log.play(shot(answers=MISS), shot("light", target="b2"))).name == "hit"


@pytest.mark.checklist("A4", "A5")
def test_a_target_must_be_in_arc_and_in_sight():
    assert refusal(battle(), shot(in_arc=False)) == "out_of_arc"
    assert refusal(battle(), shot(sight="none")) == "no_sight"


@pytest.mark.parametrize("opening", [(), (phase("shooting"),)])
@pytest.mark.checklist("A6", "AC8")
def test_targets_are_fixed_by_the_first_die(opening):
    log = battle().play(*opening, declare("gatling"), declare("light"))
    assert refusal(log, shot("light", {"hit": [6]}), declare("gatling", "b2")) == "declared_late"
    log = log.play(shot("light", {"hit": [1]}))
    assert refusal(log, declare("gatling", "b2")) == "declared_late"
    assert refusal(log, shot(target="b2")) == "not_as_declared"
    assert refusal(log, shot("heavy")) == "declared_late"
    assert asked(log.play(shot(target=None))).count == 4


@pytest.mark.checklist("A7", "AC8")
def test_what_shows_limits_the_aim():
    assert refusal(battle(), shot(sight="legs-hidden", aim="low")) == "bad_aim"
    assert refusal(battle(), shot(sight="legs-only", aim="high")) == "bad_aim"


@pytest.mark.checklist("A8")
def test_beyond_range_misses_without_a_roll():
    assert battle().play(shot(range=46)).state.pending is None
    assert asked(battle().play(shot(range=45))).name == "hit"


@pytest.mark.parametrize(
    ("weapon", "dice", "facts", "man"),
    [
        ("gatling", [3, 4, 5, 5], {"cover": 50}, 2),
        ("keen", [1, 2, 2], {"moved": 0, "target_moved": 0}, 2),
        ("gatling", [5, 6, 6, 4], {"sight": "cover", "target_moved": 25}, 3),
    ],
    ids=["ac1", "ac3", "ac4"],
)
@pytest.mark.checklist("A9", "A12", "A13")
def test_the_worked_cases_each_hit_twice(weapon, dice, facts, man):
    assert "2 hits." in said(battle(b={"values": {"man": man}}).play(shot(weapon, {"hit": dice}, **facts)))


@pytest.mark.parametrize(("distance", "needs"), [(0, 3), (19, 4), (20, 5)])
@pytest.mark.checklist("A10", "A11", "AC5")
def test_logged_moves_change_the_roll(distance, needs):
    log = battle().play(phase("movement"), move("a", 5), move("b", distance), phase("shooting"), shot())
    assert min(asked(log).alike["hit"]) == needs


@pytest.mark.checklist("A11")
def test_a_nimble_target_is_harder_to_hit():
    assert min(asked(battle(b={"values": {"man": 3}}).play(shot())).alike["hit"]) == 5


@pytest.mark.checklist("A14", "AC2")
def test_six_hits_on_two_shields_leave_two_for_the_titan():
    answers = {"hit": [6] * 6, "shield": [2, 3], "shield-2": [4, 6]}
    answers |= {"location": [1], "damage": [1], "location-2": [1], "damage-2": [1]}
    log = battle(b=bare("legs", shields=2)).play(shot("six", answers))
    assert (tracks(log)["shields"], log.state.pending) == (0, None)


@pytest.mark.parametrize(("weapon", "die", "left"), [("light", 6, 1), ("heavy", 1, 2), ("heavy", 6, 1)])
@pytest.mark.checklist("A15", "AC7")
def test_naturals_against_shields(weapon, die, left):
    assert tracks(battle().play(shot(weapon, {"hit": [6], "shield": [die]})))["shields"] == left


@pytest.mark.parametrize(("first", "second"), [("light", "heavy"), ("heavy", "light")])
@pytest.mark.checklist("AC9")
def test_the_second_weapon_reaches_the_titan(first, second):
    log = battle(b={"values": {"shields": 1}}).play(shot(first, {"hit": [6], "shield": [6]}))
    assert asked(log.play(shot(second, {"hit": [6]}))).name == "location"


@pytest.mark.parametrize(("die", "aim", "reads"), [(4, "high", 5), (4, "low", 3), (6, "high", 7)])
@pytest.mark.checklist("A16", "AC6")
def test_without_a_table_the_modified_location_is_reported(die, aim, reads):
    log = battle(b={"values": {"shields": 0}}).play(shot("medium", {"hit": [6], "location": [die]}, aim=aim))
    assert f"What is {reads} on the front table" in asked(log).text


@pytest.mark.checklist("A16")
def test_the_table_of_the_side_that_is_hit_gives_its_nearest_row():
    rear = [{"roll": 1, "location": "legs", "armour": 9}, {"roll": 6, "location": "head", "armour": 7}]
    log = battle(b=bare("legs", rear=rear)).play(shot("medium", {"hit": [6], "location": [6]}, arc="rear"))
    assert "head: damage, Strength 6 against Armour 7" in asked(log).text


@pytest.mark.checklist("A17", "AC6")
def test_without_a_chart_a_score_above_0_is_looked_up():
    log, hit = battle(b={"values": {"shields": 0}}), {"hit": [6], "location": [4], "struck": "legs", "armour": 9}
    assert log.play(shot("medium", hit | {"damage": [3]})).state.pending is None
    assert "for 2 on legs" in asked(log.play(shot("medium", hit | {"damage": [5]}))).text
    loss = log.play(shot("medium", hit | {"damage": [5], "result": "fell"})).state.units["b"].loss
    assert (loss.by, loss.fate) == ("a", "fell")


@pytest.mark.parametrize(("die", "legs"), [(4, 0), (5, 1)])
@pytest.mark.checklist("A17")
def test_a_chart_resolves_the_hit(die, legs):
    log = battle(b=bare("legs")).play(shot("medium", {"hit": [6], "location": [4], "damage": [die]}))
    assert (tracks(log)["legs"], log.state.pending) == (legs, None)


@pytest.mark.checklist("A17")
def test_a_damaged_weapon_cannot_fire():
    hit = shot("medium", {"hit": [6], "location": [4], "damage": [6], "weapon": "heavy"})
    assert refusal(battle(b=bare("weapon")), hit, shot("heavy", unit="b", target="a")) == "weapon_disabled"


@pytest.mark.checklist("A24")
def test_touching_friends_pool_shields_only_by_the_optional_rules():
    entries = contact("b", "b2"), shot("heavy", {"hit": [6]})
    assert asked(battle(b=bare("legs")).play(*entries)).name == "location"
    log = battle("advanced", b=bare("legs")).play(entries[0], shot("heavy", {"hit": [6], "shield": [6]}))
    assert tracks(log, "b2")["shields"] == 1


@pytest.mark.checklist("A24")
def test_hits_into_a_duel_strike_either_titan():
    answers = {"hit": [6, 6, 1, 1], "stray": [3, 4], "shield": [6], "stray/shield": [6]}
    log = battle("advanced").play(contact("a2", "b"), shot(answers=answers))
    assert (tracks(log)["shields"], tracks(log, "a2")["shields"]) == (1, 1)


@pytest.mark.checklist("A26")
def test_a_detachment_shoots_with_gunnery_4():
    entry = {"type": "support", "target": "b", "shots": 2, "strength": 5, "answers": {"hit": [3, 4], "shield": [4]}}
    assert tracks(battle().play(entry))["shields"] == 1
