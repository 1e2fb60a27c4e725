"""The Cards page, for a visitor with no account."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from catalogues.browsing.search import search
from rules_core.registry import rulesets
from tests.catalogues.support import save


def test_every_kind_of_every_game_can_be_read(client, db):
    for game in rulesets():
        for kind in game.forces.cards():
            offered = [card for card in kind.cards if not card.get("retired")]
            page = client.get("/catalogues/", {"ruleset": game.id, "kind": kind.key})
            assert page.context["page"].paginator.count == len(offered)
            assert page.text.count("The figures are unofficial") == 1


def test_a_search_finds_traits_and_puts_names_first():
    [titans, *_] = search("titanicus-2018", "WARHOUND")
    assert titans.faces[0].title == "Warhound"
    assert {figure.label: figure.lines for figure in titans.faces[0].figures}["Ballistic Skill"] == ["3+"]

    weapons = next(kind for kind in search("titanicus-2018", "maximal fire") if kind.key == "weapons")
    assert any(face.title.startswith("Plasma Blast") for face in weapons.faces)


def test_a_visitor_finds_a_card_and_reads_it_on_a_phone(common_site, phone):
    page = phone()
    page.goto(common_site.url)
    page.get_by_label("Site").get_by_role("link", name="Cards").click()
    page.get_by_label("Find a card").fill("reaver")
    page.locator("summary", has_text="points + weapons").first.click()

    expect(page.get_by_text("Servitor Clades").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []


def test_ion_saves_read_as_saves():
    banners = next(kind for kind in search("titanicus-2018", "questoris") if kind.key == "banners")
    [saves] = [figure for figure in banners.faces[0].figures if figure.label.startswith("Ion saves against Strength")]

    assert all(re.fullmatch(r"With \d or more: ((\d\+|-)( / |$)){5}", line) for line in saves.lines)


def test_a_clubs_catalogue_lists_its_own_prices(client, catalogue):
    save(catalogue, "chassis", "Reaver", points=255)

    assert "255 points + weapons" in client.get(catalogue.get_absolute_url(), {"q": "reaver"}).text
