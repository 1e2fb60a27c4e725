"""The battle pages on 360 px phones, against a running site."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.battles.support import COMBAT, start
from tests.support.site import unused_name


def signed_up(page, site):
    name = unused_name()
    page.goto(site.url + "/signup/")
    page.fill("[name=username]", name)
    for field in page.locator("[type=password]").all():
        field.fill("a long enough password")
    page.locator("main form button").first.click()
    expect(page.locator(".account")).to_have_text(name)
    return name


def post(page, url, body):
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    reply = page.request.post(url, data=body, headers={"X-CSRFToken": token})
    assert reply.status == 201, reply.text()
    return reply.json()


@pytest.fixture
def table(phone, common_site):
    """Two phones on one battle."""
    red, blue = phone(), phone(color_scheme="dark")
    signed_up(red, common_site)
    battle = post(red, f"{common_site.url}/api/v1/battles/", start(signed_up(blue, common_site)))
    post(red, f"{common_site.url}/api/v1/battles/{battle['id']}/entries/", COMBAT)
    for page in (red, blue):
        page.goto(common_site.url + battle["url"])
    return red, blue


def assert_fits_and_is_accessible(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    report = Axe().run(page)
    assert report.violations_count == 0, report.generate_report()


def gauge(page, label):
    return page.locator(".terminal.current .gauge", has_text=label)


def test_two_phones_share_taps_dice_and_undo(table):
    red, blue = table
    expect(blue.locator(".terminal:visible h2")).to_have_text("Jackal")
    red.get_by_role("button", name="Heat the reactor", exact=True).dblclick()
    blue.get_by_role("link", name="Patient Anvil").tap()
    expect(gauge(blue, "reactor").locator(".at")).to_have_text("3")

    red.locator(".switch:visible", has_text="Apocalypse").get_by_role("link").tap()
    sheet = red.locator(".sheet")
    sheet.get_by_label("Jackal").check()
    sheet.get_by_label("Long").check()
    expect(sheet.locator(".odds-figures")).to_contain_text("%")
    assert_fits_and_is_accessible(red)
    sheet.get_by_role("button", name="Record").tap()
    for face in "12356":
        red.locator(f"[data-face='{face}']").tap()
    red.get_by_role("button", name="Enter", exact=True).tap()

    expect(blue.locator(".asks")).to_contain_text("Voids to Full")
    blue.locator(".sheet").get_by_role("button", name="No").tap()
    expect(blue.locator(".asks")).to_contain_text("save")
    blue.fill("[name=typed]", "1 2 2 7")
    blue.keyboard.press("Enter")
    expect(blue.locator(".refusal")).to_contain_text("7")
    red.get_by_role("button", name="Cool the reactor", exact=True).tap()
    expect(gauge(blue, "reactor").locator(".at")).to_have_text("2")
    expect(blue.locator("[name=typed]:visible")).to_have_value("1 2 2 7")
    assert_fits_and_is_accessible(blue)
    blue.locator("[name=typed]:visible").fill("1225")
    blue.keyboard.press("Enter")

    expect(red.locator(".last-roll")).to_contain_text("1, 2, 2, 5")
    red.get_by_role("link", name="Jackal").tap()
    expect(gauge(red, "shields")).to_contain_text("Collapsed")
    red.locator("#undo").tap()
    expect(gauge(red, "shields")).not_to_contain_text("Collapsed")


def test_a_weapon_chosen_while_a_tap_is_on_its_way_opens_after_it(table):
    red, _ = table
    held = []
    red.route(
        "**/battles/**", lambda route: held.append(route) if route.request.method == "POST" else route.continue_()
    )
    with red.expect_request(lambda request: request.method == "POST"):
        red.get_by_role("button", name="Heat the reactor", exact=True).tap()

    red.locator(".switch:visible", has_text="Apocalypse").get_by_role("link").tap()
    expect(gauge(red, "reactor")).to_contain_class("unsent")
    held[0].continue_()

    expect(red.locator(".log li")).to_have_count(3)
    expect(red.locator(".sheet").get_by_label("Jackal")).to_be_visible()


def test_taps_made_without_signal_arrive_once_and_the_same_hit_is_queried(table, console_errors):
    red, blue = table
    red.context.set_offline(True)
    for name in ("Heat the reactor", "Heat the reactor", "Lose a shield"):
        red.get_by_role("button", name=name, exact=True).tap()
    expect(red.locator("#unsent")).to_contain_text("3 unsent")
    expect(gauge(red, "reactor").locator(".at")).to_have_text("3")
    blue.get_by_role("link", name="Patient Anvil").tap()
    blue.get_by_role("button", name="Lose a shield").tap()
    expect(blue.locator(".log li")).to_have_count(3)

    red.context.set_offline(False)
    expect(red.locator(".dock")).to_contain_text("One hit or two?")
    red.get_by_role("button", name="Heat the reactor", exact=True).tap()
    red.locator("#take-back").tap()
    red.reload()
    expect(red.locator(".refusal dt")).to_have_text(["Entry 3", "Yours"])
    assert_fits_and_is_accessible(red)
    expect(blue.locator(".log li")).to_have_count(5)
    red.get_by_role("button", name="Two: add mine").tap()
    expect(blue.locator(".log li")).to_have_count(6)
    console_errors[:] = [error for error in console_errors if "ERR_INTERNET_DISCONNECTED" not in error]


def test_a_whole_titan_fits_the_screen_and_an_outcome_takes_five_taps(table):
    red, blue = table
    facts, dock = (red.locator(part).bounding_box() for part in (".terminal.current .facts", ".dock"))
    assert facts["y"] + facts["height"] <= dock["y"]
    for control in red.locator("#board :is(button, a):visible").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44, control.evaluate("element => element.outerHTML")

    red.get_by_role("button", name="Damage", exact=True).tap()
    for track, lost in (("Void shields", "2"), ("Body Structure", "3"), ("Body critical", "1")):
        red.get_by_role("radiogroup", name=track).get_by_label(lost).tap()
    blue.get_by_role("button", name="Lose a shield").tap()
    expect(red.locator(".log li")).to_have_count(3)
    assert_fits_and_is_accessible(red)
    red.get_by_role("button", name="Record").tap()
    expect(blue.locator(".log li")).to_have_count(4)
    blue.get_by_role("link", name="Patient Anvil").tap()
    expect(gauge(blue, "shields")).to_contain_text("2 left")
    expect(blue.locator(".terminal.current .bank", has_text="Body")).to_contain_text("Level 1")


def test_a_result_alone_names_the_winner_and_credits_the_kill(table):
    red, blue = table
    red.get_by_role("link", name="Enter the result").tap()
    red.fill("[name='score:red']", "14")
    red.fill("[name='score:blue']", "3")
    expect(red.locator("#verdict")).to_have_text("Gate Wardens wins, 14 to 3")
    red.get_by_role("checkbox", name="Vixen").tap()
    red.get_by_role("radio", name="Patient Anvil").tap()
    assert_fits_and_is_accessible(red)
    red.get_by_role("button", name="Save the result").tap()
    for page in table:
        expect(page.locator("#outcome")).to_have_text("Gate Wardens wins")
        expect(page.locator(".debrief").first).to_contain_text("It would have earned 6.")
    assert_fits_and_is_accessible(blue)


def test_the_keyboard_keeps_its_place_and_ending_asks_before_it_gives_away_a_secret(table):
    red, _ = table
    red.get_by_role("button", name="Heat the reactor", exact=True).press("Enter")
    expect(red.locator(".log li")).to_have_count(3)
    expect(red.get_by_role("button", name="Heat the reactor", exact=True)).to_be_focused()
    red.get_by_role("button", name="Cool the reactor", exact=True).press("Enter")  # Which disables it.
    expect(red.locator(".log li")).to_have_count(4)
    expect(red.get_by_role("button", name="Heat the reactor", exact=True)).to_be_focused()
    red.locator("#undo").press("Enter")
    expect(red.locator(".log li")).to_have_count(5)
    expect(red.locator("#undo")).to_be_focused()

    red.get_by_role("link", name="Add a secret").press("Enter")
    red.get_by_label("Secret", exact=True).fill("Ambush")
    red.keyboard.press("Enter")
    expect(red.locator(".log li")).to_have_count(6)
    red.get_by_role("button", name="End the battle").press("Enter")
    expect(red.get_by_role("dialog")).to_contain_text("Undo cannot hide it again")
    red.get_by_role("button", name="End it").press("Enter")
    expect(red.locator("#outcome")).to_be_visible()
    expect(red.locator(".log li")).to_have_count(7)
