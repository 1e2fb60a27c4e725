"""Wargear that is bought for each weapon, limits of Scale, a Legend's own wargear, and the cure that a fault gives."""

import json

import pytest

from rules_core.titanicus.catalogue.loader import shipped_document
from tests.rules_core.titanicus.forces.building import Builder
from tests.rules_core.titanicus.forces.lists import (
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

PHOSPHEX = "Clinging Phosphex"
BURNER = armed(WH, left="Inferno Gun", right="Inferno Gun")
IBEN = {**WH, "legend": "Iben Faruk"}


def pack(leader, legio=None, **more):
    return traitors(maniple("Lupercal", lead(leader), WH, WH, legio=legio), **more)


def crusader(titan, item):
    founded = [{"name": "Ferrata", "picks": [item]}]
    unit = {**titan, "legio": "Ferrata", "wargear": [item]}
    return force(reinforcements=[unit], custom_legios=founded, mission="titanic-clash")


def test_the_reported_forces_have_their_price_and_verdict(shared):
    folder = shared / "faults/files"
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    paths = sorted(folder.glob("force-*.json"))
    reports = {path.name: RULES.check(json.loads(path.read_text(encoding="utf-8"))) for path in paths}

    assert reports
    for name, report in reports.items():
        assert (report.points, report.legal) == (expected[name]["points"], expected[name]["legal"]), name


@pytest.mark.parametrize(
    ("bought", "mounts", "warnings"),
    [
        ({"upgrades": {"left": [PHOSPHEX], "right": [PHOSPHEX]}}, ["left", "right"], []),
        ({"wargear": [PHOSPHEX, PHOSPHEX]}, ["left", "right"], []),
        ({"wargear": [PHOSPHEX], "upgrades": {"Left arm": [PHOSPHEX]}}, ["left", "right"], []),
        ({"upgrades": {"right": [PHOSPHEX]}}, ["right"], []),
        ({"wargear": [PHOSPHEX]}, ["left"], [("one_weapon_upgraded", "u1")]),
    ],
)
def test_each_weapon_pays_for_its_own_upgrade_and_alone_has_it_in_battle(bought, mounts, warnings):
    document = pack(BURNER | bought, "Infernus")
    report, card = RULES.check(document), RULES.muster(document)[0]

    assert (report.legal, codes(report.warnings)) == (True, warnings)
    assert report.points == RULES.check(pack(BURNER, "Infernus")).points + 15 * len(mounts)
    assert [boon.when for boon in card.boons if boon.on == "flame hits"] == [(f"weapon {each}",) for each in mounts]


def test_one_weapon_cannot_have_an_upgrade_twice():
    report = RULES.check(pack(BURNER | {"wargear": [PHOSPHEX] * 3}, "Infernus"))

    assert codes(report.faults) == [("repeated_wargear", "u1")]


def test_the_builder_sells_it_for_each_weapon_that_takes_it():
    builder = Builder(pack(BURNER, "Infernus"))
    before = builder.report.points

    builder.choose("unit-u1", **{"left-upgrades": [PHOSPHEX], "right-upgrades": [PHOSPHEX]})

    assert (builder.report.points - before, builder.report.legal) == (30, True)
    assert PHOSPHEX not in builder.offers("unit-u1", "wargear") + builder.offers("unit-u2", "left-upgrades")


def test_an_edition_that_sells_it_for_the_titan_keeps_its_price_and_effect():
    document = shipped_document()
    older = [dict(card) for card in document["wargear"]]
    card = next(card for card in older if card["name"] == PHOSPHEX)
    card["needs"] = card.pop("upgrades")
    rules, listed = RULES.with_cards(document | {"wargear": older}), pack(BURNER | {"wargear": [PHOSPHEX]}, "Infernus")

    assert (rules.check(listed).points, rules.check(listed).warnings) == (RULES.check(listed).points, ())
    assert ("weapon left or weapon right",) in [boon.when for boon in rules.muster(listed)[0].boons]


def test_a_copy_leaves_behind_an_upgrade_that_is_one_to_a_maniple():
    reaver = lead(armed(RV, carapace="Warp Missile Support Rack"), wargear=["Vortex Payload"])
    builder = Builder(force(maniple("Venator", reaver, WH, WH)))

    builder.press("unit-u1", "Copy as a reinforcement")

    assert builder.report.legal


@pytest.mark.parametrize(
    ("item", "allowed", "barred"), [("Hunting Motives", WH, RV), ("Unguis Stabilisers", WB, RV)], ids=["most", "least"]
)
def test_wargear_keeps_to_its_scale(item, allowed, barred):
    assert RULES.check(crusader(allowed, item)).legal
    assert codes(RULES.check(crusader(barred, item)).faults) == [("wrong_class", "u1")]


def test_a_legend_has_its_own_wargear_once_and_at_one_price_whether_listed_or_not():
    unlisted, listed = pack(IBEN, "Fureans"), pack(IBEN | {"wargear": ["hunting auspex"]}, "Fureans")

    assert RULES.check(unlisted) == RULES.check(listed)
    assert RULES.check(listed).points == RULES.check(pack(WH, "Fureans")).points + 20
    assert [boon.on for boon in RULES.muster(listed)[0].boons].count("hit penalty") == 1
    assert "Hunting Auspex" not in Builder(listed).offers("unit-u1", "wargear")


AUSPEX = WH | {"wargear": ["Hunting Auspex"]}
FUREANS = "Choose Legio Fureans for Lupercal Light Maniple, or"


@pytest.mark.parametrize(
    ("document", "cure"),
    [
        (pack(AUSPEX), f"{FUREANS} remove it."),
        (pack(IBEN), f"{FUREANS} field an ordinary Warhound."),
        (pack(WH | {"trait": "Trophy Taker"}), f"{FUREANS} take another trait."),
        (pack(WH, stratagems=["Offensive Surge"]), f"{FUREANS} remove it."),
        (pack(AUSPEX, "Mortis"), "Remove it, or change Lupercal Light Maniple to Legio Fureans."),
        (pack(WH, reinforcements=[AUSPEX]), "Choose Legio Fureans for u4, or remove it."),
        (force(reinforcements=[PSI | {"wargear": ["Blind Launchers"]}], mission="titanic-clash"), "only. Remove it."),
        (
            pack(WH | {"wargear": ["Armour Spikes"]}, "Ferrata", custom_legios=[{"name": "Ferrata"}]),
            "Make it one of Ferrata’s picks, or remove it.",
        ),
        (pack(WH | {"wargear": ["Daemonic Ichor"]}), "Choose a base mutation, or remove it."),
        (pack(WH | {"upgrades": {"left": ["Corrosive Payload"]}}), "Move it to the right weapon, or remove it."),
        (pack(WH | {"wargear": [PHOSPHEX]}, "Infernus"), "needs an Inferno weapon. Remove it."),
        (
            force(maniple("Axiom", lead(WL), RV | {"wargear": ["Null Emitter"]}, WH)),
            "Give it the rank, or remove the item.",
        ),
    ],
)
def test_a_fault_offers_the_choice_that_is_missing(document, cure):
    (fault,) = RULES.check(document).faults

    assert fault.message.endswith(cure)
