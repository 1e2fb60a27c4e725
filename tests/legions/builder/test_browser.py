"""The builder in Chromium, on a 360 px phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.legions.builder.steps import arm, choose, titan
from tests.legions.support import a_document
from tests.support.accessibility import assert_accessible

# A list takes one tap to open and one to choose from. The count lives in the tab, so it outlasts each page.
COUNT_TAPS = """
const count = (taps) => (sessionStorage.taps = Number(sessionStorage.taps ?? 0) + taps);
addEventListener("click", () => count(1), true);
addEventListener("change", ({ target }) => target.matches("select") && count(2), true);
"""


def test_a_legal_maniple_of_five_takes_at_most_45_taps(page, common_site):
    # Given a new force with an Axiom maniple, which brings a Warlord, a Reaver and a Warhound
    page.add_init_script(COUNT_TAPS)
    page.goto(f"{common_site.url}/forces/new/")
    page.get_by_role("button", name="Start building").tap()
    page.wait_for_url("**/forces/*-*/")
    choose(page, "Add a maniple", "Axiom")
    choose(page, "Legio", "Gryphonicus")
    expect(page.locator("#verdict")).to_contain_text("faults")

    # When each class is armed once, and a Reaver and a Warhound are copied
    arm(page, "Warlord 1", "Bellicosa Volcano Cannon", "Sunfury Plasma Annihilator", "Apocalypse Missile Launchers")
    arm(page, "Reaver 1", "Gatling Blaster", "Laser Blaster", "Apocalypse Missile Launcher")
    titan(page, "Reaver 1").get_by_role("button", name="Copy").tap()
    arm(page, "Warhound 1", "Vulcan Megabolter", "Plasma Blast Gun")
    titan(page, "Warhound 1").get_by_role("button", name="Copy").tap()
    expect(titan(page, "Warhound 2").get_by_label("Right arm", exact=True)).to_have_value("Plasma Blast Gun")
    expect(page.get_by_label("Left arm", exact=True)).to_have_count(5)
    assert 20 < int(page.evaluate("sessionStorage.taps")) <= 45

    # Then it is legal, its total is in view, and it was saved
    expect(page.locator("#verdict")).to_have_text("Legal")
    expect(page.locator("#total")).to_be_in_viewport(ratio=1)
    total = page.locator("#total").inner_text()
    page.reload()
    assert page.locator("#total").inner_text() == total
    assert_accessible(page)


def test_arrow_keys_look_through_the_maniples_and_only_enter_adds_one(page):
    adding = page.get_by_label("Add a maniple")
    for key in ("ArrowDown", "Escape", "ArrowDown", "ArrowDown", "ArrowDown"):
        adding.press(key)
    third = adding.input_value()

    adding.press("Enter")

    expect(page.get_by_role("button", name="Undo")).to_contain_text(third)
    page.get_by_role("link", name="History").click()
    expect(page.get_by_text("Added ")).to_have_count(1)


def test_a_change_keeps_focus_and_scroll_and_can_be_undone(page):
    choose(page, "Add a maniple", "Venator")
    left = titan(page, "Warhound 2").get_by_label("Left arm", exact=True)
    left.focus()
    top = left.bounding_box()["y"]

    left.select_option("Plasma Blast Gun")

    undo = page.get_by_role("button", name="Undo")
    expect(undo).to_contain_text("Plasma Blast Gun")
    expect(left).to_be_focused()
    assert left.bounding_box()["y"] == pytest.approx(top, abs=1)
    undo.tap()
    expect(left).to_have_value("")


def test_a_legio_is_taken_off_by_choosing_none(page):
    choose(page, "Add a maniple", "Venator")
    choose(page, "Legio", "Gryphonicus")
    undo = page.get_by_role("button", name="Undo")
    expect(undo).to_contain_text("Gryphonicus")

    page.get_by_label("Legio", exact=True).select_option(label="None")

    expect(undo).to_contain_text("no Legio")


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


def test_a_choice_made_before_the_scripts_arrive_is_saved_and_no_other_field_is_sent(page):
    held, sent, address = [], [], page.url
    page.goto("about:blank")
    page.route("**/builder.js", lambda route: held.append(route))
    page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data))
    with page.expect_request("**/builder.js"):
        page.goto(address, wait_until="commit")

    choose(page, "Add a maniple", "Venator")
    held[0].continue_()

    expect(titan(page, "Reaver 1")).to_be_visible()
    assert ["Venator" in body for body in sent] == [True]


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
    page.get_by_role("link", name="Share").click()
    held[0].continue_()

    card = page.get_by_role("listitem").filter(has=page.get_by_role("heading", name="Ember"))
    expect(card).to_contain_text("Vulcan Megabolter")
    expect(card).to_contain_text("Plasma Blast Gun")


def test_what_is_added_comes_into_view_and_takes_the_focus(page):
    page.get_by_label("Add a maniple").focus()
    choose(page, "Add a maniple", "Venator")

    expect(page.get_by_role("group", name="Venator")).to_be_focused()
    expect(page.get_by_role("heading", name="Reaver 1")).to_be_in_viewport()


def test_a_change_whose_answer_was_lost_is_shown_as_unsaved_and_counts_once(page, console_errors):
    # Given a change that reached the site, though its answer did not come back
    page.route("**/edit/", lambda route: (route.fetch(), route.abort()), times=1)
    choose(page, "Add a maniple", "Venator")
    expect(page.get_by_text("A change is not saved")).to_be_visible()
    expect(page.get_by_label("Add a maniple")).to_have_value("Venator")

    # When it is sent again
    page.get_by_role("button", name="Send again").tap()

    # Then the force has one maniple, and nothing is left unsaved
    expect(page.get_by_role("group", name="Venator")).to_have_count(1)
    expect(page.get_by_text("A change is not saved")).to_be_hidden()
    assert all("ERR_FAILED" in error or "htmx:" in error for error in console_errors)
    console_errors.clear()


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
