"""A club writes its own stratagem in the card editor, and plays it."""

from playwright.sync_api import expect

from catalogues import editions, selectors
from catalogues.models import Catalogue
from rules_core.catalogue.card_changes import kind_named
from rules_core.titanicus.catalogue.loader import shipped_document
from tests.battles.conftest import POST
from tests.battles.support import MISSILES, WARDENS, start
from tests.battles.table.test_browser import signed_up
from tests.catalogues.support import card
from tests.support.table import SMALL_PHONE, Table


def test_a_modifier_is_written_on_a_phone_and_then_changes_a_roll_and_its_odds(common_site, phone):
    page = phone(viewport=SMALL_PHONE)
    signed_up(page, common_site)
    club = page.evaluate(POST, ["/api/v1/catalogues/", {"name": "Ash Club", "ruleset": "titanicus-2018"}])["id"]
    page.goto(f"{common_site.url}/catalogues/{club}/new/stratagems/")
    page.get_by_role("textbox", name="Name", exact=True).fill("Ash Storm")
    page.get_by_role("button", name="A modifier for a round").click()
    page.get_by_label("Whose unit").select_option(label="The enemy’s")
    page.get_by_label("It changes").select_option(label="Hit rolls against it")
    words = "on one enemy Titan. The target, for the round: +1 to hit it."
    expect(page.locator("#in-words")).to_contain_text(words)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Save as a new version").click()
    expect(page.get_by_text("Ash Storm is added")).to_be_visible()

    entry = start() | {"rules": "advanced", "stratagems": "automatic", "catalogue": club}
    entry["sides"][0]["force"] = WARDENS | {"stratagems": ["Ash Storm"]}
    battle = page.evaluate(POST, ["/api/v1/battles/", entry])

    def collapses():
        shot = MISSILES | {"weapon": "left"}
        return page.evaluate(POST, [f"/api/v1/battles/{battle['id']}/odds/", shot])["shields_collapse"]

    before, table = collapses(), Table(page)
    page.goto(common_site.url + battle["url"])
    table.press("Cards")
    expect(page.get_by_role("list", name="play now")).to_contain_text(words)
    table.press("Play Ash Storm", "Play it")
    table.has_logged(2)
    table.pick("Patient Anvil")
    table.fire("Gatling Blaster", at="Jackal")
    expect(table.screen).to_contain_text("+1 Ash Storm")
    table.press("Odds")
    expect(page.locator("#odds")).to_contain_text(f"{collapses():.0%}")
    assert collapses() > before


def test_all_that_makes_no_sense_is_marked_at_once_with_everything_typed_kept(catalogue, client):
    client.force_login(catalogue.owner)
    step = "card.play.0.parts.0.steps.0"
    typed = {"card.name": "Hail", f"{step}.amount": "lots", f"{step}.strength": "0", f"{step}.score": "7+"}
    address = f"/catalogues/{catalogue.pk}/new/stratagems/?start=A bombardment"

    page = client.post(address, typed | {"card.play.0.parts.0.roll": "D6"}).text

    for name in ("amount", "strength", "score"):
        assert f'id="{step}.{name}-error"' in page
    assert "D6 cannot roll that" in page
    assert all(f'value="{text}"' in page for text in typed.values())


def test_a_card_of_an_edition_with_no_parts_shows_the_shipped_ones_and_keeps_them_when_reworded(catalogue, client):
    document = shipped_document()
    for each in document["stratagems"]:
        each.pop("play", None)
    old = editions.freeze(catalogue.ruleset, catalogue.game.forces.with_cards(document).cards())
    Catalogue.objects.update(base_id=old, edition_id=old)
    assert "play" not in kind_named(selectors.cards_of(old), "stratagems").by_key()["blindbarrage"]
    client.force_login(catalogue.owner)
    address = f"/catalogues/{catalogue.pk}/cards/stratagems/blindbarrage/"

    assert "-2 to hit; -2 to hit it." in client.get(address).text
    client.post(address, {"card.summary": "Smoke."})
    assert card(catalogue, "stratagems", "Blind Barrage")["play"]["lasts"] == "round"


def test_an_unreadable_figure_hides_no_flaw_in_another_part(catalogue, client):
    client.force_login(catalogue.owner)
    amount = "card.play.0.parts.0.steps.0.amount"
    address = f"/catalogues/{catalogue.pk}/new/stratagems/?start=A bombardment"
    page = client.post(address, {"card.name": "Hail", "card.cost": "-1", amount: "lots"}).text
    assert all(f'id="{name}-error"' in page for name in ("card.cost", amount))


def test_starting_from_an_example_keeps_what_was_typed_and_saves_nothing(catalogue, client):
    client.force_login(catalogue.owner)
    address = f"/catalogues/{catalogue.pk}/new/stratagems/?start=A bombardment"
    page = client.post(address, {"example": "", "card.name": "Hail", "card.cost": "", "card.play": ""}).text
    assert 'value="Hail"' in page
    assert "card.play.0.parts.0.steps.0.amount" in page
