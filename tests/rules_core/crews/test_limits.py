"""The edges of the crew rules: the top of the ladder, what may be picked, and what a club may change."""

import pytest

from rules_core.crews.bought_honours import bought_crew
from rules_core.crews.careers import Career
from rules_core.crews.ladder import LADDER, Ladder, Rung
from rules_core.crews.picks import ANY_LIST, legal_picks, lists_for, pick
from rules_core.crews.records import FATES, Berth, Crew, Honour, Service
from rules_core.crews.rules import CrewRules
from rules_core.refusal import Refusal

ARMED = Berth(mounts={"left": "Gatling Blaster", "right": "Volcano Cannon"})


def ladder(*steps, title="Rank"):
    return Ladder(tuple(Rung(step, title) for step in steps))


@pytest.mark.checklist("L136")
def test_a_survivors_experience_stops_short_of_its_next_honour():
    assert [LADDER.capped(300, honours) for honours in range(7)] == [9, 19, 39, 79, 119, 239, 300]


@pytest.mark.checklist("L131")
def test_a_crew_on_a_rung_looks_to_the_one_above():
    assert [LADDER.next_rung(experience).experience for experience in (9, 10)] == [10, 20]
    assert LADDER.next_rung(240) is None


@pytest.mark.checklist("L134")
def test_a_crew_known_to_be_dead_awaits_no_fate():
    service = Service(earned=0, destroyed=True, fate=FATES["fell"])
    assert not Career(crew=Crew(), ladder=LADDER, awaiting_fate=True).after(service).awaiting_fate


@pytest.mark.checklist("L135")
def test_a_battle_that_kills_nobody_keeps_the_machines_upgrades():
    crew = Crew(10, (Honour(name="Gilded", list="upgrade"),))
    assert Career(crew=crew, ladder=LADDER).after(Service(earned=0, commander_lost=True)).crew == crew


@pytest.mark.checklist("L138")
def test_six_honours_may_be_bought_and_no_more():
    assert len(bought_crew(["Lucky"] * 6, Berth()).honours) == 6
    with pytest.raises(Refusal, match=r"Remove 2\."):
        bought_crew(["Lucky"] * 8, Berth())


@pytest.mark.parametrize("total", [1, 13])
@pytest.mark.checklist("L132")
def test_two_dice_total_two_to_twelve(total):
    with pytest.raises(Refusal, match="cannot total"):
        lists_for(total)


def test_an_illegal_pick_names_the_legal_ones():
    with pytest.raises(Refusal, match=r"Pick Berserker, .*Trample\."):
        pick("Lucky", Crew(), Berth(), lists_for(7))


@pytest.mark.parametrize(
    ("written", "berth", "weapon"),
    [
        ("Accurate (Volcano Cannon)", ARMED, "right"),
        ("Accurate", ARMED, "left"),
        ("Accurate (left)", Berth(), ""),
        ("Lucky (left)", ARMED, ""),
    ],
)
@pytest.mark.checklist("L143")
def test_only_an_honour_for_one_weapon_takes_a_mount(written, berth, weapon):
    assert pick(written, Crew(), berth, ANY_LIST).weapon == weapon


def test_free_choice_opens_every_list_whatever_the_roll():
    assert {each.list for each in legal_picks(Crew(), Berth(), ["crew"], CrewRules(free_choice=True))} == set(ANY_LIST)


def test_honours_that_are_only_story_save_no_crew():
    crew = Crew(10, (Honour(name="Hatch", list="upgrade", escape=2),))
    assert (CrewRules().way_out(crew).name, CrewRules(story_only=True).way_out(crew)) == ("Hatch", None)


@pytest.mark.parametrize("allowed", [ladder(0, title="A"), ladder(*range(20), title="A" * 80)])
def test_a_clubs_ladder_may_reach_its_limits(allowed):
    CrewRules(ladder=allowed).check()
    assert allowed.honours_at(999) == len(allowed.rungs) - 1


@pytest.mark.parametrize(
    ("faulty", "why"),
    [
        (ladder(), "1 to 20 rungs"),
        (ladder(*range(21)), "1 to 20 rungs"),
        (ladder(5, 10), "first is at 0"),
        (ladder(0, 5, 5), "at 5 experience follows the one at 5"),
        (ladder(0, title=" "), "a title"),
        (ladder(0, title="A" * 81), "a title"),
    ],
)
def test_a_faulty_ladder_is_refused_with_its_fault(faulty, why):
    with pytest.raises(Refusal, match=why):
        CrewRules(ladder=faulty).check()


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"name": "?"}, "cannot name"),
        ({"name": "Brave ("}, "cannot name"),
        ({"name": "Brave )"}, "cannot name"),
        ({"name": "Brave", "faction": "ork"}, "open to all"),
        ({"name": "Brave", "weapon": "left"}, "open to all"),
    ],
)
def test_a_clubs_honour_has_a_plain_name_and_no_owner(fields, why):
    with pytest.raises(Refusal, match=why):
        CrewRules(added=(Honour(list="crew", **fields),)).check()
