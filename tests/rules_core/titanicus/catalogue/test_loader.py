import pytest

from rules_core.refusal import Refusal
from rules_core.titanicus.catalogue.loader import Catalogue, shipped_catalogue, shipped_document
from rules_core.titanicus.force_rules import TitanicusForces
from tests.rules_core.titanicus.forces.lists import WH, force


@pytest.mark.parametrize("kind", ["chassis", "maniples", "legios", "wargear"])
def test_every_name_and_alias_finds_its_own_entry(kind):
    index = getattr(shipped_catalogue(), kind)
    for entry in index:
        assert {index.named(name.upper()).name for name in (entry.name, *entry.aliases)} == {entry.name}


def test_no_two_weapons_for_one_mount_answer_to_the_same_name():
    weapons = shipped_catalogue().weapons
    for card in weapons:
        for name in (card.name, *card.aliases):
            assert [other for other in weapons.all_named(name) if set(other.racks) & set(card.racks)] == [card]


def test_a_corrected_figure_prices_forces_without_touching_the_shipped_catalogue():
    document = shipped_document()
    next(chassis for chassis in document["chassis"] if chassis["name"] == "Warhound")["points"] = 200
    lone = force(reinforcements=[WH])

    assert TitanicusForces(Catalogue(document)).check(lone).points == 240
    assert TitanicusForces().check(lone).points == 220


@pytest.mark.parametrize(
    ("kind", "change", "words"),
    [
        ("maniples", {"mandatory": ["Gargant"]}, "unknown class “Gargant”"),
        ("weapons", {"racks": ["tail"]}, "unknown rack “tail”"),
        ("wargear", {"legio": "Nonesuch"}, "unknown Legio “Nonesuch”"),
        ("chassis", {"doubts": {"colour": "Faded."}}, "unknown figure “colour”"),
        ("chassis", {"points": "many"}, "whole number"),
    ],
)
def test_a_faulty_catalogue_is_refused_with_the_cause(kind, change, words):
    document = shipped_document()
    document[kind][0] |= change

    with pytest.raises(Refusal, match=words):
        Catalogue(document)
