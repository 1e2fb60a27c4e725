"""Opens every page of the site on a phone. The routes come from the access table, so a new one is checked unasked."""

import re

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.access.club import Club
from tests.access.table import AUDIENCES, RULES
from tests.access.walking import CAMPAIGN, address_of
from tests.support.accessibility import findings

NOT_PAGES = {
    "/healthz",
    "/progress/",
    "/terminal-worker.js",
    "/drawings/<figure>/<colours>.svg",
    "/legions/<legion_id>/titans/<tag>/picture/",
    "/legions/shared/<link>/titans/<tag>/picture/",
    "/forces/<force_id>/download/",
    "/catalogues/<catalogue_id>/download/",
    "/missions/preview/",
    "/missions/pictures/<picture_name>/",
    "/play/<invite>/news/",
    "/battles/<battle_id>/fate/",
    "/battles/<battle_id>/file/",
    "/battles/<battle_id>/odds/",
    f"{CAMPAIGN}news/",
    f"{CAMPAIGN}screen/news/",
    f"{CAMPAIGN}battles/<battle_id>/<page>/",
    f"{CAMPAIGN}pictures/<number>/<unit>/",
    f"{CAMPAIGN}posts/<post_id>/photographs/<photograph_id>/",
    f"{CAMPAIGN}map/picture/",
    f"{CAMPAIGN}export/",
    f"{CAMPAIGN}results.<kind>",
}
# Where the club's usual values would lead somewhere else.
OTHER_VALUES = {f"{CAMPAIGN}rounds/<number>/pair/": {"number": 2}}
ERROR_PAGES = [("visitor", "/nowhere/", 404), ("player", f"{CAMPAIGN}settings/", 403)]
ERROR_STATUS = re.compile(r"status of 40[34]\b")
UNFOLD = "document.querySelectorAll('details:not([data-menu])').forEach((each) => (each.open = true))"


def pages():
    """Each as the humblest role that sees all of it, with the status that it should answer."""
    for route, rule in RULES.items():
        if "GET" in rule and route not in NOT_PAGES and ("api/" not in route or route.endswith("/docs/")):
            allowed, _ = AUDIENCES[rule["GET"]]
            visitors_page = "visitor" in allowed and not route.startswith("/catalogues/")
            yield "visitor" if visitors_page else "player" if "player" in allowed else "organiser", route, 200


@pytest.fixture
def club(transactional_db):
    return Club()


def test_what_is_passed_over_is_still_a_route():
    assert set(RULES) >= NOT_PAGES


def test_every_page_is_accessible_fits_a_phone_and_keeps_to_the_site(club, live_server, phone, console_errors):
    page, faults, colours = phone(), [], set()
    page.add_init_script(AXE_SCRIPT)  # Compiled once, and not once a page.
    for role, route, status in [*pages(), ("player", "/", 200), *ERROR_PAGES]:
        page.context.clear_cookies()
        cookies = club.sessions[role].items()
        page.context.add_cookies([{"name": name, "value": value, "url": live_server.url} for name, value in cookies])
        address = live_server.url + address_of(club, route, **OTHER_VALUES.get(route, {}))
        answer = page.goto(address)
        shown = page.url.partition("?unit=")[0]  # The battle page notes in its address which unit it shows.
        if (answer.status, answer.url, shown, page.locator("main").count()) != (status, address, address, 1):
            faults.append(f"{route} is no page for the {role}: {answer.status} at {page.url}. See NOT_PAGES.")
            continue
        page.evaluate(UNFOLD)
        faults += [f"{route} {fault}" for fault in findings(page, seen=colours)]
        faults += [f"{route} {error}" for error in console_errors if status == 200 or not ERROR_STATUS.search(error)]
        console_errors.clear()
    page.close()
    assert not faults, "\n".join(faults)
