"""The catalogue, the builder and the text of an army."""

import random
from itertools import count

import msgspec
import pytest

from legions.rosters.pasted import reduce_text
from rules_core.catalogue.card_changes import with_changes
from rules_core.catalogue.cards import document_of
from rules_core.crews.records import WrittenCrew
from rules_core.forces import Identity, Machine
from rules_core.refusal import Refusal
from rules_core.titan_legions.figures import Figures
from rules_core.titan_legions.force_rules import LegionsForces

RULES = LegionsForces()
LEGION = [Machine("vigil", "Iron Vigil", "Reaver"), Machine("gob", "Da Gob", "Mega-Gargant")]
TEMPLATE = {
    "name": "Reaver",
    "locations": [{"name": "head", "save": 2, "rear_save": 3}, {"name": "left", "save": 3}],
    "grids": [{"facing": "front", "squares": [["", "head"], ["left", ""]]}],
    "tables": [{"name": "Weapon", "rows": [{"roll": 1, "state": "damaged"}, {"roll": 5, "state": "blown-off"}]}],
}


def changed(**changes):
    return RULES.with_cards(document_of(with_changes(RULES.cards(), changes, shipped=RULES.cards()), "club"))


def panels(panel):
    return [panel, *(inner for child in panel.panels for inner in panels(child))]


def test_every_shipped_card_musters_into_figures_that_can_be_stored():
    force = {"cards": [{"id": card.name, "card": card.name} for card in RULES.catalogue.cards.all]}
    for card in RULES.muster(force):
        assert msgspec.json.decode(msgspec.json.encode(card.figures), type=Figures) == card.figures
    assert all(card["source"] for kind in RULES.cards() for card in kind.cards)


def test_entered_templates_tables_and_missions_reach_the_battle():
    rules = changed(datacards=[TEMPLATE], missions=[{"name": "Raid", "vp": 10}])
    figures = rules.muster(
        {"cards": [{"id": "r", "card": "Reaver Battlegroup", "weapons": {"left": "Trident"}, "mission": "raid"}]}
    )[0].figures
    assert [figures.grid("front").at(*square) for square in ((0, 1), (0, 0), (-1, 0))] == ["head", "", ""]
    assert figures.location("head").save_from("rear") == 3
    assert [figures.table_for("left").row(roll).state for roll in (0, 4, 9)] == ["damaged", "damaged", "blown-off"]
    assert figures.missions[0].vp == 10


@pytest.mark.parametrize(
    ("kind", "card", "named"),
    [
        ("cards", {"name": "Hydra", "kind": "support", "points": 300, "datacards": ["Bonebreaka"]}, "`vp`"),
        ("cards", {"name": "Reaver", "datacards": ["Nothing"]}, "`datacards`"),
        ("cards", {"name": "Knight Household", "morale": 7}, "morale"),
        ("datacards", TEMPLATE | {"locations": []}, "`grids`"),
        ("datacards", {"name": "Phantom", "shields": 2}, "`shields`"),
        ("weapons", {"name": "Pulsar", "shots": [{"dice": -1}]}, "dice"),
    ],
)
def test_a_bad_card_is_refused_with_its_field_named(kind, card, named):
    with pytest.raises(Refusal, match=named):
        changed(**{kind: [card]})


def test_a_retired_card_is_not_offered_but_still_prices():
    rules = changed(cards=[{"name": "Imperator", "retired": True}])
    offered = {option.value for field in rules.layout(rules.blank(""), []).fields for option in field.options}
    assert {"Imperator", "Knight Baron"} & offered == {"Knight Baron"}
    assert rules.check({"cards": [{"id": "i", "card": "Imperator"}]}).points == 2250


def test_the_builder_fields_a_legions_titan_and_arms_it():
    force = RULES.blank("Vanguard")
    for edit in (
        {"at": "force", "set": "add-company", "value": "Knight Household"},
        {"at": "force", "set": "add-titan", "value": "vigil"},
        {"at": "card:vigil", "set": "weapon.left", "value": "Gatling Blaster"},
    ):
        force = RULES.edit(force, edit, LEGION, lambda: "knights").force
    report = RULES.check(force)
    assert (report.legal, report.points, report.units[1].name) == (True, 900, "Iron Vigil")
    with pytest.raises(Refusal, match="whole number"):
        RULES.edit(force, {"at": "force", "set": "limit", "value": "lots"}, LEGION, str)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_builder_offers_can_be_done_and_read_back_as_text(seed):
    chance, ids, force = random.Random(seed), map(str, count()), RULES.blank("Host")
    for _ in range(40):
        panel = chance.choice([panel for panel in panels(RULES.layout(force, LEGION)) if panel.fields])
        edits = [button.sends for button in panel.buttons]
        for field in panel.fields:
            free = [7, None] if field.kind == "number" else ["12", '"A": b\nc', ""]
            values = [option.value for option in field.options] or (
                free if field.kind in ("number", "text") else [None]
            )
            edits.append({"at": panel.key, "set": field.name, "value": chance.choice(values)})
        force = RULES.edit(force, chance.choice(edits), LEGION, lambda: next(ids)).force
    imported = RULES.import_roster(reduce_text(RULES.as_text(force)))
    assert (imported.force, imported.notices) == (force, ())


def test_relabelling_keeps_cards_with_their_company_and_crews_survive_the_text():
    force = {"cards": [{"id": "g", "card": "Reaver Battlegroup"}, {"id": "b", "card": "Baron", "company": "g"}]}
    force = RULES.relabel(force, {"g": Identity(id="lead"), "g-2": Identity(crew=WrittenCrew(12, ("Lucky",)))})
    assert RULES.check(force).legal
    assert [(card.id, card.crew.experience) for card in RULES.muster(force)[:2]] == [("lead", 0), ("g-2", 12)]
    assert RULES.import_roster(reduce_text(RULES.as_text(force))).force == force


def test_allies_join_under_the_sum_of_their_limits():
    forces = [{"limit": 600, "cards": [{"id": name, "card": "Knight Household"}]} for name in "ab"]
    report = RULES.check(RULES.joined(forces))
    assert (report.limit, report.points, report.legal) == (1200, 1100, True)
