"""Adeptus Titanicus II on two phones, from empty forces to the standings."""

from playwright.sync_api import expect

from tests.journeys.steps import build_and_enter, follow, found_campaign, open_terminals, row_of, sign_up, tap
from tests.support.table import Table


def test_two_forces_are_built_and_their_battle_reaches_the_standings(phone, live_site):
    ada, bo = phone(), phone()
    invitation = found_campaign(ada, live_site.url, "Salt Flats", "Adeptus Titanicus II")
    build_and_enter(ada, "Wardens", [("+ Titan", "Warlord")])
    bo.goto(invitation)
    sign_up(bo, "Bo", button="Sign up to join")
    build_and_enter(bo, "Jackals", [("+ Titan", "Reaver"), ("+ Titan", "Warhound")])

    # Her Warlord fires a weapon, and the site rolls
    open_terminals(ada, bo)
    table = Table(ada)
    table.pick("Warlord")
    table.fire("", at="Warhound")
    table.answer("hit", "Roll for me")
    expect(table.log.first).to_contain_text("Warlord fires")
    table.pick("Warlord")

    # They play the rest at the table, and give only the result
    table.more("Enter the result")
    ada.get_by_role("checkbox", name="Reaver").check()
    ada.get_by_role("group", name="Reaver was destroyed by").get_by_label("Warlord").check()
    ada.get_by_role("spinbutton", name="Ada").fill("5")
    ada.get_by_role("spinbutton", name="Bo").fill("2")
    tap(ada, "Save the result")
    expect(ada.locator(".verdict")).to_contain_text("Ada")
    bo.goto(ada.url)
    tap(bo, "Confirm the result")
    follow(ada, "Dashboard")
    expect(row_of(ada, "standings", "Ada")).to_have_text(["1", "3", "1–0–0", "5:2"])
    expect(row_of(ada, "standings", "Bo")).to_have_text(["2", "0", "0–0–1", "2:5"])
    expect(ada.locator("#titans li", has_text="Warlord").first).to_contain_text("Trained · 5 XP · 1 kill")
