import pytest

from rules_core.crews.records import WrittenCrew
from rules_core.forces import Identity
from rules_core.refusal import Refusal
from tests.rules_core.titanicus.forces.lists import RULES, RV, WH, WL, armed, codes, force, lead, maniple, traitors

VIGIL = lead(
    RV, id="vigil", name="Iron Vigil", wargear=["Gravatus Plating"], crew={"experience": 18, "honours": ["Lucky"]}
)
VANGUARD = force(maniple("Venator", VIGIL, WH, WH, legio="Gryphonicus"), name="Iron Vanguard", limit=1250)


def clash(*titans, **more):
    return force(reinforcements=titans, mission="titanic-clash", **more)


def test_a_force_musters_with_its_figures_and_crews():
    vigil = RULES.muster(VANGUARD)[0]

    assert (vigil.name, vigil.points, vigil.worth, vigil.crew.experience) == ("Iron Vigil", 320, 8, 18)
    assert {mount: weapon.name for mount, weapon in vigil.figures.weapons.items()} == RV["weapons"]
    assert (vigil.figures.seniores, vigil.figures.legio, vigil.figures.maniple) == (True, "Gryphonicus", "Venator")


@pytest.mark.parametrize(
    ("kind", "legio", "chassis", "weapon"),
    [
        ("Venator Light Maniple", "Legio Gryphonicus", "Reaver Titan", "gatling-blaster"),
        ("VENATOR  maniple", "legio_gryphonicus", " reaver ", "GatlingBlaster"),
        ("venatorlight", "Gryphonicus (War Griffons)", "Reaver Battle Titan", "Gatling\u00a0Blaster."),
    ],
)
def test_names_match_whatever_their_case_spacing_and_optional_words(kind, legio, chassis, weapon):
    vigil = {**armed(VIGIL, left=weapon), "class": chassis, "wargear": ["gravatus plating"]}
    written = force(maniple(kind, vigil, WH, WH, legio=legio), name="Iron Vanguard", limit=1250, allegiance="Loyalist")

    assert RULES.check(written | {"ruleset": "Titanicus 2018"}) == RULES.check(VANGUARD)


def test_null_is_the_same_as_leaving_a_field_out():
    blanks = dict.fromkeys(("name", "legio", "seniores", "wargear", "upgrades", "crew"))

    assert RULES.check(clash(WH | blanks) | {"maniples": None, "limit": None}) == RULES.check(clash(WH))


def test_titanic_clash_needs_no_maniple_but_needs_a_titan():
    assert RULES.check(clash(RV)).legal
    assert RULES.check(force(reinforcements=[RV]), mission="titanic-clash").legal
    assert codes(RULES.check(clash()).faults) == [("no_units", None)]


def test_the_limit_may_be_met_but_not_passed():
    assert RULES.check(clash(RV, limit=300)).legal
    assert codes(RULES.check(clash(RV, limit=299)).faults) == [("over_limit", None)]


def test_a_built_in_weapon_may_be_listed():
    assert RULES.check(clash(armed(WL, ardex="Ardex Defensor Cannon"))) == RULES.check(clash(WL))


@pytest.mark.parametrize(
    ("titan", "code", "cure"),
    [
        (armed(RV, left="Gatlin Blaster"), "unknown_weapon", "Did you mean Gatling Blaster?"),
        ({**RV, "class": "Reever"}, "unknown_class", "Did you mean Reaver?"),
        ({**RV, "legio": "Gryphonicas"}, "unknown_legio", "Did you mean Gryphonicus?"),
        ({**RV, "wargear": ["Oath Baner"]}, "unknown_wargear", "Did you mean Oath Banner?"),
        ({**RV, "crew": {"honours": ["Luckey"]}}, "unknown_honour", "Did you mean Lucky?"),
        (armed(RV, left="Vulcan Megabolter"), "wrong_mount", "or Volkite Annihilator."),
        (armed(RV, left="Chasmata Laser Blaster"), "wrong_legio", "for Ashen Vow, or take another weapon."),
        (armed(WH, carapace="Inferno Gun"), "no_such_mount", "Use left or right, or remove it."),
        (armed(WH, **{"Left arm": "Inferno Gun"}), "mount_taken", "Remove one."),
        (armed(WH, left=""), "empty_mount", "Choose one."),
        (lead(WH), "seniores_outside_maniple", "Remove the rank."),
        ({**WH, "trait": "Swift"}, "needs_seniores", "give it the rank."),
        ({**WH, "wargear": ["Null Emitter"]}, "needs_seniores", "Remove it."),
        ({**WH, "wargear": ["Immateria Ward"]}, "wrong_allegiance", "Remove it."),
        ({**WH, "legio": "Gryphonicus", "wargear": ["Gravatus Plating"]}, "wrong_class", "Remove it."),
        ({**RV, "legio": "Solaria", "wargear": ["Cameleoline Shrouding"]}, "wrong_class", "Remove it."),
        ({**WH, "legio": "Vulpa", "wargear": ["Shikarian Conduits"]}, "wrong_class", "Remove it."),
        ({**RV, "wargear": ["Vortex Payload"]}, "needs_weapon", "Remove it."),
        ({**RV, "upgrades": {"right": ["Hunter Shells"]}}, "needs_weapon", "left weapon, or remove it."),
        ({**RV, "upgrades": {"left": ["Oath Banner"]}}, "misplaced_wargear", "Move it there."),
        ({**RV, "wargear": ["Hardened Casing"]}, "misplaced_wargear", "Move it there."),
        ({**RV, "wargear": ["Oath Banner", "oath banner"]}, "repeated_wargear", "Keep one."),
    ],
)
def test_a_fault_names_the_unit_and_a_cure(titan, code, cure):
    (fault,) = RULES.check(clash({**titan, "name": "Ashen Vow"})).faults

    assert (fault.code, fault.unit) == (code, "u1")
    assert "Ashen Vow" in fault.message
    assert fault.message.endswith(cure)


def test_an_upgrade_listed_as_wargear_goes_on_the_only_weapon_that_takes_it():
    listed, placed = {**RV, "wargear": ["Hunter Shells"]}, {**RV, "upgrades": {"left": ["Hunter Shells"]}}

    assert RULES.check(clash(listed)) == RULES.check(clash(placed))
    assert RULES.check(clash(listed)).points == 330


def test_rare_wargear_is_counted_over_the_force():
    aquila = {**WH, "wargear": ["Aquila Benedictus"]}
    twin = {**WH, "legio": "Vulcanum", "wargear": ["Twinned Machine Spirits"]}

    assert [RULES.check(clash(*[aquila] * number)).legal for number in (1, 2)] == [True, False]
    assert [RULES.check(clash(*[twin] * number)).legal for number in (1, 2, 3)] == [False, True, False]


def test_a_legio_on_its_unusual_side_only_warns():
    report = RULES.check(traitors(maniple("Lupercal", lead(WH), WH, WH, legio="Solaria")))

    assert (report.legal, codes(report.warnings)) == (True, [("unusual_allegiance", None)])


def test_a_maniple_has_one_legio():
    mixed = force(maniple("Lupercal", lead(WH), WH, {**WH, "legio": "Astorum"}, legio="Solaria"))

    assert codes(RULES.check(mixed).faults) == [("mixed_legio", "u3")]


def test_ids_may_not_repeat():
    assert codes(RULES.check(clash({**WH, "id": "a"}, {**RV, "id": "a"})).faults) == [("repeated_id", "a")]


def test_an_illegal_force_musters_but_an_unknown_card_does_not():
    assert [card.id for card in RULES.muster(force(reinforcements=[armed(WH, left=None)]))] == ["u1"]
    with pytest.raises(Refusal, match="Death Ray"):
        RULES.muster(clash(armed(WH, left="Death Ray")))


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (clash({"weapons": {}}), "class"),
        (clash({**WH, "wargaer": []}), "wargaer"),
        (clash(WH, limit=-1), "limit"),
        (clash(WH, ruleset="titan-legions"), "titan-legions"),
        ([], "an object"),
    ],
)
def test_a_force_of_the_wrong_shape_is_refused_with_the_cause(document, cause):
    with pytest.raises(Refusal, match=cause):
        RULES.check(document)


def test_relabelling_changes_only_what_is_given():
    relabelled = RULES.relabel(VANGUARD, {"vigil": Identity(id="t9", crew=WrittenCrew(40))})
    vigil = RULES.muster(relabelled)[0]

    assert (vigil.id, vigil.name, vigil.points, vigil.crew.experience) == ("t9", "Iron Vigil", 320, 40)


def test_the_mount_says_whether_one_launcher_or_a_pair_is_meant():
    loose = clash(armed(RV, carapace="Apocalypse Missile Launchers"), armed(WL, carapace="apocalypse missile launcher"))

    assert RULES.check(loose) == RULES.check(clash(RV, WL))


def test_a_dire_wolfs_gun_may_be_called_its_main_weapon():
    assert RULES.check(clash({"class": "Dire Wolf", "weapons": {"main": "Volcano Cannon"}})).legal
