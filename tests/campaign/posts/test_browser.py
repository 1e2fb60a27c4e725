from playwright.sync_api import expect

from tests.battles.table.test_browser import post, signed_up
from tests.campaign.posts.support import from_a_phone


def test_a_post_outlasts_a_reload_and_lost_answers_and_is_posted_once(common_site, phone, console_errors):
    page = phone()
    signed_up(page, common_site)
    founded = post(page, f"{common_site.url}/api/v1/campaigns/", {"name": "Ash", "ruleset": "titanicus-2018"})
    posts = f"/campaigns/{founded['id']}/posts/"
    page.goto(f"{common_site.url}{posts}new/")
    page.get_by_label("Title").fill("Ashfall")
    page.get_by_label("Text").fill("We **held**.")
    page.reload()
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#preview strong")).to_have_text("held")
    files = {"a.jpg": from_a_phone(), "b.jpg": from_a_phone(), "c.jpg": b"no picture"}
    chosen = [{"name": name, "mimeType": "image/jpeg", "buffer": data} for name, data in files.items()]
    page.get_by_label("Add photographs").set_input_files(chosen)
    page.get_by_label("Caption of b.jpg").fill("The ford")

    def lose_answer(route):
        route.fetch()
        route.abort()

    page.route("**/posts/new/", lose_answer, times=1)
    page.locator("#send").click()
    expect(page.locator("#trouble")).to_contain_text("did not answer")
    page.get_by_label("Title").fill("Ashfall at dusk")
    page.locator("#send").click()
    expect(page.locator("#chosen .error:visible")).to_contain_text("not a whole picture")
    page.get_by_role("button", name="Leave it out").click()
    page.locator("#send").click()

    expect(page.locator("figcaption")).to_have_text("The ford")
    [only] = page.request.get(f"{common_site.url}/api/v1{posts}").json()["results"]
    assert (only["title"], len(only["photographs"])) == ("Ashfall at dusk", 2)
    page.goto(f"{common_site.url}{posts}new/")
    expect(page.get_by_label("Title")).to_be_empty()
    assert "ERR_FAILED" in console_errors.pop()
