"""Steps in the builder, for the browser tests."""

from playwright.sync_api import expect


def titan(page, name):
    return page.get_by_role("group", name=name, exact=True)


def choose(within, label, value):
    within.get_by_label(label, exact=True).select_option(value)


def arm(page, name, *weapons):
    for mount, weapon in zip(("Left arm", "Right arm", "Carapace"), weapons, strict=False):
        choose(titan(page, name), mount, weapon)
        expect(page.get_by_role("button", name="Undo")).to_contain_text(weapon)
