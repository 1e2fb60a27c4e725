"""The map on a phone."""

from django.test import Client
from playwright.sync_api import expect

from tests.campaign.league import League


def test_a_territory_is_added_and_moved_by_tapping_and_then_staked(transactional_db, live_server, phone):
    league, page, signed_in = League(), phone(), Client()
    league.decree("economy-set", economy={"territories": True})
    signed_in.force_login(league.users["Ada"])
    cookies = signed_in.cookies.items()
    page.context.add_cookies([{"name": name, "value": each.value, "url": live_server.url} for name, each in cookies])
    sheet = page.locator(".atlas-sheet")

    def tap_at(x, y):
        side = sheet.bounding_box()["width"]
        sheet.tap(position={"x": side * x / 100, "y": side * y / 100})

    def spot():
        return [(each["x"], each["y"]) for each in league.organiser.get(league.api + "map/").json()["territories"]][-1]

    page.goto(f"{live_server.url}{league.page}map/edit/")
    tap_at(4, 4)
    page.get_by_label("Name").fill("Cape Woe")
    page.get_by_label("Name").press("Enter")
    page.get_by_role("link", name="Cape Woe: Unclaimed").press("Enter")
    expect(page.get_by_text("Tap where Cape Woe belongs")).to_be_visible()
    assert max(spot()) < 40
    tap_at(80, 80)
    page.get_by_role("button", name="Save", exact=True).tap()
    expect(page.get_by_role("button", name="Add")).to_be_visible()
    assert min(spot()) > 60

    page.goto(f"{live_server.url}{league.page}fixtures/{league.pair()}/")
    page.get_by_text("Choose a stake on the map").tap()
    page.locator(".pin[data-territory='Cape Woe'] .disc").tap()
    page.get_by_role("button", name="Stake", exact=True).tap()
    expect(page.get_by_role("heading", name="At stake: Cape Woe")).to_be_visible()
