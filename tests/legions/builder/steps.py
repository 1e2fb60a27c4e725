"""Steps in the builder, for the browser tests."""

import re

from playwright.sync_api import expect


def row(page, name):
    return page.locator(".line").filter(has=page.get_by_text(name, exact=True)).first


def open_part(page, name):
    if row(page, name).get_attribute("aria-expanded") != "true":
        row(page, name).tap()
    return page.get_by_role("region", name=name, exact=True)


def option(page, label):
    return page.get_by_role("dialog").get_by_role("button", name=re.compile(rf"^(✓ )?{re.escape(label)}")).first


def saved(page):
    expect(page.locator("#unsent")).to_have_text("")


def add(page, chip, label):
    page.locator(".adding.outermost").get_by_role("button", name=chip).tap()
    option(page, label).tap()
    saved(page)


def tile(page, slot):
    return page.locator(".tile").filter(has=page.locator("small", has_text=slot))


def arm(page, name, *weapons):
    open_part(page, name)
    for slot, weapon in zip(("Left", "Right", "Carapace"), weapons, strict=False):
        tile(page, slot).tap()
        option(page, weapon).tap()
