import csv
import re
from io import BytesIO, StringIO

import pytest
from django.utils.html import escape
from openpyxl import load_workbook

from tests.access.club import MARKUP, marked
from tests.access.table import ANYONE, AUDIENCES, PAIRED, RULES
from tests.access.walking import CAMPAIGN, METHODS, Walker, routes_of

pytestmark = pytest.mark.django_db

UNESCAPED = re.compile(rb"<zz|'&gt;&lt;zz")


@pytest.fixture(scope="module")
def walker(club):
    return Walker(club)


def grants():
    """Reading comes first, since a write empties the cache."""
    listed = [(method, route, *AUDIENCES[who]) for route, rule in RULES.items() for method, who in rule.items()]
    return sorted(listed, key=lambda grant: grant[0] != "GET")


def roles_for(route, allowed):
    """A bystander is tried only where the campaign treats them unlike the opponent."""
    if route == "/api/v1/schema/":  # It is slow to make, and the same for all.
        return ["visitor"]
    return sorted(ANYONE if allowed == PAIRED else ANYONE - {"bystander"})


def faults_in(visit, *, allowed):
    response = visit.response
    if response.status_code >= 500 or response.status_code in (405, 415, 429):
        yield f"{visit.label} is no answer {response.exc_info and response.exc_info[1]!r}"
    elif visit.turned_away == allowed:
        yield f"{visit.label} should be {'let in' if allowed else 'turned away'}"
    if not allowed and visit.wrote:
        yield f"{visit.label} wrote to the database"
    if response.get("Content-Type", "").startswith("text/html") and UNESCAPED.search(response.content):
        yield f"{visit.label} shows a name as markup"
    if not re.fullmatch(r'(\w+; filename(="[^"<>]+"|\*=[^"<> ]+))?', response.get("Content-Disposition", "")):
        yield f"{visit.label} lets a name break a header"


def leaks_in(visit, club, role, route):
    shown = visit.response.content
    if role != "organiser" and "<invite>" not in route and club.campaign.invite.encode() in shown:
        yield f"{visit.label} shows the invitation"
    if role in ("visitor", "stranger") and visit.turned_away and re.search(rb"=(Wastes|Pack|Legion|opponent)", shown):
        yield f"{visit.label} names what it refuses"


def test_the_table_knows_every_route_and_no_other():
    assert set(routes_of()) == set(RULES), "Say who may use each route in tests/access/table.py."


def test_each_route_lets_in_only_those_who_may_and_shows_names_as_text(walker):
    faults, naming = [], set()
    for method, route, allowed, _ in grants():
        for role in roles_for(route, allowed):
            visit = walker.visit(role, method, route)
            faults += [*faults_in(visit, allowed=role in allowed), *leaks_in(visit, walker.club, role, route)]
            if role == "player" and escape(marked("Wastes")).encode() in visit.response.content:
                naming.add(route)
    assert not faults, "\n".join(faults)
    assert {CAMPAIGN, "/campaigns/", "/battles/<battle_id>/"} <= naming


def test_outsiders_may_read_what_is_public_but_not_change_it(walker):
    walker.club.open_to_the_public()
    faults = []
    for method, route, _, allowed in grants():
        for role in ("visitor", "stranger") if re.search("<(campaign|battle|force)_id>", route) else ():
            visit = walker.visit(role, method, route)
            faults += [*faults_in(visit, allowed=role in allowed), *leaks_in(visit, walker.club, role, route)]
    assert not faults, "\n".join(faults)


def test_a_method_that_the_table_does_not_list_is_refused(walker):
    """A browser that opens a form's address is led to a page instead."""
    faults = []
    for route, method in ((route, method) for route in RULES for method in METHODS if method not in RULES[route]):
        visit = walker.visit("player", method, route)
        if visit.wrote or visit.response.status_code != (302 if method == "GET" and "api/" not in route else 405):
            faults.append(visit.label)
    assert not faults, "\n".join(faults)


def test_a_form_sent_without_its_csrf_token_is_refused(walker):
    strict = Walker(walker.club, enforce_csrf_checks=True)
    forms = [route for route, rule in RULES.items() if "POST" in rule and "api/" not in route]
    visits = [strict.visit(role, "POST", route) for route in forms for role in ("player", "organiser")]
    assert [visit.label for visit in visits if visit.response.status_code != 403 or visit.wrote] == []


def test_a_value_that_names_nothing_is_no_server_error(walker):
    odd = dict.fromkeys(
        ("number", "version", "fixture_id", "import_id", "token_id", "post_id", "photograph_id"), (0, 10**30)
    )
    odd |= dict.fromkeys(("unit", "key"), ("\0", MARKUP))
    visits = [
        walker.visit("player" if allowed == {"player"} else "organiser", method, route, **{name: value})
        for method, route, allowed, _ in grants()
        for name in re.findall(r"<(\w+)>", route)
        for value in odd.get(name, ())
    ]
    faults = [f"{visit.label} {visit.response.exc_info[1]!r}" for visit in visits if visit.response.exc_info]
    assert not faults, "\n".join(faults)


def test_a_name_is_no_formula_in_a_sheet(walker):
    def sheet(kind):
        return walker.visit("player", "GET", f"{CAMPAIGN}results.<kind>", kind=kind).response.content

    cells = [cell for row in csv.reader(StringIO(sheet("csv").decode("utf-8-sig"))) for cell in row]
    assert any(marked("player") in cell for cell in cells)
    assert not any(cell.startswith("=") for cell in cells)

    cells = [cell for page in load_workbook(BytesIO(sheet("xlsx"))) for row in page for cell in row]
    assert {cell.data_type for cell in cells if marked("player") in str(cell.value)} == {"s"}
