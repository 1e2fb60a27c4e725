from playwright.sync_api import expect

from tests.battles.table.test_browser import post, signed_up


def test_a_phone_with_the_wrong_time_follows_the_organiser_and_counts_on_with_no_signal(common_site, phone):
    organiser = phone()
    signed_up(organiser, common_site)
    founded = post(organiser, f"{common_site.url}/api/v1/campaigns/", {"name": "Ash", "ruleset": "titanicus-2018"})
    campaign = f"/campaigns/{founded['id']}/"
    timed = {"type": "configured", "settings": {"round_minutes": 20}}
    post(organiser, f"{common_site.url}/api/v1{campaign}events/", {"events": [timed]})
    watcher = phone(storage_state=organiser.context.storage_state())
    watcher.clock.install(time="2020-01-01")
    watcher.goto(f"{common_site.url}{campaign}screen/")
    clock = watcher.get_by_role("timer")
    expect(clock).to_have_text("20:00 not started")

    organiser.goto(f"{common_site.url}{campaign}organise/")
    for button, words in (("Start the clock", "left"), ("Pause", "paused"), ("Resume", "left")):
        organiser.get_by_role("button", name=button).tap()
        expect(clock).to_contain_text(words)

    watcher.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")
    watcher.clock.fast_forward("10:00")
    expect(clock).to_contain_text("last minutes")
    watcher.clock.fast_forward("10:00")
    expect(clock).to_have_text("00:00 time is up")
    expect(watcher.locator("#round-clock [aria-live]")).to_have_text("Time is up.")
    expect(watcher.locator("#trouble")).to_contain_text("No signal")
