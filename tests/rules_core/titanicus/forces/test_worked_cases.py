"""Forces with known totals and verdicts. Each fault is its code and the unit that it falls on."""

import pytest

from tests.rules_core.titanicus.forces.lists import (
    DW,
    PSI,
    RULES,
    RV,
    WB,
    WH,
    WL,
    armed,
    codes,
    force,
    lead,
    maniple,
    traitors,
)

MISSING = ("missing_titan", None)
MELTAS = armed(RV, left="Melta Cannon", right="Melta Cannon")
PLATED = lead(RV, wargear=["Gravatus Plating"])
OUTLETS = {"left": ["Directed Pressure Outlet"], "right": ["Directed Pressure Outlet"]}
PAYLOADS = {"left": ["Focused Capacitors"], "right": ["Corrosive Payload"]}
SHROUDED = {**DW, "legio": "Solaria", "wargear": ["Cameleoline Shrouding"]}
VENATOR = maniple("Venator", lead(RV), WH, WH)
LUPERCAL = maniple("Lupercal", lead(WH), WH, WH)

MUTANT = ["Frozen Soul", "Daemonic Ichor", "Organic Protrusions", "Gelid Aura"]
MAGNO = {"class": "Bellator Magno", "weapons": {"carapace": "Apocalypse Missile Launchers"}}
OWN = [{"name": "Ferrata", "picks": ["Engines of War (Reaver)", "Armour Spikes"]}]

CASES = {
    "FB7 one Warbringer": (force(maniple("Ruptura", lead(WB), RV, RV)), 995, [MISSING]),
    "FB14 Gryphonicus Precept": (force(maniple("Precept", lead(RV), WB, RV, legio="Gryphonicus")), 995, []),
    "FB15 Astorum Precept": (
        force(maniple("Precept", lead(RV), WB, RV, legio="Astorum")),
        995,
        [MISSING, MISSING, ("no_slot", "u3")],
    ),
    "FB21 a Dire Wolf is never mandatory": (force(maniple("Venator", lead(RV), WH, DW)), 765, [MISSING]),
    "FB22 a Psi-Titan in a maniple": (force(maniple("Axiom", PSI, lead(RV), WH)), 1265, [MISSING, ("no_slot", "u1")]),
    "FB23 two Auxiliaries": (force(VENATOR, reinforcements=[WB, DW]), 1380, [("too_many_auxiliaries", None)]),
    "FB32 three more mutations": (
        traitors(maniple("Lupercal", lead(WH, mutations=MUTANT), WH, WH)),
        715,
        [("too_many_mutations", "u1")],
    ),
    "Infernus has a mutation more": (
        traitors(maniple("Lupercal", lead(WH, wargear=MUTANT), WH, WH, legio="Infernus")),
        715,
        [],
    ),
    "Audax swaps a Dire Wolf for a Reaver": (traitors(maniple("Venator", lead(DW), WH, WH, legio="Audax")), 685, []),
    "Audax has one Dire Wolf swap": (
        traitors(maniple("Venator", lead(DW), DW, WH, WH, legio="Audax")),
        930,
        [("no_slot", "u2")],
    ),
    "a Legend pays for its fixed weapons": (force(VENATOR, reinforcements=[MAGNO]), 1250, []),
    "a Legend comes once": (force(VENATOR, reinforcements=[MAGNO, MAGNO]), 1760, [("repeated_legend", "u5")]),
    "a Legend keeps to its side": (traitors(VENATOR, reinforcements=[MAGNO]), 1250, [("wrong_allegiance", "u4")]),
    "the Warbreaker is refused": (
        force(VENATOR, reinforcements=[{"class": "Warbreaker Titan"}]),
        740,
        [("unknown_class", "u4")],
    ),
    "a custom Legio has its picks": (
        force(maniple("Lupercal", lead(RV, wargear=["Armour Spikes"]), WH, WH, legio="Ferrata"), custom_legios=OWN),
        760,
        [],
    ),
    "a custom Legio has no more": (
        force(maniple("Lupercal", lead(WH, wargear=["Vox Screech"]), WH, WH, legio="Ferrata"), custom_legios=OWN),
        690,
        [("wrong_legio", "u1")],
    ),
    "custom items are priced": (force(VENATOR, custom=[{"name": "Bunker", "points": 60}]), 800, []),
    "a Skirmish hand is four": (force(VENATOR, stratagems=["Veteran Princeps"] * 5), 740, [("hand_too_large", None)]),
    "FB1 mandatory slots alone": (force(maniple("Axiom", lead(WL), RV, WH)), 1020, []),
    "FB2 both optional slots": (force(maniple("Axiom", lead(WL), RV, RV, WH, WH)), 1540, []),
    "FB3 no Warhound": (force(maniple("Axiom", lead(WL), RV, RV)), 1100, [MISSING]),
    "FB4 a third Warlord": (force(maniple("Regia", lead(WL), WL, WL, WH)), 1720, [("no_slot", "u3")]),
    "FB5 three Warhounds": (force(LUPERCAL), 660, []),
    "FB6 four Warhounds": (force(maniple("Mandatum", lead(WL), WH, WH, WH, WH)), 1380, []),
    "FB9 no maniple": (force(reinforcements=[WL, RV]), 800, [("no_maniple", None)]),
    "FB10 a lone Warhound": (force(VENATOR, reinforcements=[WH]), 960, []),
    "FB11 a Seniores in each maniple": (force(VENATOR, LUPERCAL), 1400, []),
    "FB12 both Seniores in one maniple": (
        force(maniple("Venator", lead(RV), lead(WH), WH), maniple("Lupercal", WH, WH, WH)),
        1400,
        [("too_many_seniores", None)],
    ),
    "FB13 Vulcanum has two": (traitors(maniple("Axiom", lead(WL), lead(RV), WH, legio="Vulcanum")), 1020, []),
    "FB16 mandatory Warlords swapped": (force(maniple("Extergimus", lead(RV), RV, RV, WL, legio="Venator")), 1400, []),
    "FB17 the optional Warlord swapped": (
        force(maniple("Extergimus", lead(RV), RV, RV, RV, legio="Venator")),
        1200,
        [("no_slot", "u4")],
    ),
    "FB18 Krytos": (traitors(maniple("Myrmidon", lead(WL), WL, WL, WL, RV, legio="Krytos")), 2300, []),
    "FB19 Fortidus": (force(maniple("Axiom", lead(WL), WL, RV, legio="Fortidus")), 1300, []),
    "FB20 Audax above Scale 6": (
        traitors(maniple("Axiom", lead(WL), RV, WH, legio="Audax")),
        1020,
        [("scale_too_large", "u1"), ("scale_too_large", "u2")],
    ),
    "FB27 another Legio's wargear": (
        force(maniple("Venator", PLATED, WH, WH, legio="Astorum")),
        760,
        [("wrong_legio", "u1")],
    ),
    "FB28 the same weapon twice": (force(maniple("Venator", lead(MELTAS), WH, WH)), 770, []),
    "FB29 an empty arm": (force(maniple("Venator", lead(armed(RV, right=None)), WH, WH)), 715, [("empty_mount", "u1")]),
    "FB30 an upgrade on each weapon": (
        traitors(maniple("Venator", lead(MELTAS, upgrades=OUTLETS), WH, WH, legio="Magna")),
        810,
        [],
    ),
    "FB31 upgrades priced by dice": (traitors(maniple("Lupercal", lead(WH, upgrades=PAYLOADS), WH, WH)), 710, []),
    "Gryphonicus Reavers in every slot": (force(maniple("Axiom", lead(RV), *[RV] * 4, legio="Gryphonicus")), 1500, []),
    "Astorum has no swap": (
        force(maniple("Axiom", lead(RV), RV, RV, legio="Astorum")),
        900,
        [MISSING, MISSING, ("no_slot", "u3")],
    ),
    "FB26 a reinforcement has its own Legio": (
        force(maniple("Venator", PLATED, WH, WH, legio="Gryphonicus"), reinforcements=[SHROUDED]),
        1040,
        [],
    ),
    "Fortidus swaps only once": (
        force(maniple("Corsair", lead(WL), WL, RV, legio="Fortidus")),
        1300,
        [MISSING, ("no_slot", "u2")],
    ),
    "Krytos swaps only in its maniples": (
        traitors(maniple("Corsair", WL, lead(RV), RV, legio="Krytos")),
        1100,
        [MISSING, ("no_slot", "u1")],
    ),
    "Solaria": (force(maniple("Venator", lead(WH), *[WH] * 4, legio="Solaria")), 1100, []),
    "Tritonis": (traitors(maniple("Corsair", lead(WL), WL, WL, RV, legio="Tritonis")), 1800, []),
    "Honorum": (force(maniple("Axiom", lead(WL), WL, WL, legio="Honorum")), 1500, []),
    "Honorum never swaps down": (force(maniple("Axiom", lead(RV), RV, WH, legio="Honorum")), 820, [MISSING]),
    "Canis is for Audax": (force(maniple("Canis", lead(WH), WH, WH)), 660, [("wrong_legio", None)]),
}


@pytest.mark.parametrize(("document", "points", "faults"), CASES.values(), ids=CASES)
def test_a_worked_force_has_its_total_and_faults(document, points, faults):
    report = RULES.check(document)

    assert (report.points, codes(report.faults), report.legal) == (points, faults, not faults)


def test_a_maniple_without_a_seniores_only_warns():
    report = RULES.check(force(VENATOR, maniple("Lupercal", WH, WH, WH)))

    assert report.legal
    assert codes(report.warnings) == [("no_seniores", None)]
    assert "Lupercal" in report.warnings[0].message
