"""Forms on a line that is slow."""

from playwright.sync_api import expect

SEND_TWICE = """async (form) => {
  const sent = [];
  addEventListener("submit", (event) => {
    sent.push(!event.defaultPrevented);
    event.preventDefault(); // As if the answer never came.
  });
  form.requestSubmit(form.querySelector("button"));
  form.requestSubmit(form.querySelector("button"));
  return sent;
}"""


def test_a_slow_form_says_so_and_ignores_a_second_tap(common_site, phone):
    page = phone()
    page.goto(f"{common_site.url}/login/")
    page.get_by_label("Name").fill("Ada")
    page.get_by_label("Password").fill("engines walk")
    assert page.locator("main form").evaluate(SEND_TWICE) == [True, False]
    expect(page.locator("#waiting")).to_have_text("Working…")

    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")  # As Back does.
    expect(page.locator("#waiting")).to_be_empty()
