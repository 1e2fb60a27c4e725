from playwright.sync_api import expect

from tests.battles.table.test_browser import assert_fits_and_is_accessible, post, signed_up


def test_an_organiser_publishes_a_round_with_a_mission_and_rolls_the_next(phone, common_site):
    page = phone()
    signed_up(page, common_site)
    campaign = post(page, f"{common_site.url}/api/v1/campaigns/", {"name": "Ash Wastes", "ruleset": "titanicus-ii"})
    post(page, f"{common_site.url}/api/v1/campaigns/{campaign['id']}/members/", {"name": "Cyrus"})
    page.goto(f"{common_site.url}/campaigns/{campaign['id']}/rounds/1/pair/")
    page.get_by_label("Mission", exact=True).select_option(label="Storm the Line")
    page.get_by_role("button", name="Cyrus").tap()
    page.get_by_text("Now tap whoever swaps").wait_for()
    page.get_by_role("button", name="Publish round 1").tap()
    expect(page.get_by_text("Mission: Storm the Line")).to_be_visible()

    page.get_by_role("link", name="Change the mission").tap()
    page.get_by_role("link", name="Round 2").tap()
    page.get_by_text("What a roll is among").tap()
    page.get_by_role("button", name="Roll it").tap()
    expect(page.locator("#mission")).to_contain_text("Rolled by the site")
    expect(page.locator("#mission h2")).not_to_have_text("Storm the Line")
    assert_fits_and_is_accessible(page)
