"""What a player does in a browser, by the words on the page."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.tap()


def follow(page, name):
    tap(page, name, role="link")


def sign_up(page, name, button="Sign up"):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill("engines walk")
    tap(page, button)


def type_dice(page, asked, faces):
    expect(page.locator(".asks")).to_contain_text(asked)
    page.locator("[name=typed]:visible").fill(faces)
    page.keyboard.press("Enter")


def pick(page, asked, answer):
    expect(page.locator(".asks")).to_contain_text(asked)
    page.locator(".sheet").get_by_role("button", name=re.compile(rf"^{answer}\b")).first.tap()


def row_of(page, table, name):
    return page.locator(f"#{table} tbody tr", has_text=name).locator("td")
