"""Choosing an army: cards, colours, mounts and bought honours."""

from itertools import permutations

import pytest

from rules_core.catalogue.cards import document_of
from rules_core.refusal import Refusal
from rules_core.titan_legions.force_rules import LegionsForces

RULES = LegionsForces()
HOUSEHOLD = "Knight Household"
HYDRA = {"card": "Hydra", "values": {"points": 300, "vp": 3, "colours": "Blue/Dark Blue"}}


def army(*cards, **fields):
    listed = [{"id": f"c{n}"} | ({"card": card} if isinstance(card, str) else card) for n, card in enumerate(cards)]
    return {"ruleset": "titan-legions", "cards": listed, **fields}


def codes(*cards, rules=RULES, **fields):
    return [fault.code for fault in rules.check(army(*cards, **fields)).faults]


def company(colour):
    return {"card": f"A {colour} company", "values": {"points": 600, "vp": 6, "kind": "company", "colour": colour}}


@pytest.mark.checklist("L1")
def test_an_army_needs_a_company_but_musters_without():
    assert codes("Imperator") == ["no_company"]
    assert [card.id for card in RULES.muster(army("Imperator"))] == ["c0"]


@pytest.mark.checklist("L2", "C2")
def test_a_company_takes_five_supports():
    assert codes(HOUSEHOLD, *[HYDRA] * 5) == []
    assert codes(HOUSEHOLD, *[HYDRA] * 6) == ["too_many_supports"]


@pytest.mark.checklist("L3", "L4", "L5", "C1")
def test_specials_and_the_limit():
    assert codes(HOUSEHOLD, HOUSEHOLD, "Imperator", "Knight Baron", limit=4000) == []
    over = RULES.check(army(HOUSEHOLD, HOUSEHOLD, "Imperator", "Knight Baron", limit=3000))
    assert (over.points, len(over.units)) == (3550, 4)
    assert "550 over" in over.faults[0].message
    assert codes(HOUSEHOLD, "Imperator", "Knight Baron", limit=3000) == ["too_many_specials"]
    assert codes(HOUSEHOLD, "Imperator", limit=3000) == []
    assert codes("Mega-Gargant", "mega gargant") == []


@pytest.mark.checklist("L6", "C2")
def test_a_split_card_joins_either_colour():
    assert codes(company("blue"), HYDRA) == codes(HOUSEHOLD, HYDRA) == []
    assert codes(company("red"), HYDRA) == ["wrong_colour"]


def test_the_order_of_cards_never_decides_legality():
    split = {"card": "Commissar", "values": {"points": 0, "vp": 1, "kind": "special", "colours": ["blue", "dark blue"]}}
    for cards in permutations([HOUSEHOLD, company("blue"), split, "Imperator"]):
        assert codes(*cards) == []


def test_a_named_company_is_held_to():
    baron = {"card": "Knight Baron", "company": "c0"}
    assert codes(HOUSEHOLD, HOUSEHOLD, baron, baron) == ["too_many_specials"]
    assert codes(HOUSEHOLD, baron | {"company": "gone"}) == ["no_such_company"]


@pytest.mark.checklist("L7")
def test_allies_are_checked_once_their_list_is_entered():
    assert [w.code for w in RULES.check(army(HOUSEHOLD, "Mega-Gargant")).warnings] == ["allies_unchecked"]
    armies = [{"name": "Titan Legions", "colour": "dark-blue", "allies": ["blue"]}]
    rules = RULES.with_cards(document_of(RULES.cards(), "club") | {"armies": armies})
    assert codes(HOUSEHOLD, company("blue"), rules=rules) == []
    assert codes(HOUSEHOLD, "Mega-Gargant", rules=rules) == ["not_allied"]


@pytest.mark.checklist("L8", "L95")
def test_a_household_is_one_unit_of_seven_knights():
    (card,) = RULES.muster(army(HOUSEHOLD))
    assert (card.points, card.worth, card.crew) == (550, 6, None)
    assert (card.figures.models, card.figures.break_point, card.figures.morale) == (7, 4, 2)
    assert [(part.models, part.command) for part in card.figures.detachments] == [(1, True), (3, False), (3, False)]


@pytest.mark.checklist("L9")
def test_weapons_are_fixed_or_picked():
    armed = {"card": "Warlord Titan", "weapons": {"Left arm": "volcano cannon"}}
    imperator, warlord, priced = RULES.muster(army("Imperator", armed, armed | {"values": {"points": 900, "vp": 9}}))
    assert imperator.figures.weapons["gun-towers"].shots[0].dice == 4
    assert warlord.berth.mounts == {"left": "Volcano Cannon"}
    assert [(card.points, card.worth) for card in (warlord, priced)] == [(600, 6), (900, 9)]
    assert codes(HOUSEHOLD, {"card": "Imperator", "weapons": {"hellstorm": "Trident"}}) == ["fixed_weapon"]


@pytest.mark.parametrize(
    ("card", "weapons", "fault"),
    [
        ("Warlord", {"left": "Warp Missile"}, "wrong_mount"),
        ("Warlord", {"left-carapace": "Warp Missile", "head": "Deathstrike Cannon"}, None),
        ("Chaos Warlord", {"left-carapace": "Havoc Missile Rack"}, None),
        ("Chaos Warlord", {"left-carapace": "Havoc Missile Rack", "right-carapace": "Doomburner"}, "mount_filled"),
        ("Chaos Reaver", {"carapace": "Havoc Missile Rack"}, "wrong_mount"),
        ("Reaver", {"carapace": "Corvus Assault Pod"}, "wrong_mount"),
        ("Reaver", {"head": "Deathstrike Cannon"}, "wrong_mount"),
        ("Warhound", {"left": "Plasma Cannon"}, "wrong_mount"),
        ("Warlord", {"left-banner": "Carapace Multi-laser", "right-banner": "Carapace Multi-laser"}, None),
        ("Warlord", {"left": "Carapace Multi-laser"}, "wrong_mount"),
        ("Great Gargant", {"left": "Gatling Kannon", "right": "Gatling Kannon"}, "too_many_weapons"),
        ("Great Gargant", {"left": "Slasha Attack Gun"}, "wrong_mount"),
        ("Slasher Gargant", {"left": "Slasha Attack Gun"}, None),
    ],
)
@pytest.mark.checklist("L10", "L11", "L12")
def test_mounts(card, weapons, fault):
    assert codes({"card": card, "weapons": weapons}) == ["no_company", *filter(None, [fault])]


@pytest.mark.checklist("L138", "C36")
def test_bought_honours_are_priced_by_class():
    def bought(card, points, honours=3):
        return {"card": card, "values": {"points": points}, "bought_honours": ["Lucky"] * honours}

    cards = RULES.muster(army(bought("Warhound", 250), bought("Warlord", 900), bought("Imperator", 2250)))
    assert [card.points for card in cards] == [400, 1200, 2850]
    assert all(card.crew.bought for card in cards)
    assert codes(HOUSEHOLD, bought("Imperator", 2250), limit=3000) == ["over_limit"]
    assert codes(HOUSEHOLD, bought("Warlord", 900, 7)) == ["too_many_honours"]


def test_a_crew_takes_its_own_factions_honours():
    (card,) = RULES.muster(army({"card": "Mega-Gargant", "crew": {"experience": 12, "honours": ["Very Shouty"]}}))
    assert (card.berth.tags, card.crew.honours[0].faction) == (("mega-gargant",), "ork")
    with pytest.raises(Refusal, match="Very Shouty"):
        RULES.muster(army({"card": "Reaver", "crew": {"honours": ["Very Shouty"]}}))


def test_a_battlegroup_is_one_card_and_three_units():
    force = army({"card": "Warlord Battlegroup", "values": {"points": 1800, "vp": 19}})
    assert [unit.points for unit in RULES.check(force).units] == [1800]
    assert [(card.id, card.worth) for card in RULES.muster(force)] == [("c0", 7), ("c0-2", 6), ("c0-3", 6)]
    assert [(card.id, card.points) for card in RULES.muster(RULES.only(force, {"c0-3"}))] == [("c0-3", 600)]


def test_a_support_may_merge_into_its_clan():
    _, tanks = RULES.muster(army("Goff Clan", {"card": "Bonebreaka Squadron", "values": {"merges": True}}))
    assert tanks.figures.merged_into == "c0"


@pytest.mark.parametrize(
    ("values", "named"), [({"points": -1}, "points"), ({"break_point": 9}, "break_point"), ({"pionts": 1}, "pionts")]
)
def test_an_impossible_value_is_refused_by_name(values, named):
    with pytest.raises(Refusal, match=named):
        RULES.check(army({"card": HOUSEHOLD, "values": values}))


def test_an_unknown_card_is_a_fault_and_cannot_muster():
    assert codes(HOUSEHOLD, "Warlrod") == ["unknown_card"]
    with pytest.raises(Refusal, match="Did you mean Warlord"):
        RULES.muster(army("Warlrod"))
