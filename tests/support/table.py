"""The live battle page as a player finds it: by each control's role and name."""

import re

from playwright.sync_api import expect

SMALL_PHONE = {"width": 360, "height": 640}
# Whatever is drawn and could be scrolled up or down, with by how many pixels.
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll("#board *")]
  .filter((each) => each === document.documentElement || /auto|scroll/.test(getComputedStyle(each).overflowY))
  .filter((each) => each.scrollHeight > each.clientHeight + 1)
  .map((each) => `${each.className || each.tagName}: ${each.scrollHeight - each.clientHeight}`)"""


def starting(words):
    return re.compile(rf"^\s*{re.escape(words)}(?!\w)")


class Table:
    def __init__(self, page):
        self.page = page
        self.terminal = page.get_by_role("article")
        self.dock = page.get_by_role("region", name="Next step")
        self.screen = page.get_by_role("form")
        self.question = self.screen.get_by_role("heading", level=3)
        self.alert = page.locator("#refusal")
        self.unsent = page.locator("#unsent")
        self.verdict = page.get_by_role("heading", name=re.compile(r" wins$|^A draw$"))
        self.log = page.get_by_role("list", name="Log", include_hidden=True).get_by_role(
            "listitem", include_hidden=True
        )

    def control(self, name):
        """A button, link or fold that is on show, by how its name begins."""
        name = starting(name) if isinstance(name, str) else name
        folds = self.page.locator("summary:visible")  # Playwright gives them no role.
        fold = folds.filter(has_text=name).or_(folds.and_(self.page.get_by_label(name)))
        return self.page.get_by_role("button", name=name).or_(self.page.get_by_role("link", name=name)).or_(fold).first

    def press(self, *names):
        for name in names:
            self.control(name).tap()

    def glance(self, unit):
        return self.page.get_by_role("navigation", name="Units").get_by_role("link", name=starting(unit))

    def pick(self, unit):
        self.glance(unit).tap()
        self.shows(unit)

    def shows(self, unit):
        expect(self.terminal.get_by_role("heading")).to_have_text(unit)

    def pips(self, track):
        return self.terminal.get_by_role("group", name=track, exact=True).get_by_role("button")

    def put_marker(self, track, hole):
        """Holes count from 1."""
        self.pips(track).nth(hole - 1).tap()

    def has_marker(self, track, hole):
        expect(self.pips(track).nth(hole - 1)).to_have_attribute("aria-pressed", "true")

    def fire(self, weapon, at=None):
        self.terminal.get_by_role("link", name=weapon).first.tap()
        expect(self.screen).to_be_visible()
        if at:
            self.glance(at).tap()

    def choose(self, option):
        name = starting(option)
        self.page.get_by_role("radio", name=name).or_(self.page.get_by_role("checkbox", name=name)).first.check()

    def answer(self, asked, key):
        expect(self.screen).to_contain_text(asked)
        self.screen.get_by_role("button", name=starting(str(key))).first.tap()

    def count(self, row, dice):
        self.screen.get_by_role("group", name=row).get_by_role("radio", name=str(dice), exact=True).check()

    def confirm(self):
        self.screen.locator("button.main").tap()

    def type_dice(self, asked, faces):
        expect(self.screen).to_contain_text(asked)
        if self.screen.get_by_text("Enter each die").count():
            self.press("Enter each die")
        if len(faces.split()) == 1 and not self.screen.get_by_role("textbox").count():
            self.screen.get_by_role("button", name=faces, exact=True).last.tap()
        else:
            self.screen.get_by_role("textbox").fill(faces)
            self.screen.get_by_role("button", name="Enter", exact=True).first.tap()

    def more(self, *names):
        self.press("More", *names)

    def has_logged(self, entries):
        expect(self.page.locator("#board")).to_have_attribute("data-last", str(entries))

    def lines(self):
        return [" ".join(line.split()) for line in self.log.locator("summary").all_text_contents()]

    def overflowing(self):
        return self.page.evaluate(OVERFLOWING)
