"""The builder in Chromium, on a 360 px phone."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.legions.support import a_document


@pytest.fixture
def page(phone, live_site, request):
    page = phone()
    page.goto(f"{live_site.url}/forces/new/")
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill(request.node.name[5:25])
    page.get_by_label("Password").fill("engines walk")
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("button", name="Start building").click()
    page.wait_for_load_state()
    return page


def titan(page, name):
    return page.get_by_role("group", name=name, exact=True)


def choose(within, label, value):
    within.get_by_label(label, exact=True).select_option(value)


def assert_usable(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()


def test_a_legal_maniple_of_five_takes_six_picks_and_three_copies(page):
    # Given a Venator maniple, which brings a Reaver and two Warhounds
    choose(page, "Add a maniple", "Venator")
    expect(page.locator("#verdict")).to_contain_text("faults")

    # When each class is armed once, and the Warhound is copied
    reaver, hound = titan(page, "Reaver 1"), titan(page, "Warhound 1")
    choose(reaver, "Left arm", "Gatling Blaster")
    choose(reaver, "Right arm", "Laser Blaster")
    choose(reaver, "Carapace", "Apocalypse Missile Launcher")
    choose(hound, "Left arm", "Vulcan Megabolter")
    choose(hound, "Right arm", "Plasma Blast Gun")
    for copy in (2, 3, 4):
        hound.get_by_role("button", name="Copy").tap()
        expect(titan(page, f"Warhound {copy}").get_by_label("Right arm", exact=True)).to_have_value("Plasma Blast Gun")

    # Then it is legal, its total is in view, and it was saved
    expect(page.locator("#verdict")).to_have_text("Legal")
    expect(page.locator("#total")).to_be_in_viewport(ratio=1)
    total = page.locator("#total").inner_text()
    page.reload()
    assert page.locator("#total").inner_text() == total
    assert_usable(page)
    page.emulate_media(color_scheme="dark")
    assert_usable(page)


def test_a_change_keeps_focus_and_scroll_and_can_be_undone(page):
    choose(page, "Add a maniple", "Venator")
    arm = titan(page, "Warhound 2").get_by_label("Left arm", exact=True)
    arm.focus()
    top = arm.bounding_box()["y"]

    arm.select_option("Plasma Blast Gun")

    undo = page.get_by_role("button", name="Undo")
    expect(undo).to_contain_text("Plasma Blast Gun")
    expect(arm).to_be_focused()
    assert arm.bounding_box()["y"] == pytest.approx(top, abs=1)
    undo.tap()
    expect(arm).to_have_value("")


def test_wargear_stays_open_and_in_focus_as_it_is_ticked_and_unticked(page):
    choose(page, "Add a maniple", "Venator")
    choose(page, "Legio", "Gryphonicus")
    reaver, undo = titan(page, "Reaver 1"), page.get_by_role("button", name="Undo")
    expect(undo).to_contain_text("Gryphonicus")
    reaver.get_by_text("More options").tap()
    reaver.locator("summary", has_text="Wargear").tap()
    plating = reaver.get_by_role("checkbox", name="Gravatus Plating")

    for _ in range(2):
        total = page.locator("#total").text_content()
        plating.click()
        expect(page.locator("#total")).not_to_have_text(total)
        expect(plating).to_be_focused()
        expect(plating).to_be_in_viewport()


def test_changes_made_on_a_slow_line_are_all_saved_before_leaving(page):
    choose(page, "Add a maniple", "Venator")
    hound = titan(page, "Warhound 1")
    hound.wait_for()
    held = []
    page.route("**/edit/", lambda route: held.append(route), times=1)

    # When the first answer is held up while the player picks, types and leaves
    choose(hound, "Left arm", "Vulcan Megabolter")
    choose(hound, "Right arm", "Plasma Blast Gun")
    hound.get_by_label("Name", exact=True).fill("Ember")
    page.get_by_role("link", name="List and sharing").click()
    held[0].continue_()

    card = page.get_by_role("listitem").filter(has=page.get_by_role("heading", name="Ember"))
    expect(card).to_contain_text("Vulcan Megabolter")
    expect(card).to_contain_text("Plasma Blast Gun")


def test_an_uploaded_force_is_previewed_then_joins_the_legion(page, live_site):
    page.goto(f"{live_site.url}/forces/upload/?next=/legions/")
    roster = {"name": "patrol.json", "mimeType": "application/json", "buffer": json.dumps(a_document()).encode()}
    page.get_by_label("Roster file").set_input_files(roster)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("heading", name="Ember")).to_be_visible()
    assert_usable(page)

    page.get_by_role("button", name="Save this force").click()

    page.get_by_role("link", name="’s legion").click()
    expect(page.get_by_role("link", name="Ember")).to_be_visible()
    assert_usable(page)
