"""The builder in Chromium, on a 360 px phone."""

import json

from playwright.sync_api import expect

from tests.legions.builder.steps import add, arm, open_part, option, row, saved, tile
from tests.legions.support import a_document
from tests.support.accessibility import assert_accessible


def total(page):
    return int(page.locator("#total strong").inner_text().replace(",", ""))


def test_changes_show_at_once_without_signal_and_arrive_once_after_a_reload(page, console_errors):
    # Given a maniple, whose last Titan's choices have been fetched ahead
    with page.expect_response(lambda reply: "open=" in reply.url and 'aria-label=\\"Warhound 2' in reply.text()):
        add(page, "+ Maniple", "Venator")
    unarmed, undo = total(page), page.locator("#undo")

    # When an answer is lost, and then the signal too, while the player arms, copies, and takes a choice back
    page.route("**/edit/*", lambda route: route.abort())
    page.route("**/edit/*", lambda route: (route.fetch(), route.abort()), times=1)
    open_part(page, "Warhound 1").get_by_role("button", name="Copy").tap()
    expect(page.locator("#unsent")).to_have_text("No signal · 1 change unsent")
    page.context.set_offline(True)
    arm(page, "Warhound 2", "Vulcan Megabolter", "Plasma Blast Gun")
    arm(page, "Warhound 2", "Inferno Gun")
    expect(undo).to_contain_text("Inferno Gun")
    undo.tap()
    expect(tile(page, "Left")).to_contain_text("Megabolter")
    assert total(page) == unarmed + 180 + 10 + 30
    page.context.set_offline(False)
    page.reload()
    expect(page.locator("#unsent")).to_have_text("No signal · 3 changes unsent")
    expect(tile(page, "Right")).to_contain_text("Plasma")

    # Then a link waits for them, and each is made once
    page.unroute("**/edit/*")
    page.get_by_role("link", name="History").tap()
    expect(page.locator(".versions li")).to_have_count(5)
    expect(page.locator(".versions li").first).to_contain_text(f"{unarmed + 220} points")
    assert all("net::ERR_" in error for error in console_errors)
    console_errors.clear()


def test_quick_ticks_are_all_kept_and_undo_reaches_one_that_is_on_its_way(page, console_errors):
    add(page, "+ Maniple", "Venator")
    page.locator(".group .line").tap()
    page.get_by_role("button", name="Legio", exact=True).tap()
    page.get_by_role("searchbox").fill("gryph")
    expect(page.get_by_role("dialog").locator("button.option:visible")).to_have_count(1)
    page.get_by_role("dialog").locator("button.option:visible").tap()
    saved(page)
    reaver, before, held = open_part(page, "Reaver 1"), total(page), []
    reaver.get_by_text("More", exact=True).tap()

    # When two items are ticked before the site has answered the first, and Back closes the picker
    page.route("**/edit/*", lambda route: held.append(route), times=1)
    reaver.get_by_role("button", name="Wargear").tap()
    items = page.get_by_role("dialog").locator("button.option")
    items.nth(0).tap()
    items.nth(1).tap()
    ticked = total(page)
    assert_accessible(page)
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(reaver.get_by_role("button", name="Wargear")).to_be_focused()
    held.pop().continue_()
    saved(page)
    assert before < total(page) == ticked

    # And a Titan is removed, which is undone before the site has answered
    page.route("**/edit/*", lambda route: held.append(route), times=1)
    reaver.get_by_role("button", name="Remove").tap()
    expect(row(page, "Reaver 1")).to_be_hidden()
    page.locator("#undo").tap()
    held.pop().continue_()
    saved(page)
    assert total(page) == ticked

    # Then a custom item is added once, and its box is emptied
    reaver.get_by_text("More", exact=True).tap()
    item = reaver.get_by_label("Add a custom item")
    item.fill("War horn")
    item.press("Enter")
    saved(page)
    expect(item).to_have_value("")
    expect(reaver.get_by_role("button", name="Custom items").locator(".chosen")).to_have_text("War horn")

    # And a refused name stays in its box, with the reason
    name = reaver.get_by_label("Name", exact=True)
    name.fill("x" * 150)
    name.press("Enter")
    expect(reaver.get_by_role("alert")).to_contain_text("120")
    expect(name).to_have_value("x" * 150)
    assert_accessible(page)
    assert all("400" in error for error in console_errors)
    console_errors.clear()


def test_changes_made_behind_a_swap_reach_the_titan_that_took_the_place(page):
    add(page, "+ Maniple", "Venator")
    reaver, held = open_part(page, "Reaver 1"), []
    page.route("**/edit/*", lambda route: held.append(route), times=1)
    reaver.get_by_role("button", name="Swap").tap()
    page.get_by_role("dialog").locator("button[value='new-Reaver']").tap()
    arm(page, "Reaver 1", "Laser Blaster")
    reaver.get_by_role("button", name="Copy").tap()
    tile(page, "Right").tap()

    held.pop().continue_()
    saved(page)

    option(page, "Melta Cannon").tap()
    saved(page)
    expect(row(page, "Reaver 2")).to_have_attribute("aria-expanded", "true")
    expect(row(page, "Reaver 2")).to_contain_text("Laser · Melta")
    expect(page.locator(".unit")).to_have_count(4)


def test_an_uploaded_force_is_previewed_then_joins_the_legion(page, common_site):
    page.goto(f"{common_site.url}/forces/upload/?next=/legions/")
    roster = {"name": "patrol.json", "mimeType": "application/json", "buffer": json.dumps(a_document()).encode()}
    page.get_by_label("Roster file").set_input_files(roster)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("heading", name="Ember")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("button", name="Save this force").click()

    page.get_by_role("link", name="’s legion").click()
    expect(page.get_by_role("link", name="Ember")).to_be_visible()
    assert_accessible(page)
