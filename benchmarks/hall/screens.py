"""From a tap on one phone to the other's screen, in Chromium, through each release's real page."""

import random
from statistics import median

from harness.timing import require
from playwright.sync_api import Browser, Page, sync_playwright

from hall.phones import POLL_SECONDS
from hall.releases import Hall
from tests.support.browser import PHONE, QUIET, chromium_path

TAPS = 30
BATTLE = 1
_NOTE_TAPS = 'addEventListener("click", () => (window.tapped = Date.now()), true)'
# Gives the time of the first frame that shows a newer entry.
_AWAIT_NEWS = """() => {
  const last = () => document.getElementById("board").dataset.last;
  const before = last();
  window.shown = new Promise((resolve) => {
    const watch = new MutationObserver(() => {
      if (last() === before) return;
      watch.disconnect();
      requestAnimationFrame(() => resolve(Date.now()));
    });
    watch.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
}"""


def news_delays(halls: list[Hall]) -> list[float]:
    """The median in each hall, in milliseconds. Taps come at seeded moments, spread evenly between two polls."""
    path = chromium_path()
    require(path, "Chromium is not on PATH: install it, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        return [_median_delay(browser, hall) for hall in halls]


def _median_delay(browser: Browser, hall: Hall) -> float:
    tapper, watcher = _page(browser, hall, 0), _page(browser, hall, 1)
    tapper.evaluate(_NOTE_TAPS)
    pauses = [POLL_SECONDS * (0.2 + number / TAPS) for number in range(TAPS)]
    delays = []
    for number, pause in enumerate(random.Random(0).sample(pauses, TAPS)):
        watcher.evaluate(_AWAIT_NEWS)
        tapper.wait_for_timeout(1000 * pause)
        tapper.locator(hall.release.vent if number % 2 else hall.release.pip).click()
        delays.append(watcher.evaluate("window.shown") - tapper.evaluate("window.tapped"))
    for page in (tapper, watcher):
        page.context.close()
    return float(median(delays))


def _page(browser: Browser, hall: Hall, player: int) -> Page:
    address, cookie = hall.seats[2 * BATTLE + player]
    name, _, value = cookie.partition("=")
    # Over a hall's plain HTTP there is no service worker.
    context = browser.new_context(viewport={"width": PHONE["width"], "height": PHONE["height"]})
    context.add_init_script("delete Navigator.prototype.serviceWorker")
    context.add_cookies([{"name": name, "value": value, "url": hall.site.url}])
    page = context.new_page()
    page.goto(f"{hall.site.url}{address}?unit=red0")
    return page
