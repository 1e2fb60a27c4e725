"""From two sign-ups to the standings, on two phones. It uses PostgreSQL and a Celery worker where those are set."""

import pytest
from playwright.sync_api import expect

from tests.journeys.steps import enter_force, follow, open_terminals, row_of, sign_up, tap
from tests.legions.builder.steps import add, arm
from tests.legions.rosters.samples import ROS_FILE
from tests.support.table import Table


def build_a_venator(page):
    follow(page, "Build a force")
    tap(page, "Start building")
    add(page, "+ Maniple", "Venator")
    arm(page, "Reaver 1", "Gatling Blaster", "Laser Blaster", "Turbo Laser Destructor")
    arm(page, "Warhound 1", "Vulcan Megabolter", "Plasma Blast Gun")
    expect(page.locator("#verdict")).to_have_text("2 faults")  # The second Warhound's arms.
    page.get_by_role("button", name="Copy").tap()
    expect(page.locator("#verdict")).to_have_text("Legal")
    expect(page.locator("#total")).to_contain_text("750")
    page.get_by_role("link", name="Done").tap()


@pytest.mark.storage
def test_two_players_go_from_signing_up_to_the_standings(phone, live_site):
    ada, bo = phone(), phone()

    # Ada founds a campaign and builds a force for it
    ada.goto(live_site.url)
    follow(ada, "Run a campaign")
    follow(ada, "Sign up")
    sign_up(ada, "Ada")
    ada.get_by_label("Name").fill("Ash Wastes")
    tap(ada, "Create the campaign")
    invitation = ada.get_by_label("Invitation link").input_value()
    follow(ada, "Dashboard")
    follow(ada, "Enter your force")
    build_a_venator(ada)
    enter_force(ada)

    # Bo follows her link and uploads a roster
    bo.goto(invitation)
    sign_up(bo, "Bo", button="Sign up to join")
    follow(bo, "Enter your force")
    follow(bo, "Upload a roster")
    bo.get_by_label("Roster file").set_input_files(ROS_FILE)
    tap(bo, "Preview")
    tap(bo, "Save this force")
    enter_force(bo)
    expect(bo.locator("#standings")).to_contain_text("Ada")
    dashboard = bo.context.new_page()
    dashboard.goto(bo.url)

    # Her Reaver strips a Warhound's shields and wrecks it, each player giving their own dice
    open_terminals(ada, bo)
    bo.locator("#battles a").first.tap()
    hers, his = Table(ada), Table(bo)
    hers.pick("Reaver 1")
    hers.fire("Gatling Blaster", at="Grey Lurcher")
    hers.choose("Short")
    hers.answer("How many hit?", 3)
    his.answer("failed", 3)
    expect(hers.dock).to_contain_text("shields collapse")
    expect(hers.screen).to_have_count(0)
    hers.pick("Reaver 1")
    hers.fire("Laser Blaster", at="Grey Lurcher")
    hers.choose("Rear")
    hers.answer("How many hit?", 3)
    hers.answer("ocation", "Body")
    hers.type_dice("rmour", "5 5 6")
    his.answer("Catastrophic", "Silenced")
    expect(hers.log.first).to_contain_text("Silenced")
    hers.pick("Reaver 1")
    hers.more("End the battle", "End it")

    # The dashboard, left open, catches up by itself: twice Scale 6 for the kill, between forces of equal Scale
    expect(row_of(dashboard, "standings", "Ada")).to_have_text(["1", "3*", "1–0–0", "12:0"])

    # It stays provisional until Bo agrees
    follow(bo, "Confirm or dispute")
    tap(bo, "Confirm the result")
    expect(row_of(dashboard, "standings", "Ada")).to_have_text(["1", "3", "1–0–0", "12:0"])
    expect(row_of(dashboard, "standings", "Bo")).to_have_text(["2", "0", "0–0–1", "0:12"])
    # 6, and 4 by the kinder rules
    expect(dashboard.locator("#titans li", has_text="Reaver 1")).to_contain_text("Experienced · 10 XP · 1 kill")
