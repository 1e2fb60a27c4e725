"""Two phones in a hall whose wifi drops, with and without what browsers keep for HTTPS."""

import contextlib
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import Error, expect

from tests.battles.support import COMBAT, start
from tests.battles.table.test_browser import gauge, signed_up
from tests.support.site import HALL

POST = """async ([url, body]) => {
  const headers = { "Content-Type": "application/json", ...JSON.parse(document.body.getAttribute("hx-headers")) };
  return (await fetch(url, { method: "POST", headers, body: JSON.stringify(body) })).json();
}"""
NO_SIGNAL = ("ERR_INTERNET_DISCONNECTED", "ERR_FAILED", "fetching the script")


@pytest.fixture
def seated(phone, common_site, console_errors):
    def two_phones(host):
        red, blue, site = phone(), phone(), SimpleNamespace(url=common_site.url.replace("127.0.0.1", host))
        signed_up(red, site)
        battle = red.evaluate(POST, ["/api/v1/battles/", start(signed_up(blue, site))])
        red.evaluate(POST, [f"/api/v1/battles/{battle['id']}/entries/", COMBAT])
        for page in (red, blue):
            page.goto(site.url + battle["url"])
        return red, blue

    yield two_phones
    console_errors[:] = [error for error in console_errors if not any(sign in error for sign in NO_SIGNAL)]


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=re.compile(f"^{name}")).tap()


def log_of(page):
    return [" ".join(line.split()) for line in page.locator(".log summary").all_text_contents()]


def wait_for_copy(page):
    page.evaluate("""async () => {
      await navigator.serviceWorker.ready;
      while (!(await caches.match("/static/battles/board.js"))) await new Promise((done) => setTimeout(done, 50));
    }""")


@pytest.mark.parametrize("host", ["127.0.0.1", HALL])
def test_ten_changes_without_signal_outlast_a_reload_and_arrive_once(seated, host):
    red, blue = seated(host)
    url, secure, dialogs = red.url, host != HALL, []
    red.on("dialog", lambda dialog: dialogs.append(dialog.message))
    assert red.evaluate("[isSecureContext, 'serviceWorker' in navigator, 'randomUUID' in crypto]") == [secure] * 3
    if secure:
        wait_for_copy(red)

    # Ten changes with no signal, and one more that is taken back, while the other phone plays on
    red.context.set_offline(True)
    press(red, *["Heat the reactor"] * 3, "Plasma reactor: one better", *["Lose a shield"] * 2)
    press(red, *["Damage the body"] * 3, "Disable: Gatling", "Damage the head")
    expect(red.locator("#take-back")).to_have_text("Undo Patient Anvil: Damage the head")
    red.locator("#take-back").tap()
    expect(red.locator("#unsent")).to_have_text("No signal · 10 unsent")
    press(blue, "Lose a shield")
    expect(blue.locator(".log li")).to_have_count(3)

    # Only a secure page opens again without signal. On plain HTTP the changes wait, even if the tab is closed
    with contextlib.nullcontext() if secure else pytest.raises(Error, match="DISCONNECTED"):
        red.reload()
    if secure:
        expect(red.locator("#unsent")).to_contain_text("10 unsent")
        expect(gauge(red, "reactor").locator(".at")).to_have_text("3")
        red.context.set_offline(False)
    else:
        closed, red = red, red.context.new_page()
        closed.close()
        red.context.set_offline(False)
        red.goto(url)
    second_tab = red.context.new_page()
    second_tab.goto(url)

    for page in (red, blue, second_tab):
        expect(page.locator(".log li")).to_have_count(13)
    expect(red.locator("#unsent")).to_be_hidden()
    expect(gauge(red, "reactor")).to_contain_text("Hole 3")
    press(blue, "End the battle")
    for page in (red, blue):
        expect(page.locator("#outcome")).to_be_visible()
    assert log_of(red) == log_of(blue)
    assert (len(log_of(red)), dialogs) == (14, [])


def test_a_tap_whose_answer_was_lost_counts_once_and_can_be_taken_back(seated):
    red, blue = seated(HALL)

    def lose_the_answer(route):
        if route.request.method == "POST":
            headers = {name: value for name, value in route.request.all_headers().items() if name != "origin"}
            route.fetch(url=route.request.url.replace(HALL, "127.0.0.1"), headers=headers, max_redirects=0)
        route.abort()

    red.route("**/battles/**", lose_the_answer)
    press(red, "Heat the reactor")
    expect(red.locator("#unsent")).to_contain_text("1 unsent")
    expect(blue.locator(".log li")).to_have_count(3)
    red.locator("#take-back").tap()
    red.unroute_all(behavior="wait")
    expect(red.locator(".log li")).to_have_count(4)
    expect(gauge(red, "reactor")).to_contain_text("Hole 1")


def test_signing_out_drops_the_kept_page(seated):
    red, _ = seated("127.0.0.1")
    wait_for_copy(red)
    red.set_viewport_size({"width": 1200, "height": 800})
    red.locator(".account").tap()
    press(red, "Sign out")
    expect(red.locator(".account")).to_have_text("Sign in")
    assert red.evaluate("caches.keys()") == []
