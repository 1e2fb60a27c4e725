import pytest

from rules_core.refusal import Unreadable
from rules_core.titanicus.catalogue.loader import Catalogue, shipped_document
from rules_core.titanicus.force_rules import TitanicusForces
from tests.rules_core.titanicus.files.rosters.lines import imported, line


def titan(*children, kind="Warhound Titan", **fields):
    result = imported(line(kind, *children, **fields))
    return result.force["reinforcements"][0], [notice.code for notice in result.notices]


def faults(result):
    return {fault.code for fault in TitanicusForces().check(result.force).faults}


BOLTER, PLASMA = line("Vulcan Megabolter [WH]"), line("Plasma Blast Gun [WH]")


def test_another_games_roster_is_declined_whatever_its_units():
    assert imported(line("Warhound Titan", BOLTER), system_id="28ec") is None


def test_the_first_arm_weapon_goes_left_wherever_the_carapace_weapon_is_listed():
    unit, _ = titan(line("Vulcan Megabolter [RVR]"), line("Melta Cannon"), line("Laser Blaster"), kind="Reaver Titan")

    assert unit["weapons"] == {"carapace": "Vulcan Megabolter", "left": "Melta Cannon", "right": "Laser Blaster"}


def test_an_id_outranks_a_name():
    unit, _ = titan(line("Renamed", entry_id="edcd-f43d-10ba-7f60"), kind="Hound", entry_id="3ad7-cd10-8d6e-8c2e")

    assert (unit["class"], unit["weapons"]) == ("Warhound", {"left": "Vulcan Megabolter"})


def test_a_legios_tag_tells_weapons_of_one_name_apart():
    unit, _ = titan(line("=Audax= Ursus Claw"), line("Ursus Claw"))

    assert unit["weapons"] == {"left": "Audax Ursus Claw", "right": "Ursus Claw"}


def test_numbers_are_totals_shared_among_a_parents_copies():
    result = imported(line("Warhound Titan", line("Inferno Gun", number=4), number=2))

    assert [unit["weapons"] for unit in result.force["reinforcements"]] == [
        {"left": "Inferno Gun", "right": "Inferno Gun"}
    ] * 2


def test_a_weapon_too_many_is_kept_and_faulted():
    result = imported(line("Warhound Titan", BOLTER, BOLTER, PLASMA))

    assert "no_such_mount" in faults(result)
    assert TitanicusForces().check(result.force).points == 230


@pytest.mark.parametrize(("number", "mounts"), [(1, ["left"]), (2, ["left", "right"])])
def test_an_upgrade_under_a_pair_of_weapons_goes_on_as_many_as_were_bought(number, mounts):
    unit, _ = titan(line("Inferno Gun", line("Hardened Casing", number=number), number=2))

    assert unit["upgrades"] == {mount: ["Hardened Casing"] for mount in mounts}


@pytest.mark.parametrize("payload", [[line("Corrosive Payload")] * 6, [line("Corrosive Payload", number=6)]])
def test_wargear_priced_by_dice_finds_the_weapon_with_that_many(payload):
    unit, notices = titan(PLASMA, BOLTER, *payload)

    assert (unit["upgrades"], notices) == ({"right": ["Corrosive Payload"]}, [])


def test_an_upgrade_that_could_be_on_either_weapon_is_reported():
    unit, notices = titan(PLASMA, BOLTER, line("Hardened Casing"))

    assert (unit["upgrades"], notices) == ({"left": ["Hardened Casing"]}, ["weapon_guessed"])


def test_rank_trait_and_own_legio_are_read_and_markers_passed_over():
    legio = line("Titan Legion", line("Legio Vulpa (Death Stalkers)"))
    unit, notices = titan(line("Princeps Seniores"), line("3 Swift Killer"), legio, line("Weapon Destroyed"))

    assert (unit["seniores"], unit["trait"], unit["legio"], notices) == (True, "Swift Killer", "Vulpa", [])


def test_legio_venator_is_not_taken_for_the_maniple():
    [maniple] = imported(line("Axiom Battleline Maniple", line("Legio Venator"))).force["maniples"]

    assert (maniple["type"], maniple["legio"]) == ("Axiom", "Venator")


def test_outflanks_copy_of_a_titan_is_no_unit():
    force = imported(line("Outflank", line("Warhound Titan")), line("Sabotage", costs={"stratagem points": 2})).force

    assert (force["stratagems"], force["reinforcements"]) == (["Outflank", "Sabotage"], [])


def test_old_data_with_squadrons_trackers_and_replacements_is_read():
    squadron = line("Warhound Squadron", line("Warhound Titan", line("Shields ⦿⦿⦿")))
    result = imported(line("Axiom Maniple", squadron, line("=Gryphonicus= Warhound replacement Reaver")))

    assert [unit["class"] for unit in result.force["maniples"][0]["units"]] == ["Warhound", "Reaver"]
    assert ["Warhound Squadron" in notice.message for notice in result.notices] == [True]


def test_a_name_in_place_of_a_class_is_guessed_from_the_weapons_and_reported():
    unit, notices = titan(PLASMA, BOLTER, kind="Old Faithful")

    assert (unit["class"], unit["name"], notices) == ("Warhound", "Old Faithful", ["class_guessed"])


@pytest.mark.parametrize(
    "place",
    [
        lambda odd: odd,
        lambda odd: line("Loyalist", odd),
        lambda odd: line("Axiom Maniple", odd),
        lambda odd: line("Axiom Maniple", line("Titan Legion", line("Legio Mortis"), odd)),
        lambda odd: line("Warhound Titan", odd),
        lambda odd: line("Warhound Titan", line("Inferno Gun", odd)),
        lambda odd: line("Warhound Titan", line("Princeps Seniores", odd)),
        lambda odd: line("Something Else", odd),
    ],
)
@pytest.mark.parametrize("points", [0, 15])
def test_an_unknown_line_is_reported_wherever_it_is(place, points):
    notices = imported(place(line("Tea Urn", points=points))).notices

    assert any("Tea Urn" in notice.message for notice in notices)


def test_an_unknown_line_that_costs_points_keeps_the_force_from_passing_as_legal():
    assert "unknown_class" in faults(imported(line("Tea Wagon", points=90)))
    assert "unknown_wargear" in faults(imported(line("Warhound Titan", line("Tea Urn", points=5))))


def test_a_class_added_to_the_catalogue_is_imported():
    document = shipped_document()
    document["chassis"].append({**document["chassis"][0], "name": "Lurcher", "aliases": [], "roster_ids": ["1"]})

    result = imported(line("Lurcher Titan", BOLTER), catalogue=Catalogue(document))

    assert (result.force["reinforcements"][0]["class"], result.notices) == ("Lurcher", ())


@pytest.mark.parametrize(
    "absurd",
    [
        line("Warhound Titan", number=10**9),
        line("Axiom Maniple", number=10**9),
        line("Warhound Titan", line("Inferno Gun", number=10**9)),
    ],
)
def test_an_absurd_number_is_refused(absurd):
    with pytest.raises(Unreadable, match="more than 200"):
        imported(absurd)
