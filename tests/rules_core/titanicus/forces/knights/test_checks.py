"""Banners and Households are priced and judged as the force-building rules say."""

import pytest

from tests.rules_core.titanicus.forces.knights.lists import banner, errants, household, lance, supported
from tests.rules_core.titanicus.forces.lists import RULES, RV, WH, WL, codes, force, lead, maniple

ARMIGERS = banner("a", "Armiger", *["Warglaive"] * 3)
PORPHYRION = banner("p", "Acastus", "Porphyrion")
ERRAX = banner("e", "Errax", "Lascutter", "Meltagun")
DOMINUS = maniple("Dominus", lead(WL), RV, RV)
IGNUS = maniple("Ignus", lead(WH), WH, WH, WH, WH)


def lancers(unit_id, **more):
    return banner(unit_id, "Cerastus", "Lancer", "Lancer", **more)


def paladins(unit_id):
    return banner(unit_id, "Questoris", *["Battlecannon+Melee"] * 3)


COURT = banner("c", "Questoris", "Thermal+Melee", "Errant", "Avenger+Avenger+Battle Standard", seneschal=True)
WORKED = {
    "FB8": (force(IGNUS | {"banners": [banner("k", "Cerastus", "Acheron", "Acheron")]}), 1280, []),
    "FB24": (force(DOMINUS | {"banners": [errants("k")]}, banners=[ARMIGERS]), 1350, []),
    "FB25": (supported(banner("k", "Magaera", *["Lightning Cannon+Hekaton"] * 2)), 880, []),
    "FB33": (household(lance("k", COURT, paladins("b"), paladins("d"))), 540, []),
    "FB34": (
        household(lance("k", lancers("c", seneschal=True), lancers("b"), lancers("d")), lance("q", errants("q1"))),
        1005,
        [("no_high_scion", None)],
    ),
}


@pytest.mark.parametrize(("sheet", "points", "faults"), WORKED.values(), ids=WORKED)
def test_a_worked_case_has_its_total_and_verdict(sheet, points, faults):
    report = RULES.check(sheet)

    assert (report.points, codes(report.faults)) == (points, faults)


@pytest.mark.parametrize(
    ("sheet", "points"),
    [
        (PORPHYRION, 185),
        (banner("k", "Acastus Knight Banner", "Acastus Knight Porphyrion+Twin Lascannon", "Asterius"), 375),
        (banner("k", "Asterius", "", ""), 400),
        (banner("k", "Styrix", "Chieorovile+Hekaton+Graviton Gun", "Double Hekaton"), 155),
        (banner("k", "Armiger", "Helverin+Meltagun", "Armiger Autocannon", "Warglaive"), 95),
        (banner("k", "Questoris", "Errant+Meltagun", "Gallant", "Gallant"), 170),
        (ERRAX, 55),
        (banner("k", "Scintillax", "Exo-Planar Cannon", "Storm Laser"), 80),
        (banner("k", "Tenebrax", "", ""), 80),
        (errants("k", custom=[{"name": "Relic", "points": 7}]), 172),
    ],
)
def test_a_banner_pays_for_its_knights_and_what_each_carries(sheet, points):
    report = RULES.check(supported(sheet, errants("other"), allegiance="traitor"))

    assert (report.units[3].points, report.faults) == (points, ())


@pytest.mark.parametrize(
    ("sheet", "code", "unit"),
    [
        (supported(banner("k", "Questoris", "Errant", "Errant")), "banner_size", "k"),
        (supported(banner("k", "Questoris", "Errant", "Errant", "Thermal")), "bad_arms", "k"),
        (supported(banner("k", "Cerastus", "Lancer", "")), "empty_mount", "k"),
        (supported(banner("k", "Cerastus", "Lancer", "Lanser")), "unknown_weapon", "k"),
        (supported(banner("k", "Cerastus", "Lancer", "Lancer+Stormspear")), "wrong_weapon", "k"),
        (supported(banner("k", "Dragoon")), "unknown_banner", "k"),
        (supported(banner("k", "Cerastus", "Lancer", "Lancer+Battle Standard")), "needs_seneschal", "k"),
        (supported(errants("k", high_scion=True)), "rank_outside_lance", "k"),
        (supported(errants("u1")), "repeated_id", "u1"),
        (supported(PORPHYRION, banner("k", "Asterius", "")), "too_many_acastus", None),
        (supported(ARMIGERS), "too_many_retainers", None),
        (supported(ERRAX), "wrong_allegiance", "e"),
        (supported(*(ERRAX | {"id": name} for name in "xyz"), allegiance="traitor"), "too_many_stalker", None),
        (force(DOMINUS), "missing_banner", None),
        (force(DOMINUS | {"banners": [errants("k"), ARMIGERS]}), "no_slot", "a"),
        (force(IGNUS | {"banners": [lancers("k")]}), "wrong_pattern", "k"),
        (household(), "no_lance", None),
        (household(lance("k"), allegiance=None), "no_household_allegiance", None),
        (household(lance("k")) | {"allegiance": "traitor"}, "wrong_allegiance", None),
        (household({"banners": [COURT]}), "lance_size", None),
        (household(lance("k", errants("h", high_scion=True))), "no_seneschal", None),
        (household(lance("k"), lance("q")), "too_many_seneschals", None),
        (household(lance("k", second=errants("h", high_scion=True))), "too_many_high_scions", None),
        (household(lance("k", second=PORPHYRION)), "not_in_lance", "p"),
        (household(lance("k", second=banner("m", "Cerastus", "Lancer", "Acheron"))), "mixed_arms", "m"),
        (household(lance("k"), reinforcements=[WH, WH]), "too_many_titans", None),
    ],
)
def test_one_broken_rule_gives_one_fault_on_its_unit(sheet, code, unit):
    assert codes(RULES.check(sheet).faults) == [(code, unit)]


def test_a_household_needs_no_maniple_and_may_bring_a_titan_and_an_acastus_banner_for_each_lance():
    report = RULES.check(household(lance("k", PORPHYRION | {"seneschal": True}), reinforcements=[WH]))

    assert (report.faults, report.warnings) == ((), ())


def test_a_mustered_banner_has_its_terminal_and_no_crew():
    card = RULES.muster(household(lance("k", COURT)))[0]
    figures = card.figures

    assert (card.crew, card.points, figures.structure, figures.rank) == (None, 210, 3, "Seneschal")
    assert figures.carried == {"thermal-cannon": 2, "questoris-melee-weapon": 2, "avenger-gatling-cannon": 2}
    assert [figures.ion_save(*shot) for shot in ((4, 8), (3, 3), (1, 7), (3, 12))] == [5, 4, 6, None]


@pytest.mark.parametrize(("quality", "budget"), [(None, 4), ("Elusive", 2)])
def test_a_seneschal_adds_two_stratagem_points(quality, budget):
    court = errants("k1", seneschal=True, quality=quality)
    report = RULES.check(household(lance("k", court), stratagems=["Veteran Princeps"] * 5))

    (warning,) = (each for each in report.warnings if each.code == "stratagem_points")
    assert f"starts with {budget} to spend" in warning.message
