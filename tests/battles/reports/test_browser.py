"""A report and its steps on a 360 px phone."""

from playwright.sync_api import expect

from tests.battles.reports.test_report import ROUND_TWO, SALVO
from tests.battles.support import COMBAT, END, kill, start, tap
from tests.battles.table.test_browser import assert_fits_and_is_accessible, post, signed_up


def test_a_player_shares_a_report_and_a_visitor_steps_through_it(phone, common_site):
    player, visitor = phone(), phone(color_scheme="dark")
    signed_up(player, common_site)
    battle = post(player, f"{common_site.url}/api/v1/battles/", start())
    for entry in (COMBAT, SALVO, kill("jackal", "anvil"), ROUND_TWO, tap("anvil", shields=-2), END):
        post(player, f"{common_site.url}/api/v1/battles/{battle['id']}/entries/", entry)
    player.goto(f"{common_site.url}{battle['url']}report/")
    player.get_by_role("button", name="Make a public link").tap()
    link = player.get_by_label("Public link").input_value()
    assert player.get_by_label("As text").input_value().endswith(link)
    assert_fits_and_is_accessible(player)

    visitor.goto(link)
    visitor.locator("#kills").get_by_role("link", name="Round 1").tap()
    caption = visitor.locator("#caption")
    expect(caption).to_contain_text("4 of 7. Jackal is destroyed")
    visitor.wait_for_load_state()
    visitor.keyboard.press("ArrowLeft")
    expect(visitor).to_have_url(f"{link}steps/?upto=3")
    expect(visitor.locator(".changed h2")).to_have_text("Jackal")
    expect(visitor.locator(".moved")).to_contain_text("shields", ignore_case=True)
    assert_fits_and_is_accessible(visitor)
    visitor.get_by_role("link", name="Round 2").tap()
    visitor.get_by_role("link", name="Later").tap()
    expect(caption).to_contain_text("6 of 7.")
    visitor.get_by_role("slider").press("Home")
    expect(caption).to_contain_text("1 of 7.")

    player.get_by_role("button", name="Revoke the link").tap()
    expect(player.get_by_role("status")).to_contain_text("no longer works")
    assert visitor.request.get(link).status == 404
