"""Comparing weapons in Chromium, on a 360 px phone."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.legions.support import a_force, a_player
from tests.support.accessibility import assert_accessible


def test_the_comparison_follows_the_choices_as_they_are_made(transactional_db, live_server, client, phone):
    force = a_force(a_player())
    client.force_login(force.owner)
    page = phone()
    page.context.add_cookies(
        [{"name": c.key, "value": c.value, "url": live_server.url} for c in client.cookies.values()]
    )
    page.goto(live_server.url + reverse("legions:compare", args=[force.pk]))
    expect(page.get_by_role("rowheader", name="Shields stripped")).to_be_visible()

    page.get_by_label("Or this one").select_option("Plasma Blast Gun")
    expect(page.get_by_role("columnheader", name="Plasma Blast Gun")).to_be_visible()
    page.get_by_label("Down").check()

    expect(page.get_by_role("rowheader", name="Structure lost")).to_be_visible()
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
