"""Banners, Titans of Legend, custom Legios and custom items."""

from dataclasses import replace

import pytest

from legions.rosters.reader import read_force
from rules_core.refusal import Unreadable
from rules_core.titanicus.catalogue.loader import Catalogue, shipped_document
from rules_core.titanicus.force_rules import TitanicusForces
from rules_core.titanicus.ruleset import TITANICUS
from tests.legions.rosters.samples import ROS
from tests.rules_core.titanicus.files.rosters.lines import imported, line

check = TITANICUS.forces.check


def test_a_banners_leader_comes_first_and_numbers_are_shared_among_its_knights():
    followers = line("Questoris Knight Scion Martial", line("Thermal Cannon", number=4), line("Meltagun"), number=2)
    leader = line("Questoris Knight Lord Scion", line("Thermal Cannon"), line("Questoris Melee Weapon"))

    [banner] = imported(line("Questoris Knight Banner", followers, leader)).force["banners"]

    assert banner["knights"] == [
        {"pattern": "Errant"},
        {"pattern": "Double Thermal", "upgrades": ["Meltagun"]},
        {"pattern": "Double Thermal"},
    ]


def test_a_pair_of_weapons_that_the_data_lists_once_is_a_pair():
    pair = line("Two Armiger Autocannons", line("Armiger Autocannon"))

    result = imported(line("Armiger Knights Banner", line("Armiger Knight Scion Martial", pair, line("Meltagun"))))

    assert result.force["banners"][0]["knights"][0]["upgrades"] == ["Armiger Meltagun"]
    assert "bad_arms" not in {fault.code for fault in check(result.force).faults}


def test_a_lance_is_read_from_battlescribes_text():
    text = """++ Household (Household) ++
Knight House: House Vyronii
++ Lance (Household) [170 Points] ++
Lance Cerastus Lancer Banner, Warrior Born [170 Points]
. Cerastus Knight Lord Scion: Cerastus Knight Lancer, High Scion
. Cerastus Knight Scion Martial: Cerastus Knight Lancer
"""
    result = read_force(text.encode())

    assert (check(result.force).points, result.notices) == (170, ())
    assert result.force["lances"][0]["banners"][0]["high_scion"]


def test_an_absurd_number_of_knights_is_refused():
    with pytest.raises(Unreadable, match="more than 50"):
        imported(line("Questoris Knight Banner", line("Questoris Knight Scion Martial", number=10**9)))


def test_a_titan_of_legend_has_its_own_price():
    arms = line("Gatling Blaster"), line("Laser Blaster"), line("Apocalypse Missile Launcher")

    result = imported(line("Iracundos", *arms, line("Legio Ignatum (Fire Wasps)")))

    assert (check(result.force).points, result.notices) == (310, ())


def test_the_warbreaker_is_recognised_and_faulted():
    result = imported(line("Warbreaker Titan", line("Magma Lance"), points=1500))

    assert any(fault.unit and "Warbreaker" in fault.message for fault in check(result.force).faults)
    assert "Magma Lance" in result.notices[0].message


def test_maniples_with_the_same_picks_share_a_custom_legio():
    def maniple(trait):
        return line("Axiom Maniple", line("Titan Legion", line(trait), line("Crusade Legio (Custom)")))

    force = imported(maniple("Elite Magos"), maniple("Elite Magos"), maniple("Noble Lineage")).force

    assert [each["legio"] for each in force["maniples"]] == ["Crusade Legio", "Crusade Legio", "Crusade Legio 2"]
    assert [legio["picks"] for legio in force["custom_legios"]] == [["Elite Magos"], ["Noble Lineage"]]


def test_unknown_lines_can_be_kept_at_the_files_prices():
    hounds = line("Warhound Titan", line("Tea Urn", points=10, number=2), number=2)
    banner = line("Questoris Knight Banner", line("Pennant", points=3))

    result = imported(hounds, banner, line("Tea Wagon", line("Kettle", points=5), points=90), keep_unknown=True)

    assert result.force["custom"] == [{"name": "Tea Wagon", "points": 95}]
    assert [unit["custom"] for unit in result.force["reinforcements"]] == [[{"name": "Tea Urn", "points": 5}]] * 2
    assert result.force["banners"][0]["custom"] == [{"name": "Pennant", "points": 3}]
    assert not any(fault.code.startswith("unknown") for fault in check(result.force).faults)


def test_a_roster_is_priced_by_the_catalogue_that_the_caller_gives():
    document = shipped_document()
    next(chassis for chassis in document["chassis"] if chassis["name"] == "Reaver")["points"] += 5
    club = replace(TITANICUS, forces=TitanicusForces(Catalogue(document)))

    [notice] = read_force(ROS.encode(), games=[club]).notices

    assert "725 here" in notice.message


def test_engines_of_war_takes_its_class_from_the_maniple_that_swaps():
    legio = line("Titan Legion", line("Crusade Legio (Custom)"), line("Engines of War"))
    swapping = line("Axiom Maniple", legio, line("Replace Reaver with Warlord"))

    force = imported(line("Axiom Maniple", legio), swapping, line("Axiom Maniple", legio)).force

    assert [legio["picks"] for legio in force["custom_legios"]] == [["Engines of War (Warlord)"]]


@pytest.mark.parametrize(("name", "ticks"), [("Seismic Auspex", 4), ("Focused Capacitors", 4)])
def test_wargear_bought_five_points_at_a_time_finds_its_weapon(name, ticks):
    arms = line("Vulcan Megabolter"), line("Plasma Blast Gun")

    result = imported(line("Warhound Titan", *arms, line(name, number=ticks)))

    assert result.force["reinforcements"][0]["upgrades"] == {"right": [name]}
    assert result.notices == ()
