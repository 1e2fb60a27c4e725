"""Two phones on the set-up page."""

from playwright.sync_api import expect

from tests.battles.support import start


def to_set_up(opponent):
    entry = start(opponent) | {"rules": "advanced", "stratagems": "automatic", "setting_up": True, "mission": None}
    entry["sides"][0]["force"] = entry["sides"][0]["force"] | {"level": "Confrontation"}
    return entry


def tap(page, name):
    page.wait_for_timeout(360)  # Any sooner is taken for a double tap.
    page.get_by_role("button", name=name).tap()


def test_each_phone_sees_the_others_choices_and_keeps_its_own_ticks(seated):
    red, blue = (table.page for table in seated(battle=to_set_up))
    red.locator("#stratagems > summary").tap()
    groups = ["Strikes", "Battlefield assets", "Objectives", "Tricks and tactics"]
    expect(red.locator("#stratagems h2")).to_contain_text(groups)
    expect(red.get_by_role("button", name="Keep these")).to_be_in_viewport()
    red.get_by_label("Search the stratagems").fill("outfl")
    red.get_by_role("checkbox", name="Outflank").check()
    red.locator("#stratagems-outflank").get_by_label("Patient Anvil").check()
    total = red.locator("#stratagems [data-total]")
    expect(total).to_have_text("4 of 3 spent · 1 point too many · not kept yet")

    blue.locator("#mission > summary").tap()
    blue.get_by_text("Choose another").tap()
    tap(blue, "Hold the Ridge")
    expect(red.locator("#mission > summary")).to_contain_text("Hold the Ridge")
    expect(total).to_contain_text("4 of 3 spent")
    expect(red.locator("#stratagems li:visible")).to_have_count(1)

    tap(red, "Ready")
    expect(red.locator("#refusal")).to_contain_text("1 more than you have")
    red.get_by_role("checkbox", name="Outflank").uncheck()
    red.get_by_label("Search the stratagems").fill("ablative")
    red.get_by_role("checkbox", name="Ablative Armour").check()
    tap(red, "Ready")
    expect(blue.locator("#bar")).to_contain_text("Your opponent is ready.")
    red.locator("#deploy > summary").tap()
    expect(red.get_by_text("Ablative Armour: ")).to_be_visible()

    blue.locator("#objectives > summary").tap()
    blue.get_by_role("radio", name="Clean Sweep").check()
    expect(blue.get_by_text("no secret objective yet")).to_be_hidden()
    tap(blue, "Begin round 1")
    for page in (red, blue):
        expect(page.locator(".clock")).to_contain_text("Round 1 · Strategy")
    blue.get_by_role("link", name="Scorecard").first.tap()
    expect(blue.locator("#mission-card .mission-map")).to_be_visible()
    blue.goto(blue.url.partition("?")[0] + "set-up/")
    expect(blue.locator("#objectives [value='Clean Sweep']")).to_be_checked()
