"""What every page must pass, in any state: axe-core in both themes, no sideways scroll and no outside request.

Call `assert_accessible(page)`, or `findings(page)` for the same faults as a list of lines.
"""

from axe_playwright_python.base import AXE_SCRIPT

SERIOUS = ("serious", "critical")
# A theme changes only colours, so the second pass need not repeat the other rules.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]

RUN_AXE = """async ([rules, impacts]) => {
  const options = { resultTypes: ["violations"], preload: false, ...(rules && { runOnly: rules }) };
  const { violations } = await axe.run(options);
  return violations.filter(({ impact }) => impacts.includes(impact)).flatMap(({ id, help, nodes }) =>
    nodes.slice(0, 3).map(({ html, any }) => `${id}: ${any[0]?.message ?? help} at ${html.slice(0, 160)}`));
}"""

SIDEWAYS = """() => {
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth <= clientWidth) return [];
  const sticksOut = (element) => element.getBoundingClientRect().right > clientWidth;
  const culprit = [...document.body.querySelectorAll(":not(.table-scroll *, .tabs *)")].find(sticksOut);
  return [`sideways: ${scrollWidth} px in a window of ${clientWidth} at ${culprit?.outerHTML.slice(0, 160)}`];
}"""

# The content security policy stops most such requests before they are made, so the markup is searched as well.
OUTSIDE = """() => [
  ...performance.getEntriesByType("resource").map(({ name }) => name),
  ...[...document.querySelectorAll("[src], link[href]")].map((element) => element.src ?? element.href),
].filter((url) => /^https?:/.test(url) && new URL(url).origin !== location.origin).map((url) => `outside: ${url}`)"""


def findings(page, impacts=SERIOUS):
    """The faults of the page as it now stands. It is left in the theme that it had."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    theme, other = ("dark", "light") if dark else ("light", "dark")
    found = [*page.evaluate(SIDEWAYS), *page.evaluate(OUTSIDE), *page.evaluate(RUN_AXE, [None, list(impacts)])]
    page.emulate_media(color_scheme=other)
    found += [f"({other}) {line}" for line in page.evaluate(RUN_AXE, [COLOUR_RULES, list(impacts)])]
    page.emulate_media(color_scheme=theme)
    return found


def assert_accessible(page):
    found = findings(page)
    assert not found, "\n".join([page.url, *found])
