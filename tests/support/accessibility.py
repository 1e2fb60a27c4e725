"""What every page must pass, in any state: axe-core in both themes, no sideways scroll and no outside request.

Call `assert_accessible(page)`, or `findings(page)` for the same faults as a list of lines.
"""

from axe_playwright_python.base import AXE_SCRIPT

SERIOUS = ("serious", "critical")

RUN_AXE = """async (context, options, impacts) => {
  const { violations } = await axe.run(context, { resultTypes: ["violations"], selectors: false, ...options });
  return violations.filter(({ impact }) => impacts.includes(impact)).flatMap(({ id, help, nodes }) =>
    nodes.slice(0, 3).map(({ html, any }) => `${id}: ${any[0]?.message ?? help} at ${html.slice(0, 160)}`));
}"""

# "region" is slow, and never serious.
STRUCTURE = """(impacts) => {
  const rules = { "color-contrast": { enabled: false }, region: { enabled: impacts.includes("moderate") } };
  return (RUN_AXE)(document, { rules, preload: false }, impacts);
}""".replace("RUN_AXE", RUN_AXE)

# Contrast is most of axe's work, so it is given a few pieces of text for each new pairing of ink and background.
CONTRAST = """async ([impacts, seen]) => {
  const backdrop = (element) => {
    if (!element) return "";
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const layer = [backgroundColor, backgroundImage.slice(0, 80), opacity].join();
    return (layer === "rgba(0, 0, 0, 0),none,1" ? "" : layer) + backdrop(element.parentElement);
  };
  const samples = new Map();
  for (const element of document.body.querySelectorAll(":not(option, :disabled, :disabled *, [aria-hidden] *)")) {
    const worded = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /\\w/.test(node.data));
    if (!(worded || element.value) || !element.checkVisibility() || element.closest(".visually-hidden")) continue;
    const { color, fontSize } = getComputedStyle(element);
    const look = [color, parseFloat(fontSize) > 18, backdrop(element)].join();
    if (!seen.includes(look)) samples.set(look, [...(samples.get(look) ?? []), element].slice(0, 3));
  }
  const [include, options] = [[...samples.values()].flat(), { runOnly: ["color-contrast"], preload: false }];
  return [[...samples.keys()], include.length ? await (RUN_AXE)({ include }, options, impacts) : []];
}""".replace("RUN_AXE", RUN_AXE)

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


def findings(page, impacts=SERIOUS, seen=None):
    """The faults of the page as it now stands. It is left in the theme that it had.

    A walk over many pages may pass the same set as `seen`, so that each pairing of colours is judged once.
    """
    seen = set() if seen is None else seen
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    found = [*page.evaluate(SIDEWAYS), *page.evaluate(OUTSIDE), *page.evaluate(STRUCTURE, list(impacts))]
    for theme in ("light", "dark") if dark else ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        looks, faults = page.evaluate(CONTRAST, [list(impacts), list(seen)])
        seen.update(looks)
        found += [f"({theme}) {fault}" for fault in faults]
    return found


def assert_accessible(page):
    found = findings(page)
    assert not found, "\n".join([page.url, *found])
