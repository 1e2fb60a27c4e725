"""The editor takes names as people write them, and marks at once all that it cannot take."""

import pytest

from catalogues import selectors, services
from rules_core.titan_legions.figures import DamageRow, DamageTable, Figures
from tests.catalogues.support import card
from tests.legions.support import a_document

TABLE = {"card.tables": "0", "card.tables.0.rows": "0", "card.tables.0.rows.0.roll": 1}


@pytest.fixture
def reaver(client, ada):
    catalogue = services.create_catalogue(owner=ada, name="Old Guard", ruleset="titan-legions")
    client.force_login(ada)
    return catalogue, lambda typed: client.post(f"{catalogue.get_absolute_url()}cards/datacards/reaver/", typed)


def test_a_location_its_square_and_its_table_match_however_they_are_written(reaver):
    catalogue, post = reaver
    grid = {"card.grids": "0", "card.grids.0.facing": "front", "card.grids.0.squares.0.0": "LEFT LEG"}

    post(TABLE | grid | {"card.locations": "0", "card.locations.0.name": "Left leg", "card.tables.0.name": "Left Leg"})

    saved = card(catalogue, "datacards", "Reaver")
    assert {saved["locations"][0]["name"], saved["tables"][0]["name"], saved["grids"][0]["squares"][0][0]} == {
        "left-leg"
    }


def test_a_table_from_a_file_serves_the_location_that_it_spells():
    table = DamageTable(name="Left Leg", rows=(DamageRow(roll=1),))
    assert Figures(name="Reaver", size="battle", tables=(table,)).table_for("left-leg") == table


def test_every_fault_is_marked_in_one_save_and_in_plain_words(reaver):
    typed = {"card.locations": "0 1", "card.locations.0.name": "Head", "card.locations.1.name": "!", "card.move": "far"}

    page = reaver[1](TABLE | typed | {"card.tables.0.name": "Haed"}).text

    assert "Use a short name of letters" in page
    assert "no location to use a table called “Haed”. Did you mean head?" in page
    assert "“far” is not a whole number" in page


def test_a_fault_of_the_whole_card_is_put_by_its_field(reaver):
    page = reaver[1]({"card.locations": "0 1", "card.locations.0.name": "Head", "card.locations.1.name": "head"}).text

    assert 'id="card.locations-error">“Locations” has “head” more than once' in page


def test_a_new_weapon_takes_its_rack_as_written_and_is_offered_as_a_house_value(client, catalogue, ada):
    client.force_login(ada)
    like = "?like=vulcanmegabolter-warhoundarm"
    typed = {"card.name": "Ash Lance", "card.racks": "Warhound arm"}

    assert client.post(f"{catalogue.get_absolute_url()}new/weapons/{like}", typed).status_code == 302

    assert card(catalogue, "weapons", "Ash Lance")["racks"] == ["warhound-arm"]
    panels = catalogue.game.forces.layout(a_document(), []).walk()
    options = (option for panel in panels for field in panel.fields if field.name == "left" for option in field.options)
    assert [option.label for option in options if option.house] == ["Ash Lance"]


def test_a_legends_wargear_is_matched_as_it_is_written(catalogue):
    legend = {"wargear": ["tracking gyroscopes", "Trackng Gyroscopes"]}
    references = selectors.kind_in(catalogue, "legends").references

    faults = [fault for reference in references for _, fault in reference.respell(legend)]

    assert legend["wargear"][0] == "Tracking Gyroscopes"
    assert faults == ["There is no wargear “Trackng Gyroscopes”. Did you mean Tracking Gyroscopes?"]
