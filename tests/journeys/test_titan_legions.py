"""A Titan Legions campaign of three battles, an Imperator against Mega-Gargants."""

import re

from playwright.sync_api import expect

from tests.journeys.steps import (
    build_and_enter,
    follow,
    found_campaign,
    open_terminals,
    row_of,
    sign_up,
    tap,
)
from tests.support.table import Table

GARGANT = "Mega-Gargant"


def open_battle(page, rival):
    follow(page, "Dashboard")
    open_terminals(page, rival)


def give_loss(page, victim, killer):
    page.get_by_role("checkbox", name=victim, exact=True).check()
    page.get_by_role("group", name=f"{victim} was destroyed by").get_by_label(killer, exact=True).check()


def after_the_battle(page):
    tap(page, "Save the result")
    follow(page, "After the battle")


def choose(page, question, answer):
    page.get_by_role("group", name=question).get_by_label(answer, exact=True).check()


def take_honour(page, number, total, honour):
    choose(page, f"Honour {number}: 2D6", str(total))
    honours = page.get_by_label(f"Honour {number}", exact=True)
    expect(honours).not_to_contain_text("commander skill")  # Neither total in this story opens that list.
    honours.select_option(honour)
    tap(page, "Save all")
    expect(page.get_by_text("Settled", exact=True)).to_be_visible()


def test_a_crew_earns_an_honour_uses_it_and_carries_it_to_a_new_titan(phone, live_site, console_errors):
    ada, bo = phone(), phone()
    invitation = found_campaign(ada, live_site.url, "Gritstone Gap", "Titan Legions (1994)")
    build_and_enter(ada, "Imperials", [("+ Company", "Knight Household"), ("+ Special", "Imperator")])
    bo.goto(invitation)
    sign_up(bo, "Bo", button="Sign up to join")
    build_and_enter(bo, "Orks", [("+ Company", GARGANT)] * 2)

    # The first is a bare result: 14 for a Gargant and 5 for an objective earn the crew an honour
    open_battle(ada, bo)
    Table(ada).more("Enter the result")
    give_loss(ada, GARGANT, "Imperator")
    ada.get_by_text("Broken formations").tap()
    ada.get_by_label("Knight Household (Imperials)").select_option(label="Broken · 6 VP")
    ada.get_by_text("Objectives", exact=True).tap()
    objective = ada.locator(".fact", has_text="Objective 1 ")
    objective.get_by_label("Imperials").check()
    objective.get_by_label("Imperator").check()
    after_the_battle(ada)
    take_honour(ada, 1, 4, "Accurate (defence-laser)")
    follow(ada, "See the standings")
    expect(row_of(ada, "standings", "Ada")).to_have_text(["1", "3*", "1–0–0", "19:6"])

    # In the second, her defence laser hits on a 2, where its card says 3+
    open_battle(ada, bo)
    table = Table(ada)
    table.pick("Imperator")
    table.more("Generate plasma")
    table.press("Roll for me")
    table.has_logged(3)
    table.pick("Imperator")
    table.put_marker("Fire control", 2)
    table.fire("Defence Laser")
    table.type_dice("2+", "2")
    expect(table.log.first).to_contain_text(re.compile(r"Accurate.*rolls 2: 1 hit"))
    table.pick("Imperator")
    Table(ada).more("Enter the result")
    give_loss(ada, f"{GARGANT} 2", "Imperator")
    after_the_battle(ada)
    take_honour(ada, 2, 9, "Ejector Systems")

    # In the third its reactor goes up. The crew eject, and take their skill to a new Imperator
    open_battle(ada, bo)
    Table(ada).more("Enter the result")
    give_loss(ada, "Imperator", GARGANT)
    after_the_battle(ada)
    choose(ada, "How was it lost", "Reactor meltdown Crew die, machine lost")
    choose(ada, "Escape roll, D6", "4")
    ada.route("**/after/", lambda route: route.abort(), times=1)  # The signal drops, and her answers stay.
    tap(ada, "Save all")
    expect(ada.locator("#notice")).to_contain_text("did not answer")
    tap(ada, "Save all")
    choose(ada, "The survivors take", "A new Imperator of the same name")
    console_errors.clear()  # Of the send that failed.
    tap(ada, "Save all")
    expect(ada.get_by_text("Settled", exact=True)).to_be_visible()
    follow(ada, "See the standings")
    expect(row_of(ada, "standings", "Ada").nth(2)).to_have_text("2–0–1")

    open_battle(ada, bo)
    table.pick("Imperator")
    in_force = ada.get_by_role("list", name="Rules in force")
    expect(in_force).to_contain_text("Accurate")
    expect(in_force).not_to_contain_text("Ejector Systems")  # An upgrade is lost with its machine.
