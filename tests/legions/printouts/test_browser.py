"""Printed terminals, as Chromium lays them out on paper."""

import io
import json
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.rules_core.titanicus.forces.lists import RV, WH, WL, force, lead, maniple
from tests.support.accessibility import assert_accessible

NAMES = ["Iron Vigil", "Cinder", "Ashen Vow", "Pyre", "Fang"]
VETERAN = {"experience": 18, "honours": ["Lucky"]}
TITANS = [lead(WL, crew=VETERAN), RV, RV, WH, WH]
UNITS = [titan | {"name": name} for titan, name in zip(TITANS, NAMES, strict=True)]
FORCE = force(maniple("Axiom", *UNITS, legio="Gryphonicus"), name="Iron Vanguard")


@pytest.fixture
def terminals(page, common_site):
    page.goto(f"{common_site.url}/forces/upload/")
    page.get_by_label("Or paste its text").fill(json.dumps(FORCE))
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Save this force").click()
    page.get_by_role("link", name="Print", exact=True).tap()
    page.wait_for_url("**/print/")
    return page


def sheets(terminals, paper):
    """The text of each page, without the spaces and capitals that small capitals confuse."""
    return [squeezed(sheet.extract_text()) for sheet in PdfReader(io.BytesIO(terminals.pdf(format=paper))).pages]


def squeezed(text):
    return re.sub(r"\s", "", text).casefold()


def test_every_titan_is_whole_and_dated_on_one_sheet_of_a4_or_letter(terminals):
    for paper in ("A4", "Letter"):
        *printed, reference = sheets(terminals, paper)
        assert len(printed) <= 3
        assert "orders" in reference
        assert "catastrophicmeltdown" in reference
        for sheet in printed:
            heads = sum(squeezed(name) in sheet.partition("thelist")[0] for name in NAMES)
            assert heads == sheet.count("plasmareactor") == len(re.findall(r"printed\d+[a-z]+\d{4}", sheet)) > 0
        assert "".join(printed).count("plasmareactor") == len(NAMES)
        assert "honours:lucky" in printed[0]
        assert squeezed("Bellicosa Volcano Cannon") in printed[0]
        assert "campaigns" not in printed[0]


def test_the_second_tap_from_a_force_prints_the_units_that_are_ticked(terminals):
    assert_accessible(terminals)
    terminals.get_by_text("Choose what to print").tap()
    terminals.get_by_role("checkbox", name="The game’s tables").uncheck()
    for name in NAMES[1:]:
        terminals.get_by_role("checkbox", name=name).uncheck()
    expect(terminals.get_by_role("article")).to_have_count(1)
    [sheet] = sheets(terminals, "A4")
    assert "ironvigil" in sheet
    assert "cinder" not in sheet
    terminals.evaluate("addEventListener('beforeprint', () => (document.title = 'Printing'))")

    terminals.get_by_role("button", name="Print or save as PDF").tap()

    expect(terminals).to_have_title("Printing")
