"""The objectives page, on a phone."""

from playwright.sync_api import expect

from tests.battles.table.test_browser import assert_fits_and_is_accessible, post, signed_up


def test_an_organiser_adds_an_objective_on_a_phone(phone, common_site):
    page = phone()
    signed_up(page, common_site)
    campaign = post(page, f"{common_site.url}/api/v1/campaigns/", {"name": "Ash Wastes", "ruleset": "titanicus-2018"})
    page.goto(f"{common_site.url}/campaigns/{campaign['id']}/settings/")
    page.get_by_role("link", name="Objectives").tap()
    page.get_by_role("button", name="Add an objective").tap()
    page.get_by_label("Name").fill("Seize the Relay")
    page.get_by_label("VP for each").fill("3")
    page.get_by_role("button", name="Save the objectives").tap()
    expect(page.get_by_text("The objectives are saved")).to_be_visible()
    expect(page.get_by_text("+3 VP each time that it is claimed")).to_be_visible()
    assert_fits_and_is_accessible(page)
