import pytest
from msgspec.structs import replace

from rules_core.crews.records import Service
from rules_core.engine.log import Log
from rules_core.engine.summary import summarise
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle.scoring import result_form, victory
from rules_core.titan_legions.ruleset import TITAN_LEGIONS
from tests.rules_core.titan_legions.battle.support import (
    HOUSEHOLD,
    RULES,
    TROOPS,
    battle,
    do,
    earned,
    phase,
    score,
    warned,
)

END = do("end")


def points(red, blue):
    return do("points", side="red", amount=red), do("points", side="blue", amount=blue)


def capture(name, side=None, *titans):
    return do("capture", name=name, side=side, titans=list(titans))


@pytest.mark.checklist("L119", "C20")
def test_the_level_rises_by_five_for_each_thousand_points():
    assert list(map(victory.level_for, (500, 1000, 1001, 3000, 5000, 5001, 6000, 10000))) == [
        30,
        30,
        35,
        40,
        50,
        55,
        55,
        75,
    ]


@pytest.mark.parametrize(("red", "blue", "winner"), [(42, 39, "red"), (42, 45, None), (40, 40, None), (3, 9, "blue")])
@pytest.mark.checklist("L120", "C23")
def test_both_sides_at_the_level_is_a_draw(red, blue, winner):
    assert RULES.winner(battle(*points(red, blue), END).state) == winner


@pytest.mark.checklist("L120", "C23")
def test_only_the_end_phase_decides_and_its_first_verdict_stands():
    log = battle(capture("A", "red"), phase(1, "combat"), *points(36, 0), phase(1, "end"), capture("A", "blue"))
    log = log.play(do("victory-check"))
    assert "play on" in log.outcomes[-1].summary
    log = log.play(phase(2, "end"), *points(6, 34), phase(3, "orders"))
    assert "Red has won" in warned(log)
    assert RULES.winner(log.play(*points(0, 20), END).state) == "red"


@pytest.mark.checklist("L110")
def test_a_rout_after_the_check_does_not_spoil_a_win():
    failed = do("morale", "troops", answers={"morale": [1]})
    log = battle(*points(40, 38), phase(1, "end"), failed, failed, END)
    assert (score(log), RULES.winner(log.state)) == ((40, 41), "red")


def test_a_concession_outranks_the_score():
    assert RULES.winner(battle(*points(9, 0), do("agreed-result", winner="blue"), END).state) == "blue"


@pytest.mark.checklist("L121", "L122", "C21")
def test_an_objective_takes_its_points_with_it():
    log = battle(capture("A", "red"), capture("B", "red"), capture("C", "blue"))
    assert score(log) == (10, 5)
    assert score(log.play(capture("b", "blue"), capture("C"), capture("D"))) == (5, 10)


@pytest.mark.checklist("L15")
def test_a_ninth_objective_is_queried():
    assert "one more" in warned(battle(*(capture(str(number), "red") for number in range(9))))


@pytest.mark.checklist("L123", "L124", "C22")
def test_a_card_scores_once_and_a_titan_only_when_destroyed():
    log, seen = battle(), []
    losses = [do("casualties", "knights", models=count) for count in (3, 1, 3)]
    for entry in (*losses, do("adjust", "warlord", set={"shields": 0}), do("destroyed", "warlord")):
        log = log.play(entry)
        seen.append(score(log)[1])
    assert seen == [0, 6, 6, 6, 15]


@pytest.mark.checklist("L123")
def test_a_merged_card_adds_to_its_company():
    red = {"knights": HOUSEHOLD, "troops": replace(TROOPS, merged_into="knights")}
    log = battle(do("destroyed", "troops", by="slasher"), do("casualties", "knights", by="slasher"), red=red)
    assert score(log) == (0, 0)
    assert earned(log.play(do("casualties", "knights", by="gargant"))) == {"gargant": 9}


def test_a_casualty_taken_back_unbreaks_the_card():
    log = battle(do("broken", "tanks", by="warlord"), do("adjust", "tanks", change={"models": 1}))
    assert score(log) == (0, 0)
    assert earned(log.play(do("destroyed", "tanks", by="reaver"))) == {"reaver": 2}


@pytest.mark.checklist("L125", "L128", "C24")
def test_a_mission_counts_once_and_only_while_held():
    taken, lost = do("mission", "imperator", name="Hold"), do("mission", side="red", name="hold", lost=True)
    assert (score(battle(taken, lost)), earned(battle(taken, lost))) == ((0, 0), {})
    log = battle(taken, lost, taken)
    assert (score(log), earned(log)) == ((10, 0), {"imperator": 10})
    for other in ("knights", "warlord"):
        with pytest.raises(Refusal, match=r"no Titan|only its own"):
            battle(do("mission", other, name="Hold"))


@pytest.mark.checklist("L127", "L129", "C25")
def test_experience_follows_victory_points():
    kills = do("broken", "tanks", by="warlord"), do("destroyed", "slasher", by="warlord")
    log = battle(capture("A", "red", "warlord"), *kills, phase(2, "end"), capture("B", "red", "warlord"), END)
    assert (score(log), earned(log)) == ((19, 0), {"warlord": 14})


@pytest.mark.checklist("L130", "C26")
def test_two_titans_on_an_objective_gain_nothing():
    log = battle(capture("A", "red", "warlord", "reaver"), END)
    assert (score(log), earned(log)) == ((5, 0), {})


@pytest.mark.parametrize(("fourth", "gains"), [("gargant", {"gargant": 6}), ("tanks", {}), ("warlord", {})])
@pytest.mark.checklist("L127", "C27")
def test_the_casualty_that_breaks_a_card_earns_it_all(fourth, gains):
    three = do("casualties", "knights", models=3, by="slasher")
    assert earned(battle(three, do("casualties", "knights", by=fourth), three)) == gains


def test_the_result_form_asks_for_formations_objectives_and_missions():
    assert {form.entry["type"] for form in result_form.closing_forms(battle().state)} == {
        "broken",
        "capture",
        "mission",
    }


@pytest.mark.checklist("L126", "C32")
def test_a_result_alone_scores_honours_and_settles_crews():
    crew = {"experience": 85, "honours": ["Lucky", "Berserker", "Ejector Systems", "Heavy Armour"]}
    cards = {
        "red": {"id": "w", "card": "Warlord", "values": {"points": 900, "vp": 9}, "crew": crew},
        "blue": {"id": "g", "card": "Great Gargant", "values": {"points": 850, "vp": 9}},
    }
    sides = [
        {"id": side, "force": {"ruleset": "titan-legions", "limit": 3000, "cards": [card]}}
        for side, card in cards.items()
    ]
    log = Log.start(TITAN_LEGIONS, {"type": "start", "ruleset": "titan-legions", "sides": sides})
    meltdown = do("destroyed", "w", by="g", fate="meltdown", answers={"escape": [2]})
    shown = summarise(log.play(do("destroyed", "g", by="w"), meltdown, END))
    assert shown.score == {"red": 9, "blue": 13}
    assert (shown.units["w"]["crew"]["experience"], shown.units["w"]["crew"]["honours"]) == (39, ["Lucky", "Berserker"])


@pytest.mark.parametrize(("condition", "gone"), [("destroyed", ()), ("blown-off", ("left",))])
@pytest.mark.checklist("C35")
def test_only_a_weapon_blown_off_is_gone_for_good(condition, gone):
    unit = battle(do("adjust", "warlord", set={"weapons": {"left": condition}})).state.units["warlord"]
    assert RULES.service(unit, Service(earned=0)).blown_off == gone
