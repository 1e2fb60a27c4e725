from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.site import unused_name


def test_a_campaign_is_founded_and_two_taps_swap_players_on_a_phone(common_site, phone):
    page, name = phone(), unused_name()
    page.goto(common_site.url + "/campaigns/new/")
    page.locator("main a[href*=sign]").first.click()
    page.fill("[name=username]", name)
    for field in page.locator("[type=password]").all():
        field.fill("ash wastes at dusk")
    page.locator("main button.primary").click()
    page.get_by_label("Campaign name").fill("Ash Wastes")
    page.get_by_role("button", name="Create the campaign").click()
    page.get_by_label("Players without an account").fill("Bo\nCy")
    page.get_by_role("button", name="Add").click()
    page.get_by_role("heading", name="3 players").wait_for()
    assert_accessible(page)

    page.get_by_role("link", name="Go to round 1").click()
    page.get_by_role("link", name="Pair round 1").click()
    page.get_by_role("button", name="Bo").click()
    page.get_by_text("Now tap whoever swaps with Bo").wait_for()
    assert_accessible(page)
    page.get_by_role("button", name="Cy").click()
    page.get_by_text("Tap two players").wait_for()
    page.get_by_role("button", name="Publish round 1").click()
    expect(page.get_by_role("link", name=f"{name} v Cy", exact=True)).to_be_visible()
    assert_accessible(page)
