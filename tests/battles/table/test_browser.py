"""The battle pages on small phones, against a running site."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import battles
from rules_core.registry import ruleset_named
from tests.battles.support import COMBAT, force, titan
from tests.support.accessibility import assert_accessible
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


def post(page, url, body, status=201):
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    reply = page.request.post(url, data=body, headers={"X-CSRFToken": token})
    assert reply.status == status, reply.text()
    return reply.json()


def assert_fits_and_is_accessible(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    report = Axe().run(page)
    assert report.violations_count == 0, report.generate_report()


REACTOR, SHIELDS = "Plasma reactor", "Void shields"
OLD_BROWSER = """
  delete AbortSignal.timeout;
  for (const name of ["popover", "showPopover", "hidePopover"]) delete HTMLElement.prototype[name];
  for (const name of ["ariaBusy", "ariaCurrent", "ariaDisabled"]) delete Element.prototype[name];
  delete SubmitEvent.prototype.submitter;
  delete Array.prototype.at;
  for (const owner of [Element.prototype, Document.prototype]) {
    for (const name of ["matches", "closest", "querySelector", "querySelectorAll"]) {
      const native = owner[name];
      if (native) owner[name] = function (selector) {
        if (/:has|:popover-open|:focus-visible/.test(selector)) throw new SyntaxError(selector);
        return native.call(this, selector);
      };
    }
  }"""


def test_an_attack_goes_by_counts_and_its_save_comes_to_the_other_phone(seated):
    red, blue = seated(COMBAT)
    red.pick("Patient Anvil")
    assert_accessible(red.page)
    red.fire("Missiles", at="Vixen")
    red.press("Odds")
    expect(red.screen).to_contain_text("%")
    red.page.keyboard.press("Escape")
    assert_accessible(red.page)
    red.answer("How many hit?", 4)

    expect(blue.question).to_contain_text("failed")
    blue.press("Change: 4 hit")
    blue.type_dice("How many hit?", "1 2 3 4 7")
    expect(blue.alert).to_contain_text("7")
    expect(blue.screen.locator("[name=typed]")).to_have_value("1 2 3 4 7")
    blue.type_dice("How many hit?", "1 2 3 4 5")
    expect(blue.question).to_contain_text("failed")
    assert_accessible(blue.page)
    blue.answer("failed", 2)

    expect(red.screen.get_by_role("heading", level=2)).to_contain_text("Gatling")  # Her next weapon,
    expect(red.screen.get_by_role("radio", name="Vixen", include_hidden=True)).to_be_checked()  # at the same target.
    blue.pick("Vixen")
    blue.has_marker(SHIELDS, 3)
    blue.press("Undo")
    blue.pick("Vixen")
    blue.has_marker(SHIELDS, 1)


def test_a_tap_on_a_pip_shows_in_the_terminal_and_the_glance_row_before_any_reply(seated):
    red, blue = seated()
    red.pick("Patient Anvil")
    held = []
    red.page.route("**/battles/**", lambda route: held.append(route))

    red.put_marker(REACTOR, 4)
    red.put_marker(REACTOR, 3)

    red.has_marker(REACTOR, 3)
    expect(red.glance("Patient Anvil").locator(".heat .lit")).to_have_count(2)
    red.pick("Vixen")
    red.page.unroute_all()
    blue.pick("Patient Anvil")
    blue.has_logged(3)
    blue.has_marker(REACTOR, 3)


def every_class(opponent):
    """One armed Titan of each class, shared between the two sides."""
    rules, units = ruleset_named("titanicus-2018").forces, []
    for number, machine in enumerate(rules.machines()):
        units.append(titan(f"Titan {number}", machine.value, armed(rules, machine.value)))
    sides = [
        {"id": "red", "force": force("Gate Wardens", "loyalist", *units[::2])},
        {"id": "blue", "force": force("Night Pack", "traitor", *units[1::2]), "player": opponent},
    ]
    return {"type": "start", "ruleset": "titanicus-2018", "rules": "advanced", "sides": sides}


def armed(rules, kind):
    """The last weapon that the builder offers for each of its mounts."""

    def fields(panel):
        return [*panel.fields, *(field for child in panel.panels for field in fields(child))]

    offered = fields(rules.layout(force("Unarmed", "loyalist", titan("Titan", kind, {})), ()))
    mounts = {field.name.rpartition(".")[2]: field for field in offered if field.options}
    return {mount: mounts[mount].options[-1].value for mount in ("left", "right", "carapace") if mount in mounts}


@pytest.mark.parametrize("phase", ["strategy", "combat"])
def test_every_class_of_titan_fits_a_small_phone_with_no_scrolling(seated, phase):
    red, _ = seated({"type": "phase", "round": 1, "phase": phase}, battle=every_class)
    for number in range(len(ruleset_named("titanicus-2018").forces.machines())):
        red.pick(f"Titan {number}")
        assert red.terminal.get_by_role("link").count() >= 2  # Its weapons.
        assert red.overflowing() == [], red.terminal.inner_text()


def test_a_result_alone_names_the_winner_and_credits_the_kill(seated):
    red, blue = seated(COMBAT)
    red.press("More")
    assert_accessible(red.page)
    red.press("Enter the result")
    red.page.fill("[name='score:red']", "14")
    red.page.fill("[name='score:blue']", "3")
    expect(red.page.locator("#verdict")).to_have_text("Gate Wardens wins, 14 to 3")
    red.page.get_by_role("checkbox", name="Vixen").tap()
    red.page.get_by_role("radio", name="Patient Anvil").tap()
    assert_fits_and_is_accessible(red.page)
    red.press("Save the result")
    for table in (red, blue):
        expect(table.verdict).to_have_text("Gate Wardens wins")
        expect(table.page.get_by_role("list", name="Crews")).to_contain_text("It would have earned 6.")
    assert_accessible(blue.page)


def test_the_keyboard_keeps_its_place_and_typing_outlasts_the_other_phones_tap(seated):
    red, blue = seated(COMBAT)
    red.pick("Patient Anvil")
    red.pips(REACTOR).first.press("ArrowRight")
    red.page.keyboard.press("Enter")
    red.has_logged(3)
    expect(red.pips(REACTOR).nth(1)).to_be_focused()

    red.more("Points")
    red.screen.get_by_label("For", exact=True).fill("The old bri")
    blue.put_marker(SHIELDS, 2)
    red.has_logged(4)
    expect(red.screen.get_by_label("For", exact=True)).to_have_value("The old bri")
    expect(red.screen.get_by_label("For", exact=True)).to_be_focused()


def test_ending_asks_before_it_gives_away_a_secret(seated):
    red, _ = seated({"type": "secret", "side": "red", "name": "Ambush"})
    red.more("End the battle")
    expect(red.page.get_by_text("Undo cannot hide it again")).to_be_visible()
    red.press("End it")
    expect(red.verdict).to_be_visible()


def test_a_warning_about_the_last_action_is_in_view(seated):
    red, _ = seated(COMBAT, {"type": "phase", "round": 1, "phase": "movement"})
    expect(red.dock.get_by_role("status")).to_contain_text("already reached")
    assert red.overflowing() == []


def test_a_laptop_shows_both_forces_side_by_side(seated):
    red, _ = seated(COMBAT)
    red.page.set_viewport_size({"width": 1280, "height": 800})
    anvil, jackal = (red.page.get_by_role("article", name=name).bounding_box() for name in ("Anvil", "Jackal"))
    assert anvil["y"] == jackal["y"]
    assert anvil["x"] + anvil["width"] <= jackal["x"]


def test_a_browser_without_the_newer_features_draws_its_taps_and_follows_the_other_phone(seated):
    red, blue = seated(COMBAT, script=OLD_BROWSER)
    red.pick("Patient Anvil")
    red.put_marker(REACTOR, 2)
    red.fire("Missiles", at="Vixen")
    red.answer("How many hit?", 1)
    blue.answer("save", "Failed")
    red.has_logged(5)
    styles = "".join(path.read_text() for path in Path(battles.__file__).parent.glob("static/battles/table/*.css"))
    assert re.findall(r":has\(|:popover|color-mix\(|light-dark\(", styles) == []
