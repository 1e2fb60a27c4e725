import pytest

from rules_core.forces import Machine
from rules_core.refusal import Refusal
from tests.rules_core.titanicus.forces.building import Builder
from tests.rules_core.titanicus.forces.lists import RULES, RV, WH, WL, armed, codes, force, lead, maniple

LEGION = [
    Machine("vigil", "Iron Vigil", "Reaver"),
    Machine("vow", "Ashen Vow", "Reaver"),
    Machine("rex", "Rex", "Warlord"),
]


def venator(reaver=RV, legio=None, legion=()):
    return Builder(force(maniple("Venator", lead(reaver), WH, WH, legio=legio)), legion)


@pytest.mark.parametrize("kind", list(RULES.catalogue.maniples), ids=lambda kind: kind.name)
def test_choosing_a_maniple_lays_out_its_slots_leaving_only_weapons_to_pick(kind):
    builder = Builder()
    builder.choose("force", maniple=kind.name)

    assert tuple(unit.kind for unit in builder.report.units if unit.crewed) == kind.mandatory
    assert {fault.code for fault in builder.report.faults} == {"empty_mount"}
    assert "no_seniores" not in {warning.code for warning in builder.report.warnings}


def test_a_five_titan_axiom_with_weapons_of_ones_own_choosing_takes_23_taps():
    builder = Builder()
    builder.choose("force", maniple="Axiom")
    builder.choose("Axiom", legio="Gryphonicus")
    for title, titan in (("Warlord 1", WL), ("Reaver 1", RV), ("Warhound 1", WH)):
        builder.choose(title, **titan["weapons"])
    builder.press("Reaver 1", "Copy")
    builder.press("Warhound 1", "Copy")

    report = builder.report
    assert (report.legal, report.warnings, report.points, len(report.units)) == (True, (), 1540, 5)
    assert builder.taps <= 23


def test_only_fitting_weapons_are_offered_with_price_and_profile():
    builder = venator()
    gatling = next(option for option in builder.field("u1", "left").options if option.value)

    assert (gatling.label, gatling.short, gatling.points) == ("Gatling Blaster", "Gatling", 15)
    assert gatling.lines == ("6 dice · S5", '8"/24" · Acc +1/+0', "Ordnance")
    assert not {"Chasmata Laser Blaster", "Vulcan Megabolter", "Mori Quake Cannon"} & set(builder.offers("u1", "left"))
    assert "Chasmata Laser Blaster" in venator(legio="Tempestus").offers("u1", "left")


def test_only_fitting_wargear_is_offered():
    builder = venator(legio="Gryphonicus")
    builder.choose("u1", wargear=["Gravatus Plating", "Aquila Benedictus"])

    assert builder.report.points == 775
    barred = {"Gravatus Plating", "Aquila Benedictus", "Null Emitter", "Immateria Ward", "Hardened Casing"}
    assert not barred & set(builder.offers("u2", "wargear"))
    assert builder.offers("u1", "left-upgrades") == ["Hardened Casing", "Hunter Shells"]


def test_a_new_weapon_leaves_the_other_arm_and_drops_upgrades_that_no_longer_fit():
    builder = venator({**RV, "upgrades": {"left": ["Hunter Shells", "Hardened Casing"]}})
    builder.choose("u1", left="Melta Cannon")

    assert [builder.field("u1", name).value for name in ("left", "right")] == ["Melta Cannon", "Laser Blaster"]
    assert builder.field("u1", "left-upgrades").value == ("Hardened Casing",)
    assert builder.summary == "u1, left arm: Melta Cannon, without Hunter Shells"


def test_an_upgrade_listed_as_wargear_is_edited_with_its_weapon():
    builder = venator({**RV, "wargear": ["Hunter Shells"]})
    builder.choose("u1", **{"left-upgrades": []})

    assert builder.report.points == 740


def test_a_copy_arms_an_empty_slot_then_fills_the_maniple_then_reinforces():
    builder = Builder()
    builder.choose("force", maniple="Venator")
    builder.choose("Venator", legio="Solaria")
    builder.choose("Warhound 1", **WH["weapons"], wargear=["Fortis Motivators"], seniores=True)
    for label in ("Copy to Warhound 2", "Copy", "Copy", "Copy as a reinforcement"):
        builder.press("Warhound 1", label)

    assert [unit.points for unit in builder.report.units] == [250, *[240] * 5]
    assert builder.report.units[-1].group == "Reinforcements"
    assert {fault.code for fault in builder.report.faults} == {"empty_mount"}


def test_slots_are_filled_from_the_legion_first():
    builder = Builder(legion=LEGION)
    builder.choose("force", maniple="Corsair")

    assert [unit.name for unit in builder.report.units] == ["Iron Vigil", "Ashen Vow", "Reaver 1"]
    assert [unit.id for unit in builder.report.units][:2] == ["vigil", "vow"]
    assert builder.offers("Reaver 1", "titan")[1:] == ["new-Reaver"]


def test_a_titan_of_the_legion_takes_a_slot_with_its_weapons_but_not_its_crew():
    builder = venator({**RV, "crew": {"experience": 18}}, legion=LEGION)
    assert builder.offers("u1", "titan") == ["u1", "vigil", "vow", "new-Reaver"]
    builder.choose("u1", titan="vow")

    card = RULES.muster(builder.force)[0]
    assert (card.id, card.name, card.points, card.crew.experience) == ("vow", "Ashen Vow", 300, 0)


def test_a_slot_takes_another_class_only_by_a_legio_swap():
    builder = Builder(force(maniple("Axiom", lead(WL), RV, WH)))
    assert builder.offers("u1", "titan") == ["u1", "new-Warlord"]
    builder.choose("Axiom", legio="Gryphonicus")
    builder.choose("u1", titan="new-Reaver")

    assert [unit.kind for unit in builder.report.units] == ["Reaver", "Reaver", "Warhound"]
    assert {fault.code for fault in builder.report.faults} == {"empty_mount"}


@pytest.mark.parametrize(("legio", "leaders"), [(None, [False, True, False]), ("Vulcanum", [True, True, False])])
def test_promoting_a_princeps_never_makes_one_too_many(legio, leaders):
    builder = venator(legio=legio)
    builder.choose("u2", seniores=True)

    assert [card.figures.seniores for card in RULES.muster(builder.force)] == leaders


def test_changing_the_maniple_keeps_armed_titans_and_replaces_unarmed_ones():
    builder = Builder()
    builder.choose("force", maniple="Venator")
    builder.choose("Warhound 2", left="Inferno Gun")
    builder.choose("Venator", type="Corsair")

    assert [unit.name for unit in builder.report.units] == ["Reaver 1", "Warhound 2", "Reaver 2", "Reaver 3"]


def test_a_surplus_titan_moves_to_the_reinforcements_with_its_legio():
    plated = {**RV, "wargear": ["Gravatus Plating"]}
    builder = Builder(force(maniple("Corsair", lead(RV), *[plated] * 5, legio="Gryphonicus")))
    assert codes(builder.panel("u6").faults) == [("no_slot", "u6")]
    builder.choose("u6", place="reinforcements")

    assert builder.report.legal


def test_what_a_file_got_wrong_is_shown_and_can_be_mended():
    builder = venator({**armed(RV, left="Death Ray", tail="Melta Cannon"), "wargear": ["Fluffy Dice"]})
    assert builder.field("u1", "left").value in builder.offers("u1", "left")
    builder.choose("u1", left="Gatling Blaster", wargear=[])
    builder.press("u1", "Remove what has no mount")

    assert builder.report == venator().report


def test_removing_a_maniple_twice_does_not_reach_the_next():
    builder = Builder(force(maniple("Venator", RV), maniple("Lupercal", WH)))
    remove = builder.buttons("Venator")["Remove maniple"]
    builder.send(remove)

    with pytest.raises(Refusal, match="may have been removed"):
        builder.send(remove)
    assert [unit.id for unit in builder.report.units] == ["u2"]


@pytest.mark.parametrize(("typed", "limit"), [(1750, 1750), (" 1,750 ", 1750), ("1 750", 1750), ("", None), (0, None)])
def test_a_limit_is_read_as_people_type_it(typed, limit):
    builder = Builder(force(limit=500))
    builder.choose("force", limit=typed)

    assert builder.report.limit == limit


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({}, "lacks the field"),
        ({"at": "force"}, "one of “set” and “do”"),
        ({"at": "unit-u9", "do": "remove"}, "no part “unit-u9”"),
        ({"at": "unit-u1", "do": "paint"}, "Use copy or remove"),
        ({"at": "maniple-1", "do": "add-warlord"}, "no button “add-warlord”"),
        ({"at": "unit-u2", "set": "carapace", "value": "Inferno Gun"}, "no field “carapace”"),
        ({"at": "unit-u1", "set": "left"}, "Give a “value”"),
        ({"at": "unit-u1", "set": "left", "value": "Inferno Gun"}, "u1: “Left arm” does not offer “Inferno Gun”"),
        ({"at": "unit-u1", "set": "left", "value": ["Melta Cannon"]}, "takes text"),
        ({"at": "unit-u1", "set": "wargear", "value": ["Gravatus Plating"]}, "does not offer"),
        ({"at": "unit-u1", "set": "seniores", "value": "perhaps"}, "true or false"),
        ({"at": "unit-u1", "set": "name", "value": " "}, "is needed"),
        ({"at": "unit-u1", "set": "name", "value": "x" * 201}, "Shorten it"),
        ({"at": "force", "set": "limit", "value": -5}, "whole number"),
        ({"at": "force", "set": "limit", "value": 12.5}, "whole number"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause(edit, words):
    with pytest.raises(Refusal, match=words):
        venator().send(edit)


def test_each_doubt_about_a_figure_is_given_once_for_the_whole_force():
    builder = Builder(force(maniple("Corsair", lead(RV), RV, RV)))

    about_lasers = [line.partition(":")[0] for line in builder.panel("force").caveats if "Laser Blaster" in line]
    assert about_lasers == ["House value for detonation", "Unconfirmed repair"]
    assert builder.field("u1", "right").hint == ""
