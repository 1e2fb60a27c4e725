"""A crew's record reads the same on every page that fields it, and what is due can be done from there."""

from html import unescape
from re import search

import pytest

from tests.campaign.club import kill
from tests.careers.players import WORTH, Player

FORCE_PAGES = ["", "sheet/"]


@pytest.fixture
def cy(bo):
    """Whose first Titan is owed an honour."""
    cy = Player("Cy", experience=10 - WORTH)
    cy.one_off(bo, kill(bo.first, cy.first))
    return cy


def test_the_builder_the_list_the_terminal_and_the_print_give_the_same_record(cy, bo):
    pages = [f"/forces/{cy.force_id}/{tab}" for tab in (*FORCE_PAGES, "print/")]
    for page in (*pages, cy.start(bo).removeprefix("/api/v1")):
        assert "Experienced, 10 experience" in cy.pages.get(page).text, page


@pytest.mark.parametrize(("ruleset", "card"), [("titanicus-ii", "Reaver"), ("titan-legions", "Imperator")])
def test_an_older_games_builder_gives_each_crews_record_once(db, ruleset, card):
    cards = [
        {"id": f"t{number}", "name": f"Titan {number}", "card": card, "crew": {"experience": 3}} for number in (1, 2)
    ]
    ada = Player("Ada", {"ruleset": ruleset, "name": "Ada", "cards": cards})
    assert ada.pages.get(f"/forces/{ada.force_id}/").text.count(", 3 experience") == 2


@pytest.mark.parametrize("tab", FORCE_PAGES)
def test_an_honour_is_taken_from_a_forces_page_which_then_shows_it(cy, tab):
    page = f"/forces/{cy.force_id}/{tab}"
    form = unescape(search(r'href="([^"]+)">Choose 1 battle honour', cy.pages.get(page).text)[1])
    assert cy.pages.post(form, {f"{cy.first}:roll1": 7, f"{cy.first}:honour1": "Legend"}).url == page
    after = cy.pages.get(page).text
    assert ("10 experience · Legend" in after, "Choose 1 battle honour" in after) == (True, False)


def test_a_shared_force_gives_its_records_and_no_link_into_the_legion(cy, bo):
    cy.pages.post(f"/forces/{cy.force_id}/visibility/", {"shared": "yes"})
    seen = bo.pages.get(f"/forces/{cy.force_id}/sheet/").text
    assert ("Experienced, 10 experience" in seen, cy.legion in seen) == (True, False)


def test_the_honours_page_asks_for_a_roll_only_until_it_is_made(cy):
    form = f"{cy.address()}honours/"
    assert "Roll 2D6" in cy.pages.get(form).text
    assert "Roll 2D6" not in cy.pages.post(form, {"roll": ""}, follow=True).text
