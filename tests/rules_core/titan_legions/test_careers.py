"""Whole battles from a force file to the crews' records, as `replay --json` prints them."""

import pytest

from rules_core.crews.honours import crew_from
from rules_core.crews.picks import lists_for, pick
from rules_core.crews.records import Berth, Crew, WrittenCrew
from rules_core.engine.log import Log
from rules_core.engine.summary import summarise
from rules_core.refusal import Refusal
from rules_core.titan_legions.ruleset import TITAN_LEGIONS
from tests.rules_core.titan_legions.battle.support import do

VP = {"Warhound": 3, "Reaver": 5, "Warlord": 9, "Imperator": 23, "Phantom": 6, "Knight Household": 6}
VP |= {"Slasher": 7, "Great Gargant": 9, "Mega-Gargant": 14, "Bonebreaka": 2}
END = do("end")


def card(unit, name, experience=None, *honours, **fields):
    crew = {} if experience is None else {"crew": {"experience": experience, "honours": list(honours)}}
    return {"id": unit, "card": name, "values": {"points": 500, "vp": VP.get(name, 4)}, **crew, **fields}


def force(*cards):
    return {"ruleset": "titan-legions", "limit": 3000, "cards": list(cards)}


FOES = (
    card("slasher", "Slasher"),
    card("great", "Great Gargant", 12, "Looterz"),
    card("mega", "Mega-Gargant"),
    card("boss", "Mega-Gargant", 20, "Lucky", "Ram"),
    card("tanks", "Bonebreaka"),
)


def fought(own, *entries):
    sides = [
        {"id": "red", "force": force(own, card("knights", "Knight Household"))},
        {"id": "blue", "force": force(*FOES)},
    ]
    return Log.start(TITAN_LEGIONS, {"type": "start", "ruleset": "titan-legions", "sides": sides}).play(*entries)


def record(log, unit="t"):
    crew = summarise(log).units[unit]["crew"]
    return crew["experience"], crew["honours"], crew["rolls_owed"], crew["alive"]


def score(log):
    return tuple(summarise(log).score.values())


def worth(own):
    return score(fought(own, do("destroyed", "t")))[1]


def kill(unit):
    return do("destroyed", unit, by="t")


def lost(fate, *escape):
    return do("destroyed", "t", by="slasher", fate=fate, answers={"escape": list(escape)} if escape else {})


HOLD = do("points", "t", side="red", amount=5, **{"for": "An objective"})


@pytest.mark.checklist("L132", "C25")
def test_a_first_battle_earns_one_honour_from_the_list_rolled():
    log = fought(card("t", "Warlord"), kill("tanks"), kill("slasher"), HOLD)
    assert (record(log), record(log.play(END))) == ((0, [], 0, True), (14, [], 1, True))
    with pytest.raises(Refusal, match="commander skill"):
        pick("Lucky", Crew(), Berth(), lists_for(3 + 4))
    assert worth(card("t", "Warlord", 14, pick("Legend", Crew(), Berth(), lists_for(3 + 4)).name)) == 10


@pytest.mark.parametrize(
    ("edges", "level", "honours"),
    [
        ((0, 9), "Trained", 0),
        ((10, 19), "Experienced", 1),
        ((20, 39), "Veteran", 2),
        ((40, 79), "Elite", 3),
        ((80, 119), "Ace", 4),
        ((120, 239), "Ace", 5),
        ((240, 500), "Legendary Ace", 6),
    ],
)
@pytest.mark.checklist("L131", "C28")
def test_the_edges_of_the_table(edges, level, honours):
    for experience in edges:
        crew = summarise(fought(card("t", "Reaver", experience), END)).units["t"]["crew"]
        assert (crew["level"], crew["rolls_owed"]) == (level, honours)


@pytest.mark.checklist("L133", "C29")
def test_several_honours_at_once_count_from_the_next_battle():
    log = fought(card("t", "Imperator", 8), kill("boss"), kill("mega"), HOLD, END)
    assert record(log) == (43, [], 3, True)
    crew, berth = Crew(), log.state.units["t"].card.berth
    for roll, name in ((4, "Lucky"), (12, "Lucky"), (9, "Increased Shielding")):
        crew = crew.honoured(pick(name, crew, berth, lists_for(roll)))
    veteran = card("t", "Imperator", 43, *crew.written.honours)
    assert [each.state.units["t"].tracks["shields"] for each in (log, fought(veteran))] == [12, 14]
    assert worth(veteran) == 26


@pytest.mark.parametrize(
    ("name", "held", "barred", "allowed"),
    [
        ("Warhound", (), ("Heavy Armour", "Heavy Shielding"), "Increased Shielding"),
        ("Great Gargant", (), ("Super Riggers", "Maniak Mekboyz", "Very Shouty", "Fire Hoses"), "Heavy Armour"),
        ("Reaver", ("Accurate",), ("Dodge", "Accurate"), "Heavy Armour"),
    ],
)
@pytest.mark.checklist("C30")
def test_restrictions_follow_the_card(name, held, barred, allowed):
    (unit,) = TITAN_LEGIONS.forces.muster(force(card("t", name)))
    crew = crew_from(WrittenCrew(10, held), unit.berth.faction)
    for honour in barred:
        with pytest.raises(Refusal, match=honour):
            pick(honour, crew, unit.berth, lists_for(12))
    assert pick(allowed, crew, unit.berth, lists_for(9)).name == allowed


@pytest.mark.parametrize(
    ("name", "honours", "codes"),
    [
        ("Warhound", ("Heavy Armour",), ["illegal_honour"]),
        ("Reaver", ("Accurate", "Accurate"), ["illegal_honour"]),
        ("Reaver", ("Lucky", "Lucky"), []),
        ("Great Gargant", ("Very Shouty",), []),
    ],
)
@pytest.mark.checklist("C30")
def test_a_force_file_cannot_slip_in_a_barred_honour(name, honours, codes):
    faults = TITAN_LEGIONS.forces.check(force(card("t", name, 25, *honours))).faults
    assert [fault.code for fault in faults if fault.unit == "t"] == codes


@pytest.mark.parametrize("fate", ["fell", "meltdown", "blown-up"])
@pytest.mark.checklist("L134", "C31")
def test_a_total_loss_closes_the_record(fate):
    log = fought(card("t", "Reaver", 45, "Lucky", "Legend", "Heavy Armour"), kill("slasher"), lost(fate), END)
    assert (score(log), record(log), summarise(log).units["slasher"]["crew"]["earned"]) == (
        (7, 8),
        (0, [], 0, False),
        8,
    )


@pytest.mark.parametrize(
    ("dice", "lives"), [({"escape": [2]}, True), ({"escape": [1]}, False), ({"escape": [1], "escape-again": [2]}, True)]
)
@pytest.mark.checklist("L136", "L155", "C32")
def test_an_ejected_crew_keeps_its_skills_and_is_capped(dice, lives):
    ace = card("t", "Warlord", 85, "Lucky", "Berserker", "Ejector Systems", "Heavy Armour")
    log = fought(ace, kill("slasher"), kill("tanks"), lost("meltdown") | {"answers": dice}, END)
    assert (score(log), record(log)) == ((9, 13), (39, ["Lucky", "Berserker"], 0, True) if lives else (0, [], 0, False))


@pytest.mark.checklist("L173")
def test_a_gate_saves_an_eldar_crew():
    log = fought(card("t", "Phantom", 45, "Gate", "Dodge", "Bonesingers"), lost("fell", 2), END)
    assert (score(log), record(log)) == ((0, 9), (39, ["Dodge", "Bonesingers"], 0, True))


@pytest.mark.checklist("L135", "C33")
def test_the_machine_outlives_its_crew():
    log = fought(card("t", "Warlord", 50, "Marksmanship", "Trample", "Heavy Shielding"), lost("crew-killed"), END)
    assert (score(log), record(log)) == ((0, 12), (19, ["Heavy Shielding"], 0, False))
    assert worth(card("t", "Warlord", 19, "Heavy Shielding")) == 10


@pytest.mark.checklist("L183", "C34")
def test_an_escape_plan_saves_the_kaptin_alone():
    boss = card("t", "Mega-Gargant", 130, "Escape Plan", "Very Shouty", "Looterz", "Fire Hoses", "Heavy Armour")
    log = fought(boss, lost("blown-up", 4), END)
    assert (score(log), record(log)) == ((0, 19), (39, ["Escape Plan", "Very Shouty"], 0, True))
    assert worth(card("t", "Great Gargant", 39, "Escape Plan", "Very Shouty")) == 11


@pytest.mark.parametrize(("die", "after"), [(2, (25, ["Looterz", "Escape Plan"])), (1, (19, ["Looterz"]))])
def test_a_kaptin_killed_while_his_gargant_fights_on_takes_his_skills_with_him(die, after):
    boss = card("t", "Great Gargant", 25, "Looterz", "Escape Plan")
    log = fought(boss, do("krew-hit", "t", answers={"escape": [die]}), END)
    assert (score(log), record(log)) == ((0, 0), (*after, 0, True))


@pytest.mark.parametrize("honour", ["Turbo Weapons (left)", "Turbo Weapons (volcano cannon)", "Turbo Weapons"])
@pytest.mark.parametrize(("mount", "state"), [("left", "blown-off"), ("left", "destroyed"), ("right", "blown-off")])
@pytest.mark.checklist("L157", "C35")
def test_an_honour_is_lost_only_with_its_weapon_blown_off(honour, mount, state):
    reaver = card("t", "Reaver", 25, "Lucky", honour, weapons={"left": "Volcano Cannon", "right": "Gatling Blaster"})
    log = fought(reaver, do("adjust", "t", set={"weapons": {mount: state}}), END)
    assert record(log) == (25, ["Lucky"] if (mount, state) == ("left", "blown-off") else ["Lucky", honour], 0, True)


@pytest.mark.parametrize(("name", "vp"), [("Warhound", 6), ("Warlord", 12), ("Imperator", 26)])
@pytest.mark.checklist("L139", "C36")
def test_bought_honours_raise_a_titans_worth_but_it_gathers_nothing(name, vp):
    bought = card("t", name, bought_honours=["Lucky", "Legend", "Very Fast"])
    log = fought(bought, kill("mega"), END)
    assert (score(log), record(log)[0], worth(bought)) == ((14, 0), 0, vp)


@pytest.mark.parametrize(("die", "vp"), [(4, 0), (3, 12)])
@pytest.mark.checklist("C37")
def test_a_meltdown_that_is_stopped_scores_nothing(die, vp):
    own = card("t", "Warlord", 40, "Heavy Shielding", "Damage Limitation", "Emergency Reactor Shutdown")
    struck = do("damage", "t", location="reactor")
    log = fought(own, struck, struck | {"answers": {"damage": [6], "result": "meltdown", "shutdown": [die]}})
    assert (score(log), log.state.pending) == ((0, vp), None)


@pytest.mark.checklist("C26")
def test_the_only_titan_near_an_objective_gains_its_points():
    log = fought(card("t", "Warlord"), do("capture", name="A", side="red", titans=["t"]), END)
    assert (score(log), record(log)[0]) == ((5, 0), 5)


@pytest.mark.parametrize(
    ("before", "entries", "after", "points"),
    [
        ((0,), (kill("tanks"), HOLD), (7, [], 0), (7, 0)),
        ((7,), (kill("slasher"),), (14, [], 1), (7, 0)),
        ((14, "Ejector Systems"), (kill("great"),), (24, ["Ejector Systems"], 1), (10, 0)),
        (
            (24, "Ejector Systems", "Damage Control"),
            (kill("mega"), kill("tanks"), lost("fell", 5)),
            (19, ["Damage Control"], 0),
            (16, 7),
        ),
        ((19, "Damage Control"), (kill("tanks"),), (21, ["Damage Control"], 1), (2, 0)),
    ],
)
@pytest.mark.checklist("C38")
def test_a_career(before, entries, after, points):
    log = fought(card("t", "Reaver", *before), *entries, END)
    assert (record(log), score(log)) == ((*after, True), points)


@pytest.mark.checklist("C38")
def test_a_kill_corrected_to_a_knights_is_unearned():
    correction = {"type": "correct", "entry": 2, "with": kill("slasher") | {"by": "knights"}}
    log = fought(card("t", "Reaver", 7), kill("slasher"), END, correction)
    assert (record(log), score(log)) == ((7, [], 0, True), (7, 0))


@pytest.mark.parametrize(
    "own",
    [card("t", "Gargant", 12, "Looterz"), card("t", "Nemesis", 12, "Lucky"), card("t", "Eldar Scout", 12, "Gate")],
)
def test_a_card_that_the_catalogue_lacks_is_a_titan_if_it_has_a_crew(own):
    assert (record(fought(own, kill("slasher"), END))[0], worth(own)) == (19, 5)


def test_an_unknown_card_of_several_models_is_a_formation_whatever_its_name():
    guard = {"id": "t", "card": "Titan Defence Company", "values": {"points": 600, "vp": 6, "break_point": 10}}
    assert score(fought(guard, do("casualties", "t", models=10))) == (0, 6)
