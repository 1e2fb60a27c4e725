"""Taps the page's controls as a thumb would, and counts the taps and the scrolls."""

import re
import sys
from collections import Counter
from pathlib import Path

from playwright.sync_api import Locator, Page

_WATCH_REQUESTS = """{
  const send = window.fetch;
  window.requestsOpen = 0;
  window.fetch = async (...parts) => {
    window.requestsOpen++;
    try {
      const reply = await send(...parts);
      await reply.clone().text();
      return reply;
    } finally { window.requestsOpen--; }
  };
}"""
_SETTLED = """async () => {
  for (let quiet = 0, tries = 0; quiet < 3; tries++) {
    if (tries > 3000) throw new Error("The page did not settle.");
    await new Promise((wake) => setTimeout(wake, 15));
    quiet = window.requestsOpen || document.querySelector("#board [aria-disabled]") ? 0 : quiet + 1;
  }
}"""
# Whatever clips or covers a control takes its place at the middle of an edge.
_WHOLLY_IN_VIEW = """(control) => {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  return [[x, y], [x, top + 1], [x, bottom - 1], [left + 1, y], [right - 1, y]]
    .every((point) => control.contains(document.elementFromPoint(...point)));
}"""


class Thumb:
    def __init__(self, page: Page, address: str, screenshots: Path | None) -> None:
        self.page, self._screenshots = page, screenshots
        self.taps: Counter[str] = Counter()  # By what the player was `doing`.
        self.doing = ""
        self.scrolls = 0
        page.add_init_script(_WATCH_REQUESTS)
        page.goto(address)
        page.evaluate(_SETTLED)

    def find(self, selector: str) -> Locator:
        return self.page.locator(selector).filter(visible=True).first

    def tap(self, selector: str) -> None:
        control = self.find(selector)
        if self._screenshots:
            name = re.sub(r"\W+", "-", f"{self.taps.total() + 1:03} {self.doing} {selector}")[:90]
            self.page.screenshot(path=self._screenshots / f"{name}.png")
        if not control.evaluate(_WHOLLY_IN_VIEW):
            print(f"Tap {self.taps.total() + 1} needed a scroll, to {selector}", file=sys.stderr)
            self.scrolls += 1
            control.evaluate("(control) => control.scrollIntoView({ block: 'center' })")
        self.taps[self.doing] += 1
        control.tap()
        self.page.evaluate(_SETTLED)

    def follow(self, selector: str) -> None:
        """Taps a control that leads to another page."""
        self.taps[self.doing] += 1
        with self.page.expect_navigation():
            self.find(selector).tap()

    def press(self, words: str) -> None:
        self.tap(f'#board button:has-text("{words}")')

    def pick(self, unit: str) -> None:
        """Brings up the unit's terminal, unless it is on show."""
        if self.find(".screen").count():
            self.tap('.screen [data-shows="unit"]')
        if not self.find(f'.stage .current[data-unit="{unit}"]').count():
            self.tap(f'.glance [data-picks="{unit}"]')

    def choose(self, name: str, value: object) -> None:
        """Ticks an option that is not ticked yet. A list costs two taps, and so does a menu."""
        within = ".screen" if self.find(".screen").count() else ".stage .current"
        form, option = f"{within}:visible", f'input[name="{name}"][value="{value}"]'
        if self.find(f'{form} select[name="{name}"]').count():
            self.tap(f'{form} select[name="{name}"]')
            self.taps[self.doing] += 1
            self.find(f'{form} select[name="{name}"]').select_option(str(value))
        elif not self.page.locator(f"{form} {option}").first.is_checked():
            if not self.find(f"{form} label:has({option})").count():
                self.tap(f"{form} details:has({option}) > summary")
            self.tap(f"{form} label:has({option})")
            if self.find(f"{form} [data-folds]").count():
                self.tap(f"{form} [data-folds]")
