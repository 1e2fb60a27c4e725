"""The mission editor on a phone."""

from playwright.sync_api import expect

from tests.catalogues.missions.test_editor import photograph
from tests.journeys.steps import sign_up
from tests.support.accessibility import assert_accessible
from tests.support.site import unused_name


def test_a_mission_is_entered_on_a_phone_with_a_live_map(phone, common_site):
    page = phone(viewport={"width": 360, "height": 640})
    page.goto(f"{common_site.url}/signup/")
    sign_up(page, unused_name())
    page.get_by_role("link", name="Missions", exact=True).tap()
    page.get_by_role("link", name="Add a mission").tap()
    page.get_by_label("Name").fill("Ash Road")
    page.get_by_label("Its text").fill("Hold the road.\nOr burn it.")
    picture = {"name": "map.jpg", "mimeType": "image/jpeg", "buffer": photograph().read()}
    page.get_by_label("Picture").set_input_files(picture)

    page.locator("summary", has_text="Objectives").tap()
    page.get_by_role("button", name="Add an objective").tap()
    expect(page.locator("[name=objectives-0-name]")).to_be_focused()
    page.keyboard.type("Attrition")
    page.get_by_label("Scored for").select_option("enemy-points-destroyed")
    expect(page.get_by_label("From round")).to_be_hidden()
    page.get_by_role("button", name="Add a band").tap()
    page.get_by_label("At least").fill("50")
    page.get_by_label("Scores VP").fill("10")
    page.keyboard.press("Tab")
    expect(page.locator("summary", has_text="Attrition")).to_contain_text("50% scores 10")

    page.locator("summary", has_text="Deployment").tap()
    page.get_by_label("Opposite corners").check()
    page.get_by_label("Five in a cross").check()
    expect(page.locator("#map-preview .map-marker")).to_have_count(5)
    assert_accessible(page)

    page.get_by_role("button", name="Save the mission").tap()
    expect(page.locator(".mission")).to_contain_text("50% scores 10")
    expect(page.get_by_role("img", name="picture for Ash Road")).to_be_visible()
    expect(page.get_by_role("img", name="Opposite corners")).to_be_visible()
