import pytest

from rules_core.engine.summary import summarise
from tests.rules_core.titanicus_ii.support import GAME, asked, bare, battle, contact, move, phase, refusal, shot, tracks

BOOK_DICE = [1, 3, 3, 4, 4, 5, 6, 6]


def fight(answers, **more):
    return {"type": "fight", "unit": "a", "target": "b", "answers": answers, **more}


def kill(path):
    return {f"{path}/hit": [4], f"{path}/location": [1], f"{path}/damage": [6]}


def repair(**answers):
    return {"type": "repair", "unit": "a", "answers": {"repair": BOOK_DICE, **answers}}


def battered():
    harm = {"type": "adjust", "unit": "a", "set": {"shields": 0, "weapons": {"heavy": "damaged"}}}
    return battle(a={"values": {"shields": 6}}).play(harm, phase("rally"))


def honoured(name, **more):
    return {"crew": {"honours": [name]}, **more}


@pytest.mark.checklist("A19", "AC11")
def test_sides_alternate_from_the_lowest_manoeuvre():
    log = battle(a={"values": {"man": 1}}).play(phase("movement"), {"type": "first-player", "side": "red"})
    in_order = log.play(*(move(unit, 5) for unit in ("a", "b", "a2", "b2", "a3")))
    assert not summarise(in_order).warnings
    assert "passed over" in summarise(log.play(move("a2", 5), move("b", 5), move("a", 5))).warnings[0]
    assert "out of turn" in summarise(log.play(move("b", 5))).warnings[0]


@pytest.mark.checklist("A20")
def test_speed_and_manoeuvre_limit_a_move():
    assert battle().play(move("a", 25, turns=2)).outcomes[-1].summary == "Plain moves 25cm."
    assert refusal(battle(), move("a", 26)) == "too_far"
    assert refusal(battle(), move("a", 5, turns=3)) == "too_many_turns"


@pytest.mark.checklist("A24")
def test_overcharging_doubles_speed_and_forbids_weapons():
    dash = move("a", 50, overcharge=True)
    assert refusal(battle(), dash) == "optional_rule"
    assert refusal(battle("advanced"), phase("movement"), dash, shot()) == "overcharged"


@pytest.mark.checklist("A21")
def test_the_swifter_weapon_strikes_first_through_shields():
    log = battle(a=bare("reactor", shields=2) | {"weapons": {"hand": "Slow"}}, b={"weapons": {"hand": "Quick"}})
    log = log.play(fight(kill("b/hand") | {"b/hand/hit": [3]}))
    assert (log.state.units["a"].loss.by, tracks(log, "a")["shields"], log.state.pending) == ("b", 2, None)
    assert "die 1 reads 1" in " ".join(log.outcomes[-1].lines)


@pytest.mark.checklist("A21")
def test_ties_strike_together():
    armed = bare("reactor") | {"weapons": {"hand": "Slow"}}
    units = battle(a=armed, b=armed).play(fight(kill("a/hand") | kill("b/hand"))).state.units
    assert (units["a"].loss.by, units["b"].loss.by) == ("b", "a")


@pytest.mark.parametrize(("size", "die", "attacks"), [("scout", None, 1), ("battle", 4, 2), ("emperor", 5, 5)])
@pytest.mark.parametrize("charged", [False, True])
@pytest.mark.checklist("A22")
def test_improvised_attacks_go_by_class(size, die, attacks, charged):
    answers = {"a/improvised/attacks": [die]} if die else {}
    assert asked(battle(a={"values": {"size": size}}).play(fight(answers, charged=charged))).count == attacks + charged


@pytest.mark.parametrize(("systems", "shields", "weapon"), [([], 5, 1), (["weapons.heavy"], 4, 0)])
@pytest.mark.checklist("A23", "AC10")
def test_five_repairs_and_shields_work_from_the_next_turn(systems, shields, weapon):
    log = battered().play(repair(systems=systems))
    assert (tracks(log, "a")["shields"], tracks(log, "a")["weapons.heavy"]) == (0, weapon)
    assert tracks(log.play(phase("movement", 2)), "a")["shields"] == shields


@pytest.mark.checklist("AC10")
def test_a_sixth_repair_is_refused():
    assert refusal(battered(), repair(systems=["weapons.heavy"], shields=5)) == "bad_answer"
    assert refusal(battered(), repair(systems=[], shields=6)) == "bad_answer"


@pytest.mark.checklist("A24")
def test_an_idle_titan_rerolls_failed_repairs():
    again = repair(**{"repair-reroll": [4, 1, 1]})
    log = battle("advanced").play(phase("movement"), move("b", 5))
    assert "6 repairs" in log.play(again).outcomes[-1].lines[0]
    assert log.play(repair() | {"interactive": True}).state.pending.question.name == "repair-reroll"
    moved = log.play(move("a", 5), repair() | {"interactive": True})
    assert moved.state.pending is None
    assert "5 repairs" in moved.outcomes[-1].lines[0]


@pytest.mark.checklist("A25")
def test_the_last_side_standing_wins_unless_the_points_say_otherwise():
    log = battle().play({"type": "secret", "side": "blue", "name": "Hold"}, contact("a", "b"))
    log = log.play(*({"type": "destroyed", "unit": unit} for unit in ("b", "b2")))
    assert GAME.battles.lead(log.state).onward.entry["type"] == "end"
    ended = summarise(log.play({"type": "end"}))
    assert (ended.winner, ended.score, ended.revealed[0].name) == ("red", {"red": 0, "blue": 0}, "Hold")
    assert summarise(log.play({"type": "points", "side": "blue", "amount": 1}, {"type": "end"})).winner == "blue"


def test_a_card_with_victory_points_gives_them_and_experience():
    log = battle(b=honoured("Ejector Systems", values={"vp": 9}))
    lost = {"type": "destroyed", "unit": "b", "by": "a", "fate": "fell", "answers": {"escape": [2]}}
    ended = summarise(log.play(lost, {"type": "end"}))
    assert (ended.score["red"], ended.units["a"]["crew"]["earned"], ended.units["b"]["crew"]["alive"]) == (9, 10, True)


@pytest.mark.parametrize(
    ("side", "honour", "answers", "expected"),
    [
        ("a", "Accurate (medium)", {}, "to hit, 3+"),
        ("a", "Accurate (heavy)", {}, "to hit, 4+"),
        ("a", "Lucky", {"hit": [1], "hit-again": [6]}, "location"),
        ("a", "Marksmanship", {"hit": [6], "location": [1], "location-again": [2]}, "damage"),
        ("a", "Turbo Weapons (medium)", {"hit": [6], "location": [1]}, "Strength 7"),
        ("b", "Heavy Armour", {"hit": [6], "location": [1]}, "Armour 10"),
        ("b", "Increased Shielding", {"hit": [6]}, "void shields"),
        ("b", "Emergency Reactor Shutdown", {"hit": [6], "location": [1], "damage": [6]}, "Shutdown, 4+"),
    ],
)
def test_honours_change_the_next_roll(side, honour, answers, expected):
    changes = {"a": {}, "b": bare("reactor")}
    changes[side] |= honoured(honour)
    assert expected in asked(battle(**changes).play(shot("medium", answers))).text


def test_damage_limitation_ignores_only_the_first_damage():
    hit = shot("medium", {"hit": [6], "location": [1], "damage": [6]})
    log = battle(b=honoured("Damage Limitation", **bare("reactor"))).play(hit)
    assert log.state.units["b"].loss is None
    assert log.play(hit).state.units["b"].loss.fate == "meltdown"


def test_a_fight_that_is_due_is_all_that_is_on_screen():
    state = battle().play(contact("a", "b"), phase("close-combat")).state

    assert [form.label for form in GAME.battles.terminal(state, state.units["a"]).usual_forms] == ["Fight"]
