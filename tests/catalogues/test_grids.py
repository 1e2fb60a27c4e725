from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from catalogues import services
from tests.battles.table.test_browser import signed_up
from tests.catalogues.support import card


def test_a_square_that_names_no_location_is_refused_and_kept(client, ada):
    catalogue = services.create_catalogue(owner=ada, name="Old Guard", ruleset="titan-legions")
    client.force_login(ada)
    address = f"{catalogue.get_absolute_url()}cards/datacards/reaver/"
    typed = {"card.locations": "0", "card.locations.0.name": "hull", "card.grids": "0", "card.grids.0.facing": "front"}
    typed |= {"card.grids.0.squares.rows": 1, "card.grids.0.squares.columns": 2}

    page = client.post(address, typed | {"card.grids.0.squares.0.1": "hlul"})
    assert page.status_code == 400
    assert 'value="hlul"' in page.text

    assert client.post(address, typed | {"card.grids.0.squares.0.1": " hull "}).status_code == 302
    assert card(catalogue, "datacards", "Reaver")["grids"] == [{"facing": "front", "squares": [["", "hull"]]}]


def test_a_template_is_drawn_and_widened_on_a_phone(common_site, phone):
    page = phone()
    signed_up(page, common_site)
    page.goto(f"{common_site.url}/catalogues/")
    page.get_by_label("Name").fill("Old Guard")
    page.get_by_label("Titan Legions").check()
    page.get_by_role("button", name="Start from the shipped cards").click()
    page.get_by_label("Card’s name").wait_for()
    page.goto(f"{page.url}cards/datacards/reaver/")
    page.locator("summary", has_text="Locations ·").click()
    page.locator("[name=add_row][value='card.locations']").click()
    page.locator("[name='card.locations.0.name']").fill("hull")
    page.locator("summary", has_text="Hit location templates").click()
    page.locator("[name=add_row][value='card.grids']").click()
    page.get_by_label("Facing").select_option("front")
    page.get_by_label("Row 1, column 3").fill("hull")
    page.get_by_role("button", name="Add a column").click()
    page.get_by_label("Row 2, column 6").fill("hull")

    expect(page.get_by_label("Row 1, column 3")).to_have_value("hull")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []
    page.get_by_role("button", name="Save as a new version").click()
    expect(page.get_by_text("Reaver is saved")).to_be_visible()
