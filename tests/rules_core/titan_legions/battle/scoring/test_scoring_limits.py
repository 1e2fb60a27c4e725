"""Who scores and who wins, where the log is unusual or the margin is one."""

import pytest
from msgspec.structs import replace

from rules_core.boons import Boon
from rules_core.crews.honours import honour_named, honours_of
from rules_core.crews.records import Berth, Honour
from rules_core.refusal import Refusal
from rules_core.titan_legions.battle import honours
from rules_core.titan_legions.battle.scoring import victory
from tests.rules_core.titan_legions.battle.support import (
    HOUSEHOLD,
    RULES,
    TROOPS,
    WARLORD,
    battle,
    do,
    earned,
    phase,
    score,
    warned,
)

HOLD = do("mission", "imperator", name="Hold")


def summary(log):
    return log.outcomes[-1].summary


def points(side, amount):
    return do("points", side=side, amount=amount)


@pytest.mark.checklist("L121")
def test_titans_on_an_objective_give_its_side():
    log = battle(do("capture", name="Ford", titans=["slasher"]))
    assert (score(log), earned(log)) == ((0, 5), {"slasher": 5})


@pytest.mark.checklist("L122")
def test_an_objective_keeps_its_first_spelling_and_says_when_it_changes_hands():
    log = battle(do("capture", name="Ford", side="red"))
    assert summary(log.play(do("capture", name="ford", side="red"))) == "Red holds objective Ford."
    assert summary(log.play(do("capture", name="ford", side="blue"))) == "Blue captures objective Ford."


@pytest.mark.checklist("L15")
def test_eight_objectives_may_change_hands_without_a_query():
    log = battle(*(do("capture", name=name, side="red") for name in "ABCDEFGHA"))
    assert not any(outcome.warnings for outcome in log.outcomes)


@pytest.mark.parametrize(("titans", "told"), [(["warlord"], False), (["warlord", "reaver"], True)])
@pytest.mark.checklist("L130")
def test_the_log_explains_why_two_titans_gain_nothing(titans, told):
    assert bool(battle(do("capture", name="Ford", titans=titans)).outcomes[-1].lines) == told


@pytest.mark.parametrize("unit", ["slasher", "knights"])
@pytest.mark.checklist("L129")
def test_only_a_titan_of_the_side_is_named_on_an_objective(unit):
    with pytest.raises(Refusal, match="no Titan or Gargant of Red"):
        battle(do("capture", name="Ford", side="red", titans=[unit]))


@pytest.mark.checklist("L125")
def test_a_missions_points_are_as_given_or_as_last_logged_or_as_on_its_card():
    assert score(battle(HOLD | {"vp": 7})) == (7, 0)
    assert score(battle(HOLD | {"vp": 7}, HOLD)) == (7, 0)
    assert summary(battle(HOLD)) == "Imperator achieves the mission Hold: 10 VP."
    assert summary(battle(do("mission", side="red", name="Hold"))) == "Red achieves the mission Hold: 10 VP."


@pytest.mark.parametrize(
    ("entries", "why"),
    [
        ([do("mission", name="Hold")], "needs its “side”"),
        ([do("mission", side="red", name="Raid")], "Give its “vp”"),
        ([HOLD | {"lost": True}], "holds no mission"),
        ([HOLD, HOLD | {"lost": True}, HOLD | {"lost": True}], "holds no mission"),
    ],
)
@pytest.mark.checklist("L125")
def test_a_mission_that_cannot_be_scored_is_refused(entries, why):
    with pytest.raises(Refusal, match=why):
        battle(*entries)


@pytest.mark.checklist("L16")
def test_only_a_mission_beyond_those_drawn_is_queried():
    log = battle(HOLD)
    assert warned(log) == ""
    assert "this makes 2" in warned(log.play(do("mission", side="red", name="Raid", vp=5)))


def test_score_lines_come_in_the_order_of_their_entries():
    log = battle(do("capture", name="Ford", side="red"), do("destroyed", "slasher"), HOLD)
    assert [(line.entry, line.why) for line in log.ruleset.battles.score(log.state)] == [
        (2, "Objective Ford"),
        (3, "Destroyed Slasher"),
        (4, "Mission Hold"),
    ]


@pytest.mark.checklist("L127")
def test_of_two_merged_units_destroyed_whole_the_one_that_reaches_the_break_point_earns():
    red = {"knights": replace(HOUSEHOLD, break_point=2), "troops": replace(TROOPS, merged_into="knights")}
    troops, knights = do("destroyed", "troops", by="slasher"), do("destroyed", "knights", by="gargant")
    assert earned(battle(troops, knights, red=red)) == {"slasher": 9}  # Four stands, of a break point of four.
    red["knights"] = HOUSEHOLD
    assert earned(battle(troops, knights, red=red)) == {"gargant": 9}


@pytest.mark.checklist("L119")
def test_the_level_follows_the_agreed_limit_and_not_the_points_spent():
    state = battle(red={"warlord": replace(WARLORD, limit=5000)}).state
    assert victory.level(state) == 50


@pytest.mark.parametrize(
    ("blue", "verdict"),
    [(39, "Red has won."), (40, "The battle is a draw."), (41, "The battle is a draw, with Blue ahead on points.")],
)
@pytest.mark.checklist("L120")
def test_both_sides_at_the_level_draw(blue, verdict):
    log = battle(phase(1, "end"), points("red", 40), points("blue", blue), do("victory-check"))
    assert (summary(log), warned(log)) == (verdict, "")


@pytest.mark.checklist("R4")
def test_an_agreed_result_with_no_winner_is_a_draw_whatever_the_points():
    log = battle(points("red", 5), do("agreed-result"))
    assert summary(log) == "Agreed: The battle is a draw, with Red ahead on points."
    assert RULES.winner(log.state) is None


@pytest.mark.checklist("R28")
def test_very_fast_adds_its_five_before_a_charge_is_doubled():
    faster = honours.fitted(replace(WARLORD, charge=25), (Boon(on="move", amount=5),))
    assert (faster.move, faster.charge) == (15, 35)


@pytest.mark.checklist("L153")
def test_more_shields_give_none_to_a_holo_field():
    phantom = replace(WARLORD, protection="holo-field", shields=0)
    assert honours.fitted(phantom, (Boon(on="shields", amount=2),)).shields == 0


@pytest.mark.checklist("L171")
def test_mandiblasters_have_their_printed_profile():
    boons = honours.boons_of(honour_named("Mandiblasters", honours_of("eldar")), Berth(faction="eldar"))
    assert honours.fitted(WARLORD, boons).weapons["mandiblasters"].profile == "15cm · Dice 2 · Hit 5+ · Save -2"


def test_only_a_clubs_own_honour_is_a_house_rule():
    lucky = honour_named("Lucky", honours_of("imperial"))
    shown = [
        boon for each in (lucky, Honour(name="Gilded", list="upgrade")) for boon in honours.boons_of(each, Berth())
    ]
    assert [(boon.house, boon.text) for boon in shown] == [(False, lucky.summary), (True, "A club’s own honour.")]


@pytest.mark.checklist("R2")
def test_a_rout_after_the_victory_check_waits_for_the_next_unless_the_battle_ends():
    log = battle(points("red", 38), points("blue", 39), phase(1, "end"), do("victory-check"))
    failed = do("morale", "tanks", answers={"morale": [1]})
    log = log.play(failed, failed, do("victory-check"))
    assert (score(log), summary(log)) == ((40, 39), "Neither side has 40 VP: play on.")
    assert RULES.winner(log.state) == "red"
