"""What a Titan's page and a legion's show their owner, and how the owner changes it."""

from html import unescape
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from battles.models import Battle
from eventlog import store
from legions.models import ChapterRecord, Titan
from legions.showcase import services
from legions.titans.services import add_titan
from tests.campaign.club import kill
from tests.legions.showcase.owner import png, width_of


def words_on(browser, address):
    page = browser.get(address)
    assert page.status_code == 200
    return " ".join(unescape(strip_tags(page.text)).split())


def queries_for(browser, *addresses):
    with CaptureQueriesContext(connection) as queries:
        assert {browser.get(address).status_code for address in addresses} == {200}
    return len(queries)


def test_each_battle_names_the_opponent_the_result_and_the_kills_and_is_linked(ada):
    one_off = ada.fight(one_off=True)
    in_campaign = ada.fight(kill("bo-1", ada.tag, fate="fell"))

    words, page = words_on(ada.browser, ada.page), ada.browser.get(ada.page).text

    assert "Ash Wastes serving now 1 kill in 1 battle" in words
    assert "Destroyed Jackal Won 14–6 against Bartholomew · round 1" in words
    assert "One-off battle Marched and returned Won 14–6 against Bartholomew" in words
    assert "Vulcan Megabolter · Plasma" in words
    assert all(f'href="/battles/{battle}/"' in page for battle in (one_off, in_campaign))


def test_an_honour_says_what_it_does_and_one_that_is_due_can_be_taken(ada):
    ada.edit(experience=21, honours="Lucky")

    (held,) = ada.api.get(f"/api/v1{ada.page}page/").json()["honour_effects"]

    assert "re-roll" in held["effect"].lower()
    assert f"Next honour at 40 experience Choose 1 battle honour Lucky {held['effect']}" in words_on(
        ada.browser, ada.page
    )
    assert all(f'href="{ada.page}honours/"' in ada.browser.get(page).text for page in (ada.page, ada.legion_page))


def test_release_is_offered_only_while_the_crew_serves(ada):
    ada.fight()
    assert f"{ada.page}release/" in ada.browser.get(ada.page).text

    assert f"{ada.page}release/" not in ada.browser.post(f"{ada.page}release/", follow=True).text


def test_the_owners_words_notes_and_epitaph_are_shown_as_text(ada):
    battle = ada.fight()
    ada.edit(princeps="Ysolde Marr", words="She held <b>Karsk</b>.\r\nAlone.", epitaph="Never bowed")
    ada.browser.post(f"{ada.page}notes/{battle}/", {"note": "A lucky shot"})

    page = ada.browser.get(ada.page).text

    assert "She held &lt;b&gt;Karsk&lt;/b&gt;.<br>Alone." in page
    assert all(words in page for words in ("Princeps Ysolde Marr", "Never bowed", "A lucky shot"))
    assert ada.api.delete(f"/api/v1{ada.page}notes/{battle}/").status_code == 204
    assert "A lucky shot" not in ada.browser.get(ada.page).text


def test_a_note_is_only_for_a_battle_of_the_titans_own(ada):
    assert ada.api.put(f"/api/v1{ada.page}notes/{uuid4()}/", {"note": "Hm"}).json()["code"] == "not_its_battle"
    assert ada.browser.get(f"{ada.page}notes/{uuid4()}/").status_code == 404


def test_the_api_changes_only_the_text_that_it_is_sent(ada):
    ada.api.patch(f"/api/v1{ada.page}page/", {"words": "Old", "epitaph": "Gone"})

    page = ada.api.patch(f"/api/v1{ada.page}page/", {"words": ""}).json()

    assert (page["words"], page["epitaph"]) == ("", "Gone")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"epitaph": "x" * 201}, "at most 200 characters"),
        ({"picture": SimpleUploadedFile("a.png", b"no picture")}, "not a whole picture"),
    ],
)
def test_a_refused_edit_names_its_cause_and_keeps_what_was_typed(ada, fault, cause):
    refused = ada.edit(words="She held Karsk.", **fault)

    assert (refused.status_code, cause in refused.text, "She held Karsk." in refused.text) == (400, True, True)
    assert "Karsk" not in ada.browser.get(ada.page).text


def test_a_picture_takes_the_drawings_place_until_it_is_removed(ada):
    ada.edit(picture=png(900))
    ada.edit(words="Saved with no file")
    portrait = ada.browser.get(ada.page).context["titan"].portrait

    assert (width_of(served := ada.browser.get(portrait.url)), width_of(ada.browser.get(portrait.small))) == (900, 300)
    assert ada.browser.get(portrait.url, headers={"If-None-Match": served["ETag"]}).status_code == 304
    ada.edit(remove_picture="on")
    assert "/drawings/warhound/" in ada.browser.get(ada.page).text
    assert width_of(ada.browser.get(portrait.url)) is None


def test_titans_are_drawn_in_the_colours_that_the_owner_chooses(ada):
    colours = {"armour": "#AA0001", "panels": "#00bb02", "trim": "#0000c3"}

    ada.edit(ada.legion_page, name="Ash Walkers", **colours)
    assert "warhound/aa0001-00bb02-0000c3.svg" in ada.browser.get(ada.page).text
    ada.edit(ada.legion_page, name="Ash Walkers", scheme="Crimson and black", **colours)
    assert "warhound/9c2222-" in ada.browser.get(ada.legion_page).text
    for bad in ("red", "#aa0001\n"):
        assert ada.api.put(f"/api/v1{ada.legion_page}colours/", colours | {"trim": bad}).status_code == 400


def test_a_lost_titan_is_on_the_roll_of_honour_with_the_record_that_it_fell_with(ada):
    ada.edit(experience=12, honours="Lucky", epitaph="Never bowed")
    ada.fight(kill("bo-1", ada.tag, fate="fell"), kill(ada.tag, "bo-2", fate="fell"))
    heir = Titan.objects.get(replaces=ada.titan)

    legion = ada.api.get(f"/api/v1{ada.legion_page}page/").json()

    (fallen,) = legion["roll_of_honour"]
    earned = ada.api.get(f"/api/v1{ada.page}page/").json()["chapters"][-1]["gained"]
    assert (fallen["id"], fallen["honours"], fallen["epitaph"]) == (ada.tag, ["Lucky"], "Never bowed")
    assert fallen["experience"] == 12 + earned > 12
    assert legion["totals"] == {"titans": 2, "battles": 1, "victories": 1, "kills": 1, "honours": 0}
    (maniple,) = legion["maniples"]
    assert ("Lupercal" in maniple["name"], maniple["titans"][0]["id"]) == (True, heir.tag)
    assert f'taken by a new <a href="{heir.get_absolute_url()}"' in ada.browser.get(ada.page).text
    assert "2 Titans in service" in words_on(ada.browser, "/legions/")


def test_titans_in_no_maniple_form_none(ada):
    loose = {"ruleset": "titanicus-2018", "name": "Loose", "reinforcements": ada.force["maniples"][0]["units"][:1]}
    assert ada.api.post("/api/v1/forces/", {"force": loose}).status_code == 201

    assert len(ada.api.get(f"/api/v1{ada.legion_page}page/").json()["maniples"]) == 1


def test_a_career_of_200_battles_takes_no_more_queries_than_one_of_2(ada, visitor):
    first = ada.fight(one_off=True)
    ada.fight()
    shared = ada.share(ada.page)

    def queries():
        return queries_for(ada.browser, ada.page, f"/api/v1{ada.page}page/"), queries_for(visitor, shared)

    with_2 = queries()
    chapter = ChapterRecord.objects.get(titan=ada.titan, text__contains=first)
    for _ in range(198):  # Playing each would take a minute.
        battle = Battle.objects.create(stream=store.open_stream(kind="battle"), creator=ada.user, start_key=uuid4().hex)
        text = chapter.text.replace(first, str(battle.pk))
        ChapterRecord.objects.create(
            titan=ada.titan, stream=battle.stream, began=chapter.began, serving=False, text=text
        )
    services.note_battle(titan=ada.titan, battle=battle.pk, text="The last")

    assert ada.browser.get(ada.page).text.count('href="/battles/') == 200 + 1  # One is the site's menu.
    assert queries() == with_2


def test_a_legion_of_30_titans_takes_no_more_queries_than_one_of_2(ada, visitor):
    ada.fight()
    shared = ada.share(ada.legion_page)

    def queries():
        return queries_for(ada.browser, ada.legion_page, "/legions/"), queries_for(visitor, shared)

    with_2 = queries()
    for number in range(28):
        titan = add_titan(legion=ada.legion, name=f"Titan {number}", kind="Reaver", princeps="Orla")
        services.inscribe(titan=titan, words="Words")
        services.set_picture(titan=titan, upload=png(8).read())

    assert "30 Titans in service" in words_on(ada.browser, "/legions/")
    assert queries() == with_2
