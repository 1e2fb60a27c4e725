"""What a player does in a browser, by the words on the page."""

from playwright.sync_api import expect

from tests.legions.builder.steps import add


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.tap()


def follow(page, name):
    tap(page, name, role="link")


def sign_up(page, name, button="Sign up"):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill("engines walk")
    tap(page, button)


def row_of(page, table, name):
    return page.locator(f"#{table} tbody tr", has_text=name).locator("td")


def found_campaign(organiser, url, name, game):
    """Signs Ada up, and gives the invitation. She is left on the dashboard."""
    organiser.goto(url)
    follow(organiser, "Run a campaign")
    follow(organiser, "Sign up")
    sign_up(organiser, "Ada")
    organiser.get_by_label("Name").fill(name)
    organiser.get_by_label("Game", exact=True).select_option(label=game)
    tap(organiser, "Create the campaign")
    invitation = organiser.get_by_label("Invitation link").input_value()
    follow(organiser, "Dashboard")
    return invitation


def enter_force(page):
    """Waits for the site's word, since a tap returns before its form is saved and the next step may be a rival's."""
    page.get_by_role("button", name="Enter ").tap()
    expect(page.get_by_text("has entered the campaign")).to_be_visible()


def build_and_enter(page, name, cards):
    """From the dashboard. `cards` are pairs of a chip's words and the card to pick there."""
    follow(page, "Enter your force")
    follow(page, "Build a force")
    page.get_by_label("Force’s name").fill(name)
    tap(page, "Start building")
    for chip, card in cards:
        add(page, chip, card)
    expect(page.locator("#verdict")).to_have_text("Legal")
    page.get_by_role("link", name="Done").tap()
    enter_force(page)


def accept_challenge(rival, address):
    """In a tab of its own, so that their page stays where it is."""
    tab = rival.context.new_page()
    tab.goto(address)
    tap(tab, "Accept the challenge")
    expect(tab.get_by_text("The challenge is accepted.")).to_be_visible()
    tab.close()


def open_terminals(page, rival):
    """From the dashboard, by a challenge that the only other player accepts."""
    follow(page, "Start a battle")
    tap(page, "Send the challenge")
    page.wait_for_url("**/fixtures/*/")
    accept_challenge(rival, page.url)
    tap(page, "Open the terminals")
    tap(page, "Only track damage")
    expect(page.locator("#board")).to_be_visible()
