from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.site import unused_name

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou")


def results_arrive_unless_a_score_is_being_typed(page):
    box = page.locator("#out [type=number]").last
    box.fill("7")
    form = {each.get_attribute("name"): each.input_value() for each in page.locator("#out > input").all()}
    game = page.locator("#out [name=fixture]").first.input_value()
    version = page.locator(f"#out [name='{game}-version']").input_value()
    form |= {"action": "scores", "fixture": game, f"{game}-version": version, f"{game}-first": 9, f"{game}-second": 2}
    page.request.post(page.url.replace("organise/", "day/"), form=form)
    expect(page.get_by_text("There is news")).to_be_visible()
    expect(box).to_have_value("7")
    box.clear()
    box.blur()
    expect(page.get_by_role("heading", name="5 results to come")).to_be_visible()


def test_twelve_players_go_from_nothing_to_the_prizes_on_a_phone(common_site, phone):
    page = phone()

    def tap(name):
        page.get_by_role("button", name=name).click()

    page.goto(common_site.url + "/campaigns/new/?preset=event")
    page.locator("main a[href*=sign]").first.click()
    page.fill("[name=username]", unused_name())
    for field in page.locator("[type=password]").all():
        field.fill("ash wastes at dusk")
    page.locator("main button.primary").click()
    page.get_by_label("Event name").fill("Ash Open")
    tap("Create the event")
    page.get_by_label("One a line").fill("\n".join(NAMES))
    tap("Add and check in")
    for number in (1, 2, 3):
        tap(f"Pair round {number}: 12 players")
        expect(page.get_by_role("heading", name="6 results to come")).to_be_visible()
        if number == 1:
            results_arrive_unless_a_score_is_being_typed(page)
        for score, box in enumerate(page.locator("#out [type=number]").all()):
            box.fill(str(score))
        if number == 3:
            assert_accessible(page)
        tap("Save the scores")
    tap("Finish, and go to the prizes")
    expect(page.get_by_role("heading", name="The podium")).to_be_visible()
