"""Pages follow a stream, and poll only where they cannot have one."""

import pytest
from playwright.sync_api import expect

from tests.battles.support import COMBAT
from tests.battles.table.test_browser import REACTOR, post, signed_up
from tests.campaign.club import END, points, warhounds
from titanledger.front.refusals import TurnedAway


def requests_of(page):
    made = []
    page.on("request", lambda request: made.append(request.url))
    return made


def reloaded(table):
    table.page.clock.install()
    with table.page.expect_response("**/live/"):
        table.page.reload()
    return table


def test_a_quiet_page_asks_nothing_and_news_needs_no_timer(seated):
    red, blue = seated(COMBAT)
    red.pick("Patient Anvil")
    reloaded(blue).pick("Patient Anvil")
    red.put_marker(REACTOR, 2)
    blue.has_marker(REACTOR, 2)
    blue.page.clock.pause_at(blue.page.evaluate("Date.now() / 1000 + 1"))
    made = requests_of(blue.page)

    blue.page.clock.run_for(10_000)
    for hole in (3, 4):  # Both come as patches.
        red.put_marker(REACTOR, hole)
        blue.has_marker(REACTOR, hole)

    assert [url.partition("after=")[2] for url in made] == ["3.0", "4.0"]
    drawn = blue.terminal.inner_text(), blue.lines()
    blue.page.reload()
    assert (blue.terminal.inner_text(), blue.lines()) == drawn


@pytest.mark.parametrize("fault", [lambda route: route.abort(), lambda route: None], ids=["refused", "held back"])
def test_a_page_polls_where_it_cannot_have_a_stream(seated, console_errors, fault):
    red, blue = seated(COMBAT)
    blue.page.route("**/live/", fault)
    blue.page.reload()

    red.pick("Patient Anvil")
    red.put_marker(REACTOR, 3)

    blue.has_logged(3)
    expect(blue.unsent).to_be_empty()
    blue.page.close()
    console_errors[:] = [error for error in console_errors if "ERR_FAILED" not in error]


def test_a_hidden_page_gives_up_its_stream_and_catches_up_when_it_wakes(seated):
    red, blue = seated(COMBAT)
    hide = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with reloaded(blue).page.expect_event("requestfailed", lambda request: request.url.endswith("/live/")):
        blue.page.evaluate(hide, True)
    red.pick("Patient Anvil")
    red.put_marker(REACTOR, 3)
    red.has_logged(3)
    blue.has_logged(2)

    blue.page.evaluate(hide, False)

    blue.has_logged(3)


def test_a_dashboard_shows_a_result_by_itself(common_site, phone):
    ada, bo, api = phone(), phone(), f"{common_site.url}/api/v1"
    names = [signed_up(page, common_site) for page in (ada, bo)]
    campaign = post(ada, f"{api}/campaigns/", {"name": "Ash", "ruleset": "titanicus-2018"})
    post(bo, f"{api}/campaigns/{campaign['id']}/join/", {"invite": campaign["invite"]}, status=200)
    sides = [
        {"id": side, "player": name, "force": warhounds(side)}
        for side, name in zip(("red", "blue"), names, strict=True)
    ]
    start = {
        "type": "start",
        "ruleset": "titanicus-2018",
        "mission": "open",
        "campaign": campaign["id"],
        "sides": sides,
    }
    bo.goto(f"{common_site.url}/campaigns/{campaign['id']}/")

    battle = post(ada, f"{api}/battles/", start)
    for entry in (points("red", 7), END):
        post(ada, f"{api}/battles/{battle['id']}/entries/", entry)

    expect(bo.locator("#battles")).to_contain_text("7–0")
    expect(bo.get_by_text("Catching up")).to_have_count(0)


def test_a_dashboard_takes_down_its_notice_when_the_signal_is_back(common_site, phone, console_errors):
    page = phone()
    signed_up(page, common_site)
    campaign = post(page, f"{common_site.url}/api/v1/campaigns/", {"name": "Ash", "ruleset": "titanicus-2018"})
    page.add_init_script("Math.random = () => 0.99")  # So that the stream is back before the next poll.
    page.goto(f"{common_site.url}/campaigns/{campaign['id']}/")
    page.context.set_offline(True)
    expect(page.locator("#notice")).to_contain_text("did not answer")
    page.wait_for_event("requestfailed", lambda request: "/news/" in request.url)

    page.context.set_offline(False)

    expect(page.locator("#notice")).to_be_hidden()
    console_errors[:] = [error for error in console_errors if "DISCONNECTED" not in error and "htmx:" not in error]


def test_a_lanes_refusal_is_shown_in_its_own_words(seated, console_errors):
    red, _ = seated(COMBAT)
    reply = TurnedAway(503, "busy", "Too many are waiting.").reply_to({"path": "/"})
    red.page.context.route("**/odds/?*", lambda route: route.fulfill(status=reply.status, body=reply.body))
    red.pick("Patient Anvil")
    red.fire("Missiles", at="Vixen")

    red.press("Odds")
    expect(red.screen).to_contain_text("Too many are waiting.")
    red.page.evaluate("htmx.ajax('GET', 'odds/?table', '#odds')")
    expect(red.page.locator("#notice")).to_contain_text("Too many are waiting.")

    console_errors[:] = [error for error in console_errors if "503" not in error]
