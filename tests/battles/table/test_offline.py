"""Two phones in a hall whose wifi drops, with and without what browsers keep for HTTPS."""

import contextlib

import pytest
from playwright.sync_api import Error, expect

from tests.battles.support import COMBAT, MISSILES, tap
from tests.battles.table.test_browser import REACTOR, SHIELDS
from tests.support.site import HALL
from tests.support.table import Table

MOVEMENT = {"type": "phase", "round": 1, "phase": "movement"}


def wait_for_copy(page):
    page.evaluate("""async () => {
      await navigator.serviceWorker.ready;
      while (!(await caches.match("/static/battles/table/main.js"))) await new Promise((done) => setTimeout(done, 50));
    }""")


def signal(table, on):
    table.page.context.set_offline(not on)


@pytest.mark.parametrize("host", ["127.0.0.1", HALL])
def test_changes_without_signal_outlast_a_reload_and_arrive_once(seated, host):
    red, blue = seated(COMBAT, host=host)
    url, secure = red.page.url, host != HALL
    assert red.page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [secure] * 2
    if secure:
        wait_for_copy(red.page)

    # Five changes with no signal, and one more that is taken back, while the other phone plays on
    red.pick("Patient Anvil")
    signal(red, False)
    for track, hole in ((REACTOR, 4), (REACTOR, 3), (SHIELDS, 3), ("Body Structure", 4)):
        red.put_marker(track, hole)
    red.press("Card: Gatling", "Disable: Gatling")
    red.put_marker("Head Structure", 2)
    red.press("Undo")
    expect(red.unsent).to_have_text("No signal · 5 unsent")
    blue.pick("Jackal")
    blue.put_marker(SHIELDS, 2)
    blue.has_logged(3)

    # Only a secure page opens again without signal. On plain HTTP the changes wait, even if the tab is closed
    with contextlib.nullcontext() if secure else pytest.raises(Error, match="DISCONNECTED"):
        red.page.reload()
    if secure:
        expect(red.unsent).to_contain_text("5 unsent")
        red.has_marker(REACTOR, 3)
        signal(red, True)
    else:
        closed, red = red.page, Table(red.page.context.new_page())
        closed.close()
        signal(red, True)
        red.page.goto(url)
    second_tab = Table(red.page.context.new_page())
    second_tab.page.goto(url)

    for table in (red, blue, second_tab):
        table.has_logged(8)
    expect(red.unsent).to_be_empty()
    red.pick("Patient Anvil")
    red.has_marker(REACTOR, 3)
    assert red.lines() == blue.lines()


def test_a_tap_whose_answer_was_lost_counts_once_and_can_be_taken_back(seated):
    red, blue = seated(COMBAT, host=HALL)

    def lose_the_answer(route):
        if route.request.method == "POST":
            headers = {name: value for name, value in route.request.all_headers().items() if name != "origin"}
            route.fetch(url=route.request.url.replace(HALL, "127.0.0.1"), headers=headers, max_redirects=0)
        route.abort()

    red.page.route("**/battles/**", lose_the_answer)
    red.put_marker(REACTOR, 2)
    expect(red.unsent).to_contain_text("1 unsent")
    blue.has_logged(3)
    red.press("Undo")
    red.page.unroute_all(behavior="wait")
    red.has_logged(4)
    red.has_marker(REACTOR, 1)


def test_an_attack_is_declared_without_signal_and_goes_on_when_it_returns(seated):
    red, blue = seated(COMBAT)
    red.pick("Patient Anvil")
    red.page.reload()
    signal(red, False)
    red.fire("Missiles")
    red.answer("How many hit?", 3)
    expect(red.unsent).to_have_text("No signal · 1 unsent · what follows needs signal")
    signal(red, True)
    expect(blue.screen).to_contain_text("3 hit")


def test_the_same_hit_from_two_phones_is_queried_even_after_a_reload(seated):
    red, blue = seated(COMBAT)
    for table in (red, blue):
        table.pick("Patient Anvil")
    signal(red, False)
    red.put_marker(SHIELDS, 2)
    blue.put_marker(SHIELDS, 2)
    blue.has_logged(3)
    signal(red, True)
    expect(red.alert).to_contain_text("One hit or two?")
    red.page.reload()
    red.press("Two: add mine")
    blue.has_marker(SHIELDS, 3)


def test_unsent_changes_that_meet_an_ended_battle_can_go_in_before_its_end(seated):
    red, blue = seated(COMBAT)
    red.pick("Patient Anvil")
    signal(red, False)
    for track, hole in ((REACTOR, 3), (SHIELDS, 2), ("Body Structure", 4)):
        red.put_marker(track, hole)
    blue.more("End the battle")
    expect(blue.verdict).to_be_visible()

    signal(red, True)
    expect(red.alert).to_contain_text("2 more wait behind it")
    red.press("Add to the log")

    blue.pick("Patient Anvil")
    for track, hole in ((REACTOR, 3), (SHIELDS, 2), ("Body Structure", 4)):
        blue.has_marker(track, hole)
    expect(blue.verdict).to_be_attached()
    expect(red.alert).to_be_empty()


def test_a_late_next_phase_is_dropped_and_a_doubled_one_counts_once(seated):
    red, blue = seated(MOVEMENT)
    signal(red, False)
    red.more("Next: Damage Control")
    blue.press("More")
    blue.control("Next: Damage Control").dblclick()
    blue.has_logged(3)
    blue.more("Next: Combat")
    blue.has_logged(4)

    signal(red, True)

    expect(red.page.locator(".clock")).to_contain_text("Combat")
    expect(red.unsent).to_be_empty()
    assert (len(red.lines()), red.alert.inner_text()) == (4, "")


@pytest.mark.parametrize(("reply", "hole"), [("One: count it once", 2), ("Two: add mine", 3)])
def test_a_shield_tapped_down_while_its_save_waits_is_queried_and_the_attack_closes(seated, reply, hole):
    red, blue = seated(COMBAT, MISSILES | {"answers": {"hit": [6, 6, 1, 1, 1]}, "interactive": "brief"})
    red.pick("Jackal")
    red.put_marker(SHIELDS, 2)
    blue.has_logged(4)

    blue.answer("failed", 1)
    blue.press(reply)

    expect(blue.question).to_have_count(0)
    blue.pick("Jackal")
    blue.has_marker(SHIELDS, hole)


def test_undo_tapped_twice_before_the_reply_never_undoes_itself(seated):
    red, _ = seated(tap("anvil", reactor=1), tap("anvil", reactor=1))
    red.pick("Patient Anvil")
    signal(red, False)
    red.press("Undo")
    red.control("Undo").tap(force=True)
    signal(red, True)
    red.has_logged(4)
    red.has_marker(REACTOR, 2)
    red.press("Undo")
    red.has_marker(REACTOR, 1)


def test_a_refused_attack_never_starts_unasked(seated):
    red, blue = seated(COMBAT)
    blue.pick("Vixen")
    blue.fire("Laser Destructor")
    signal(blue, False)
    red.pick("Patient Anvil")
    red.fire("Missiles", at="Jackal")
    red.answer("How many hit?", 2)
    red.has_logged(3)
    blue.answer("How many hit?", 2)
    signal(blue, True)
    expect(blue.alert).to_contain_text("still waits")
    url = blue.page.url
    blue.page.goto("about:blank")
    red.answer("failed", 0)
    red.has_logged(4)

    blue.page.goto(url)

    blue.press("Dismiss")
    blue.put_marker(REACTOR, 2)
    red.has_logged(5)
    assert "reactor" in red.lines()[0]


def test_signing_out_drops_the_kept_page(seated):
    red, _ = seated()
    wait_for_copy(red.page)
    red.page.set_viewport_size({"width": 1200, "height": 800})
    red.press("Account", "Sign out")
    expect(red.page.locator(".account")).to_have_text("Sign in")
    assert red.page.evaluate("caches.keys()") == []
