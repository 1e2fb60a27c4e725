"""A stratagem on the battle page, from its holder's phone."""

from playwright.sync_api import expect

from tests.battles.support import WARDENS, start


def with_a_hand(opponent):
    entry = start(opponent) | {"rules": "advanced", "stratagems": "automatic"}
    entry["sides"][0]["force"] = WARDENS | {"stratagems": ["Blind Barrage", "Artillery Bombardment", "Even in Death"]}
    return entry


def test_a_card_is_offered_to_its_holder_alone_and_shows_on_both_phones(seated):
    tables = seated({"type": "phase", "round": 1, "phase": "strategy"}, battle=with_a_hand)
    red, blue = (table.page for table in tables)
    expect(red.locator(".dock")).to_contain_text("Artillery Bombardment")
    assert not any(name in blue.content() for name in ("Blind Barrage", "Artillery", "Even in Death"))

    red.get_by_role("link", name="More").click()
    red.get_by_text("Blind Barrage: Gate Wardens").locator("visible=true").click()
    red.get_by_role("button", name="Record", exact=True).click()

    expect(blue.locator("body")).to_contain_text("Until the end of round 1.")
    assert "Artillery" not in blue.content()
