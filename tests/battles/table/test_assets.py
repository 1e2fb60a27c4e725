"""A battlefield asset on the battle page."""

from playwright.sync_api import expect

from tests.battles.support import WARDENS, start


def with_a_battery(opponent):
    entry = start(opponent) | {"rules": "advanced", "stratagems": "automatic"}
    entry["sides"][0]["force"] = WARDENS | {"stratagems": ["Macro Cannon Battery"]}
    return entry


def test_an_asset_is_placed_fires_and_is_destroyed_on_both_phones(seated):
    tables = seated({"type": "phase", "round": 1, "phase": "strategy"}, battle=with_a_battery)
    red, blue = (table.page for table in tables)
    assert "Macro Cannon" not in blue.content()
    red.locator(".dock").get_by_text("Macro Cannon Battery").locator("visible=true").click()
    expect(blue.locator(".glance .asset")).to_contain_text("Battery")
    red.screenshot(path="/tmp/team/assets-1.png")

    red.locator(".dock").get_by_text("Fire Macro Cannon Battery").click()
    expect(red.locator("#form")).to_contain_text("How many hit?")
    red.screenshot(path="/tmp/team/assets-2.png")
    red.locator("#form").get_by_role("button", name="2", exact=True).click()
    blue.locator("#question").get_by_role("button", name="1", exact=True).click()
    expect(red.locator(".dock")).to_contain_text("shields")

    blue.locator(".glance .asset").click()
    expect(blue.locator(".stage .current")).to_contain_text("Battlefield asset")
    assert blue.evaluate("document.documentElement.scrollHeight <= innerHeight")
    blue.screenshot(path="/tmp/team/assets-3.png")
    red.set_viewport_size({"width": 1280, "height": 900})
    red.locator(".glance .asset").click()
    red.screenshot(path="/tmp/team/assets-4.png")
    blue.get_by_role("link", name="More").click()
    blue.screenshot(path="/tmp/team/assets-5.png")
    blue.get_by_role("link", name="Close").click()
    blue.locator(".stage .current").get_by_role("button", name="Destroyed").click()
    expect(red.locator(".glance .asset.lost")).to_be_visible()
    assert "Who made the kill" not in red.content()
