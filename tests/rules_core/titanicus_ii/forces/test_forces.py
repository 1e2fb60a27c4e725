import pytest

from rules_core.catalogue.card_changes import with_changes
from rules_core.catalogue.cards import document_of
from rules_core.forces import Identity, Machine
from rules_core.refusal import Refusal
from rules_core.rosters import Roster
from rules_core.titanicus_ii.ruleset import TITANICUS_II

FORCES = TITANICUS_II.forces


def force(*cards, **more):
    return {"ruleset": "titanicus-ii", "cards": list(cards), **more}


def test_values_replace_the_catalogue_and_make_an_unlisted_card_usable():
    listed = {"id": "w", "card": "warlord titan", "values": {"points": 900, "vp": 9}}
    both = force(listed, {"id": "x", "card": "Nemesis", "values": {"points": 200}}, limit=1000)
    report = FORCES.check(both)
    assert (report.points, [fault.code for fault in report.faults]) == (1100, ["over_limit"])
    assert [(card.kind, card.worth) for card in FORCES.muster(both)] == [("Warlord", 9), ("Nemesis", 0)]


def test_an_unknown_card_without_values_is_a_fault_and_cannot_muster():
    unknown = force({"id": "x", "card": "Nemesis"})
    assert FORCES.check(unknown).faults[0].code == "unknown_card"
    with pytest.raises(Refusal, match="Nemesis"):
        FORCES.muster(unknown)


@pytest.mark.checklist("A18")
def test_every_sample_is_a_whole_profile_marked_as_house_values():
    titans = FORCES.cards()[0].cards
    assert {card["source"] for kind in FORCES.cards() for card in kind.cards} == {"house", "ours"}
    assert all(card["front"] and card["side"] and card["rear"] and card["mounts"] for card in titans)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"gunnery": 7}, "gunnery"),
        ({"speed": None}, "speed"),
        ({"chart": "Lost"}, "chart"),
        ({"mounts": [{"name": "left", "weapon": "Spoon"}]}, "mounts"),
        ({"rear": [{"roll": 1, "location": "legs", "armour": 9}] * 2}, "rear"),
    ],
)
def test_an_impossible_card_is_refused_by_field(change, named):
    document = document_of(FORCES.cards(), "2")
    document["titans"][0] |= change
    with pytest.raises(Refusal, match=named):
        FORCES.with_cards(document)


def test_a_club_changes_a_card_and_the_figure_becomes_a_house_value():
    changes = {"titans": [{"name": "Warlord", "man": "2"}], "charts": [{"name": "Ours"}]}
    rules = FORCES.with_cards(document_of(with_changes(FORCES.cards(), changes, shipped=FORCES.cards()), "2"))
    profile = rules.muster(force({"id": "w", "card": "Warlord"}))[0].figures.profile
    assert (profile.man, profile.sources) == (2, {"man": "house", "repair_dice": "community"})


def test_a_retired_card_is_not_offered_but_still_musters():
    document = document_of(FORCES.cards(), "2")
    document["titans"][0]["retired"] = True
    rules = FORCES.with_cards(document)
    assert "Warhound" not in [option.value for option in rules.machines()]
    assert rules.muster(force({"id": "w", "card": "Warhound"}))[0].points == 250


def test_the_builder_adds_arms_prices_and_removes():
    legion, built = [Machine("old", "Old Iron", "Reaver")], FORCES.blank("Host")
    for edit in (
        {"at": "force", "set": "add", "value": "own:old"},
        {"at": "force", "set": "add", "value": "Warhound"},
        {"at": "force", "set": "limit", "value": "1,000"},
        {"at": "unit:old", "set": "weapon:left", "value": "Chainfist"},
        {"at": "unit:old", "set": "points", "value": 520},
        {"at": "unit:new", "do": "remove"},
    ):
        built = FORCES.edit(built, edit, legion, lambda: "new").force
    report = FORCES.check(built)
    assert (report.legal, report.points, report.limit) == (True, 520, 1000)
    assert [(unit.name, unit.equipment[0]) for unit in report.units] == [("Old Iron", "Chainfist")]
    with pytest.raises(Refusal, match="whole number"):
        FORCES.edit(built, {"at": "force", "set": "limit", "value": "-1"}, legion, str)


def test_text_imports_again_to_the_same_force():
    titan = {"id": "w", "card": "Reaver", "name": "Vow: II", "weapons": {"left": "Chainfist", "right": None}}
    titan |= {"values": {"vp": 4}, "crew": {"experience": 3, "honours": ["Lucky"]}}
    original = force(titan, name="Host", limit=900)
    text = FORCES.as_text(original).partition("\n")[2] + "Good luck!"
    roster = Roster(name="", system_id="", system_name=TITANICUS_II.name, costs={}, limits={}, forces=(), own_text=text)
    imported = FORCES.import_roster(roster)
    assert (imported.force, [notice.code for notice in imported.notices]) == (original, ["not_understood"])


def test_forces_are_relabelled_joined_and_cut_down():
    one = force({"id": "w", "card": "Warlord"}, limit=800)
    both = FORCES.joined([one, FORCES.relabel(one, {"w": Identity(id="v", name="Vow")})])
    assert FORCES.only(both, ["v"]) == force({"id": "v", "card": "Warlord", "name": "Vow"}, limit=1600)
