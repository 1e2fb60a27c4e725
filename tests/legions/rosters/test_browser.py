"""The preview's questions, on a phone."""

from playwright.sync_api import expect

from tests.legions.rosters.test_lists import PACK
from tests.support.accessibility import assert_accessible


def test_a_tap_settles_each_unknown_line_and_can_be_taken_back(page, common_site):
    page.goto(f"{common_site.url}/forces/upload/")
    page.get_by_label("Or paste its text").fill(PACK.replace("seniores", "seniores, Bastoin Sheilding, needs paint"))
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("group", name="needs paint")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("group", name="needs paint").get_by_role("button", name="Keep as custom").click()
    page.get_by_role("button", name="Change the answer for needs paint").click()
    page.get_by_role("group", name="needs paint").get_by_role("button", name="Only a remark").click()
    expect(page.get_by_role("group", name="needs paint")).to_have_count(0)
    page.get_by_role("button", name="Bastion Shielding", exact=True).click()

    expect(page.get_by_text("The file was read with nothing left over.")).to_be_visible()
    page.get_by_role("button", name="Save this force").click()
    expect(page.get_by_text("Saved Imported battlegroup.")).to_be_visible()
