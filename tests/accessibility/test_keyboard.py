"""The main job with no pointer. Every control that is used must be reached by Tab, and show that it has the focus."""

from playwright.sync_api import expect

from tests.journeys.steps import accept_challenge, build_and_enter, row_of, sign_up
from tests.support.site import unused_name
from tests.support.table import Table

MOST_TABS = 120
WAY_TO = """(wanted) => {
  const { activeElement } = document;
  if (wanted === activeElement) return 0;
  return wanted.compareDocumentPosition(activeElement) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}"""
ANY_CHECKED = "(radios) => radios.some(({ checked }) => checked)"
RINGED = """(element) => [element, element.closest("label")].some((each) => {
  const style = each && getComputedStyle(each);
  return style && style.outlineStyle !== "none" && style.opacity !== "0";
})"""


class Keyboard:
    def __init__(self, page):
        self.page = page

    def reach(self, control):
        control = control.first
        expect(control).to_be_visible()
        expect(control).to_be_enabled()
        self.page.wait_for_load_state()
        for _ in range(MOST_TABS):
            if not (way := control.evaluate(WAY_TO)):
                assert control.evaluate(RINGED), f"{control} does not show that it has the focus"
                return
            self.page.keyboard.press("Tab" if way > 0 else "Shift+Tab")
        raise AssertionError(f"Tab does not reach {control}")

    def press(self, name, role="button", key="Enter"):
        self.reach(self.page.get_by_role("main").get_by_role(role, name=name))
        self.page.keyboard.press(key)

    def follow(self, name):
        self.press(name, role="link")

    def fill(self, label, text):
        self.reach(self.page.get_by_label(label))
        self.page.keyboard.type(text)

    def pick(self, label, option):
        """From a list, which is opened first so that passing over an option does not choose it."""
        self.reach(self.page.get_by_label(label, exact=True))
        self.page.keyboard.press("Space")
        self.page.keyboard.type(option)
        self.page.keyboard.press("Enter")

    def choose(self, radio):
        """Tab stops once in a group of radio buttons, and the arrows move within it."""
        group = self.page.locator(f'input[name="{radio.get_attribute("name")}"]:visible')
        self.reach(group.and_(self.page.locator(":checked")) if group.evaluate_all(ANY_CHECKED) else group)
        self.page.keyboard.press("Space")
        for _ in range(group.count()):
            if radio.is_checked():
                return
            self.page.keyboard.press("ArrowRight")
        raise AssertionError(f"The arrows do not reach {radio}")

    def kept_its_place(self):
        return self.page.evaluate("document.activeElement !== document.body")


def test_a_player_goes_from_signing_up_to_the_standings_by_keyboard(common_site, phone, console_errors):
    page, rival, name = phone(has_touch=False), phone(), unused_name()
    keys = Keyboard(page)

    # She signs up, founds a campaign, and builds and enters a force
    page.goto(common_site.url)
    keys.follow("Run a campaign")
    keys.follow("Sign up")
    expect(page.get_by_role("heading", name="Sign up")).to_be_visible()
    keys.fill("Name", name)
    keys.fill("Password", "engines walk\n")
    keys.fill("Campaign name", "Salt Flats")
    keys.pick("Game", "Adeptus Titanicus II")
    keys.press("Create the campaign")
    invitation = page.get_by_label("Invitation link").input_value()
    keys.follow("Dashboard")
    keys.follow("Enter your force")
    keys.follow("Build a force")
    keys.press("Start building")
    keys.press("+ Titan")
    keys.press("Warlord")
    expect(page.locator("#verdict")).to_have_text("Legal")
    assert keys.kept_its_place()
    keys.follow("Done")
    keys.press("Enter ")

    # The dashboard redraws as her rival joins, and her place on it is kept
    start = page.get_by_role("link", name="Start a battle")
    keys.reach(start)
    rival.goto(invitation)
    sign_up(rival, unused_name(), button="Sign up to join")
    build_and_enter(rival, "Jackals", [("+ Titan", "Reaver")])
    expect(page.locator("#standings tbody tr")).to_have_count(2)
    expect(start).to_be_focused()
    page.keyboard.press("Enter")
    keys.press("Send the challenge")
    page.wait_for_url("**/fixtures/*/")
    accept_challenge(rival, page.url)
    rival.close()

    # She fires once, and gives the result
    keys.press("Open the terminals")
    keys.press("Only track damage")
    keys.reach(Table(page).terminal.get_by_role("link"))
    page.keyboard.press("Enter")
    keys.press("Roll for me")
    expect(Table(page).log.first).to_contain_text("Warlord fires")
    assert keys.kept_its_place()
    if Table(page).screen.count():  # Its next weapon.
        keys.follow("Back")
    keys.follow("More")
    keys.follow("Enter the result")
    for side, score in enumerate("52"):
        keys.reach(page.get_by_role("spinbutton").nth(side))
        page.keyboard.type(score)
    keys.press("Reaver", role="checkbox", key="Space")
    keys.choose(page.get_by_role("group", name="Reaver was destroyed by").get_by_label("Warlord"))

    # The signal drops as she saves. What she gave is kept, and so is her place
    assert not console_errors
    page.context.set_offline(True)
    keys.press("Save the result")
    expect(page.locator("#notice")).to_contain_text("did not answer")
    page.context.set_offline(False)
    console_errors.clear()
    page.keyboard.press("Enter")
    keys.follow("After the battle")
    keys.follow("See the standings")
    expect(row_of(page, "standings", name).nth(2)).to_have_text("1–0–0")
