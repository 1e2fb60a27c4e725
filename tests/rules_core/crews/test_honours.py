import pytest

from rules_core.crews.bought_honours import bought_crew, honour_price
from rules_core.crews.careers import Career
from rules_core.crews.honours import FACTIONS, crew_from, honours_of
from rules_core.crews.ladder import LADDER
from rules_core.crews.picks import ANY_LIST, legal_picks, lists_for, pick
from rules_core.crews.records import FATES, Berth, Crew, Service, WrittenCrew
from rules_core.refusal import Refusal

SCOUT = Berth(tags=("scout",))


def crew(*honours, experience=0, faction="imperial"):
    return crew_from(WrittenCrew(experience, honours), faction)


def test_each_faction_has_six_honours_on_each_list():
    for faction in FACTIONS:
        assert sorted(honour.list for honour in honours_of(faction)) == sorted(ANY_LIST * 6)


def test_the_roll_decides_the_list():
    lists = [ANY_LIST] * 2 + [("crew",)] * 2 + [("commander",)] * 3 + [("upgrade",)] * 2 + [ANY_LIST] * 2
    assert [lists_for(roll) for roll in range(2, 13)] == lists


@pytest.mark.parametrize(
    ("name", "berth", "roll", "why"),
    [
        ("Lucky", Berth(), 7, "commander skill"),
        ("Heavy Armour", SCOUT, 9, "scout"),
        ("Fire Hoses", Berth(faction="ork"), 9, "mega-gargant"),
        ("Dodge", Berth(), 2, "no battle honour"),
        ("Accurate", Berth(), 4, "twice"),
    ],
)
def test_an_illegal_pick_says_why(name, berth, roll, why):
    with pytest.raises(Refusal, match=why):
        pick(name, crew("Accurate"), berth, lists_for(roll))


def test_an_exhausted_list_is_the_players_choice_and_lucky_repeats():
    held = crew("Lucky", "Increased Shielding", "Ejector Systems", "Psychic Defences", "Turbo Weapons")
    assert {"Lucky", "Legend"} <= {honour.name for honour in legal_picks(held, SCOUT, lists_for(9))}


@pytest.mark.parametrize(
    ("before", "fate", "kept", "experience"),
    [
        (crew("Lucky", "Berserker", "Ejector Systems", experience=85), "meltdown", ("Lucky", "Berserker"), 39),
        (crew("Trample", "Heavy Shielding", experience=50), "crew-killed", ("Heavy Shielding",), 19),
        (crew("Escape Plan", "Looterz", "Fire Hoses", experience=130, faction="ork"), "blown-up", ("Escape Plan",), 19),
    ],
)
def test_a_survivor_keeps_its_own_honours_and_is_capped(before, fate, kept, experience):
    service = Service(earned=9, destroyed=True, fate=FATES[fate], escaped=fate != "crew-killed")
    assert Career(crew=before, ladder=LADDER).after(service).crew.written == WrittenCrew(experience, kept)


def test_a_weapon_blown_off_spends_its_honours_slot():
    career = Career(crew=crew("Lucky", "Turbo Weapons (left)", experience=25), ladder=LADDER)
    career = career.after(Service(earned=0, blown_off=("left",)))
    assert (career.crew.written, career.rolls_owed) == (WrittenCrew(25, ("Lucky",), spent=1), 0)
    assert career.after(Service(earned=15)).rolls_owed == 1


def test_a_commander_lost_alone_takes_only_his_skills():
    career = Career(crew=crew("Looterz", "Ram", experience=25, faction="ork"), ladder=LADDER)
    assert career.after(Service(earned=0, commander_lost=True)).crew.written == WrittenCrew(19, ("Looterz",))


def test_bought_honours_go_by_class_and_stop_at_six():
    assert [honour_price(berth) for berth in (SCOUT, Berth(), Berth(tags=("emperor",)))] == [50, 100, 200]
    assert bought_crew([], SCOUT) == Crew(bought=True)
    with pytest.raises(Refusal, match="Remove 1"):
        bought_crew(["Lucky"] * 7, SCOUT)
