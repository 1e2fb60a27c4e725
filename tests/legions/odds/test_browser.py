"""The Odds tab in Chromium, on a 360 px phone."""

from playwright.sync_api import expect

from tests.legions.builder.steps import add, arm
from tests.support.accessibility import assert_accessible


def test_the_odds_follow_the_choices_as_they_are_made(page):
    add(page, "+ Maniple", "Axiom")
    arm(page, "Warlord 1", "Sunfury Plasma Annihilator")
    page.get_by_role("link", name="Odds", exact=True).tap()
    expect(page.get_by_role("heading", name="One attack on an undamaged target")).to_be_visible()
    aims = page.locator("#odds tbody", has_text="Sunfury").locator("tr", has_text="At legs")
    expect(aims).to_have_count(0)

    page.get_by_label("Down").check()

    expect(aims).to_have_count(1)
    assert_accessible(page)
    assert page.locator(".table-scroll").evaluate("box => box.scrollWidth <= box.clientWidth")
