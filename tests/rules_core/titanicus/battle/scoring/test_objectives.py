"""Secrets, stratagems and objectives, in the rules alone."""

import json

import pytest

from rules_core.battle_files.files import read_battle, write_battle
from rules_core.engine.summary import summarise
from rules_core.refusal import Refusal
from tests.battles.support import END, REAVER, WARDENS, kill, start, tap, titan

RELAY = {"name": "Seize the Relay", "points": 3, "most": 2}
CERASTUS = {"id": "court", "class": "Cerastus", "knights": [{"pattern": "Acheron"}] * 3}
CRIPPLED = {"type": "adjust", "unit": "jackal", "set": {"legs": {"critical": 3}}}


def battle(*entries, red=(), blue=(), banners=(), **settings):
    opening = start() | {"rules": "advanced", "mission": "open"} | settings
    leader = titan("Patient Anvil", "Reaver", REAVER) | {"seniores": True}
    opening["sides"][0]["force"] = WARDENS | {"reinforcements": [leader], "stratagems": list(red)}
    opening["sides"][1]["force"] = opening["sides"][1]["force"] | {"stratagems": list(blue), "banners": list(banners)}
    return read_battle(json.dumps(opening)).play(*entries)


def score(log):
    return summarise(log).score


def secret(name, *targets, side="red"):
    return {"type": "secret", "side": side, "name": name, "targets": list(targets)}


def fact(name, count):
    return {"type": "fact", "side": "red", "name": name, "count": count}


def strike(number):
    return {"type": "correct", "entry": number, "with": None}


def phase(number, name="combat"):
    return {"type": "phase", "round": number, "phase": name}


BOTH = [kill("jackal", "anvil"), kill("vixen", "anvil")]


@pytest.mark.parametrize(
    ("name", "entries", "points"),
    [
        ("A Score to Settle", BOTH, 2),
        ("cripple the foe", [CRIPPLED, fact("assets-destroyed", 2)], 6),
        ("Cripple the Foe", [CRIPPLED, *BOTH], 0),
        ("Fight for Every Step", [CRIPPLED], 2),
        ("Break Through", [fact("near-enemy-edge", 3), fact("near-enemy-edge", 1)], 1),
        ("Hold the Centre", [fact("near-centre", 1)], 7),
        ("Hold the Centre", [fact("near-centre", 1), fact("enemies-near-centre", 1)], 2),
        ("Hold the Centre", [], 0),
        ("Penance", [tap("anvil", legs={"critical": 1})], 3),
        ("Penance", [tap("anvil", legs={"critical": 3})], 5),
        ("No Prisoners", BOTH, 5),
        ("No Prisoners", BOTH[:1], 0),
        ("Justice for the Fallen", [BOTH[0], kill("anvil", "vixen")], 5),
        ("Justice for the Fallen", [kill("anvil", "vixen")], 0),
        ("Dark Pledge", [secret("Dark Pledge", "jackal", "vixen"), *BOTH], 10),
        ("Dark Pledge", [secret("Dark Pledge", "jackal", "vixen"), BOTH[0]], -10),
        ("Dark Pledge", [secret("Dark Pledge", "jackal"), BOTH[0]], -10),
        ("Vengeance", [secret("Vengeance", "jackal"), CRIPPLED], 2),
        ("Vengeance", [secret("Vengeance", "jackal"), *BOTH], 3),
        ("Vengeance", [secret("Vengeance", "vixen"), BOTH[0]], 0),
    ],
)
def test_a_tertiary_objective_scores_only_once_the_end_reveals_it(name, entries, points):
    log = battle(*entries, red=[name])
    assert score(log)["red"] == 0
    assert score(log.play(END)) == {"red": points, "blue": 0}


@pytest.mark.parametrize(
    ("name", "killed_in", "points"), [("A Quick Kill", 2, 5), ("A Quick Kill", 3, 0), ("Decapitating Strike", 3, 4)]
)
def test_objectives_for_killing_a_large_titan(name, killed_in, points):
    assert score(battle(phase(killed_in), kill("anvil", "vixen"), END, blue=[name]))["blue"] == points


@pytest.mark.parametrize(
    ("entries", "points"),
    [
        ([tap("court", knights=-1)], 0),
        ([tap("court", knights=-2)], 1),
        ([kill("court", "anvil")], 3),
        ([secret("A Glorious Death", "court", side="blue"), kill("court", "anvil")], 0),
    ],
)
def test_vengeance_and_a_score_to_settle_against_a_banner(entries, points):
    log = battle(secret("Vengeance", "court"), *entries, END, red=["A Score to Settle"], banners=[CERASTUS])
    assert score(log)["red"] == points


def test_decapitating_strike_scores_three_for_a_seneschals_banner():
    log = battle(kill("court", "anvil"), END, red=["Decapitating Strike"], banners=[CERASTUS | {"seneschal": True}])
    assert score(log)["red"] == 3


@pytest.mark.checklist("T6")
def test_enacting_a_stratagem_reveals_it_and_no_other():
    enact = {"type": "stratagem", "side": "red", "name": "ablative armour"}
    log = battle(phase(1, "strategy"), enact, red=["Ablative Armour", "Penance"])
    assert log.outcomes[-1].summary == "Gate Wardens enacts Ablative Armour."
    assert log.outcomes[-1].warnings == ()
    assert [each.name for each in log.state.revealed] == ["Ablative Armour"]
    assert [each.name for each in log.state.hidden("red")] == ["Penance"]


@pytest.mark.checklist("T6")
def test_a_stratagem_after_orders_only_warns():
    order = {"type": "order", "unit": "anvil", "order": "first-fire", "answers": {"command": [10]}}
    log = battle(phase(1, "strategy"), order, {"type": "stratagem", "side": "blue", "name": "Outflank"})
    assert log.outcomes[-1].warnings == ("In the Strategy phase, stratagems come before orders.",)


def test_a_revealed_objective_counts_at_once_and_only_once():
    log = battle(*BOTH, {"type": "reveal", "side": "red", "secret": "a score to settle"}, red=["A Score to Settle"])
    assert score(log)["red"] == 2
    assert score(log.play({"type": "stratagem", "side": "red", "name": "A Score to Settle"}, END))["red"] == 2


def test_a_fault_in_the_hand_is_told_without_naming_the_stratagem():
    warnings = " ".join(battle(red=["Dark Pledge"]).outcomes[0].warnings)
    assert "stratagems break a rule" in warnings
    assert "Dark Pledge" not in warnings


def test_striking_out_a_secret_after_the_end_takes_its_points_and_restoring_it_returns_them():
    log = battle(secret("No Prisoners"), *BOTH, END).play(strike(2))
    assert score(log)["red"] == 0
    assert score(log.play(strike(6)))["red"] == 5


def test_a_correction_cannot_carry_a_secret():
    with pytest.raises(Refusal, match="A correction is public"):
        battle(secret("Penance"), {"type": "correct", "entry": 2, "with": secret("No Prisoners")})


def test_an_export_keeps_the_secrets_that_its_log_knows():
    exported = write_battle(battle(secret("No Prisoners"), *BOTH, red=["A Score to Settle"]))
    assert score(read_battle(exported).play(END))["red"] == 7


def test_an_organisers_objective_is_claimed_up_to_its_limit():
    claim = {"type": "objective", "side": "blue", "name": "seize the relay"}
    log = battle(claim, claim, objectives=[RELAY])
    assert score(log) == {"red": 0, "blue": 6}
    with pytest.raises(Refusal, match="can be scored 2 times"):
        log.play(claim)


def test_an_organisers_objective_may_count_itself_be_negative_and_be_secret():
    waste = {"name": "Waste", "points": -2, "per": "own-destroyed"}
    hunt = {"name": "Hunt", "points": 4, "per": "enemy-destroyed", "most": 1, "secret": True}
    log = battle(secret("Hunt"), *BOTH, kill("anvil", "vixen"), objectives=[waste, hunt])
    assert score(log) == {"red": -2, "blue": -4}
    assert score(log.play(END)) == {"red": 2, "blue": -4}


def test_a_manual_modifier_that_no_roll_takes_is_pointed_out():
    log = battle(tap("anvil", shields=-1) | {"modifiers": {"hit": {"amount": 1, "for": "Smoke"}}})
    assert "“hit” was not used" in log.outcomes[-1].warnings[0]
