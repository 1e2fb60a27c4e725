from axe_playwright_python.sync_playwright import Axe
from django.http import QueryDict

from catalogues import selectors
from catalogues.card_form.form import CardForm
from rules_core.registry import rulesets
from tests.battles.table.test_browser import signed_up
from tests.catalogues.support import card, save
from tests.legions.support import a_player


def inputs(nodes):
    for node in nodes:
        yield node.name, node.text
        if node.widget == "grid":
            yield f"{node.name}.rows", str(len(node.parts))
            yield f"{node.name}.columns", str(len(node.parts[0].parts))
        yield from inputs(node.parts)


def test_every_shipped_card_comes_back_from_its_form_unchanged():
    for kind in (kind for game in rulesets() for kind in game.forces.cards()):
        for shipped in kind.cards:
            posted = QueryDict(mutable=True)
            posted.update(dict(inputs(CardForm(kind, shipped).whole.parts)))
            form = CardForm(kind, {}, posted)
            assert not form.faulty, shipped["name"]
            assert kind.in_full(shipped | form.card) == kind.in_full(shipped)


def test_a_bad_figure_is_named_and_kept(client, catalogue, ada):
    client.force_login(ada)
    page = client.post(f"{catalogue.get_absolute_url()}cards/chassis/warhound/", {"card.points": "lots"})

    assert page.status_code == 400
    assert 'value="lots"' in page.text
    assert "“lots” is not a whole number" in page.text
    assert selectors.house_changes(catalogue) == []


def test_a_form_left_open_does_not_undo_a_later_save(client, catalogue, ada):
    client.force_login(ada)
    save(catalogue, "chassis", "Warhound", points=190)
    typed = {"seen": 1, "card.points": "180", "card.command": "6+"}
    client.post(f"{catalogue.get_absolute_url()}cards/chassis/warhound/", typed)

    saved = card(catalogue, "chassis", "Warhound")
    assert (saved["points"], saved["command"]) == (190, 6)


def test_a_new_card_never_replaces_another(client, catalogue, ada):
    client.force_login(ada)
    address, typed = f"{catalogue.get_absolute_url()}new/wargear/", {"card.name": "Bell", "card.points": "5"}

    assert [client.post(address, typed).status_code for _ in range(2)] == [302, 302]
    assert "already" in client.post(address, typed | {"card.points": "9"}).text
    assert (card(catalogue, "wargear", "Bell")["points"], catalogue.version) == (5, 2)


def test_a_card_is_found_by_its_words_in_any_order(client, catalogue):
    shelves = client.get(catalogue.get_absolute_url(), {"q": "Reaver gatling"}).context["shelves"]
    assert [card.title.split(" (")[0] for shelf in shelves for card in shelf.cards] == ["Gatling Blaster"]


def test_only_the_owner_saves(client, catalogue):
    client.force_login(a_player("bo"))
    address = f"{catalogue.get_absolute_url()}cards/chassis/warhound/"

    assert client.get(address).status_code == 200
    assert client.post(address, {"retired": "yes"}).status_code == 403


def test_a_club_corrects_a_card_on_a_phone_and_a_campaign_adopts_it(common_site, phone):
    page = phone()

    def press(name):
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []
        page.get_by_role("button", name=name, exact=True).click()

    signed_up(page, common_site)
    page.goto(f"{common_site.url}/catalogues/")
    page.get_by_label("Name").fill("Ash Club")
    press("Start from the shipped cards")
    page.get_by_label("Card’s name").fill("warhound")
    press("Find")
    page.get_by_role("link", name="Warhound", exact=True).click()
    page.locator("[name='card.points']").fill("190")
    page.locator("summary", has_text="Reactor").click()
    page.locator("[name=add_row][value='card.reactor']").click()
    page.locator("select[name^='card.reactor.']:has(option[value='']:checked)").select_option("red")
    press("Save as a new version")
    page.get_by_text("Points 180 → 190; Reactor").wait_for()

    page.goto(f"{common_site.url}/campaigns/new/")
    page.get_by_label("Name").fill("Ash Wastes")
    page.get_by_role("button", name="Create the campaign").click()
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("More settings").get_by_role("link", name="Cards").click()
    page.get_by_role("button", name="See what would change").click()
    page.get_by_text("1 card would change").wait_for()
    press("Adopt these cards")
    page.get_by_text("Battles started from now on").wait_for()
