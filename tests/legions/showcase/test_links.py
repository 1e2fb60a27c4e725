"""What a link opens, what it keeps private, and how it dies."""

import re

import pytest

from campaign.models import Campaign
from legions.models import Titan
from legions.showcase.models import BattleNote, Inscription, Livery, PageLink, Picture
from tests.campaign.club import kill
from tests.legions.showcase.owner import browser_of, png, width_of
from titanledger.accounts.deletion import delete_account

PRIVATE = ("Bartholomew", "Ash Wastes", "Secret Plans", "Night Pack")


def addresses_on(browser, address):
    content = browser.get(address).text.split("<main")[1].split("</main>")[0]
    return set(re.findall(r'(?:href|src|action)="([^"]+)"', content))


@pytest.mark.parametrize("page", ["page", "legion_page"])
def test_a_link_dies_for_good_when_sharing_stops(ada, visitor, page):
    page = getattr(ada, page)
    ada.edit(picture=png(20))
    for _ in range(2):
        ada.browser.post(f"{page}link/")
    link = PageLink.objects.get()
    titan = f"/legions/shared/{link.token}/titans/{ada.tag}/"
    opened = [link.get_absolute_url(), titan, f"{titan}picture/", f"/api/v1{titan}"]
    assert [visitor.get(address).status_code for address in opened] == [200] * 4

    ada.browser.post(f"{page}link/", {"stop": ""})
    assert ada.api.get(f"/api/v1{page}link/").json() == {"link": None, "url": None}
    ada.share(page)

    assert [visitor.get(address).status_code for address in opened] == [404] * 4


def test_a_titans_link_opens_neither_its_legion_nor_another_titan(ada, visitor):
    shared, other = ada.share(ada.page), Titan.objects.exclude(tag=ada.tag).get()

    for address in (shared.split("titans/")[0], shared.replace(ada.tag, other.tag)):
        assert (visitor.get(address).status_code, visitor.get(f"/api/v1{address}").status_code) == (404, 404)


@pytest.mark.parametrize("page", ["page", "legion_page"])
def test_a_visitor_sees_the_deeds_but_nothing_private_and_no_link_that_fails(ada, visitor, page):
    ada.edit(picture=png(20), experience=10)
    battles = ada.fight(one_off=True), ada.fight(kill("bo-1", ada.tag, fate="fell"), kill(ada.tag, "bo-2", fate="fell"))
    assert ada.club.organiser.post(f"{ada.club.api}finish/").status_code < 300
    shared = ada.share(getattr(ada, page))

    reached = {shared} | addresses_on(visitor, shared)
    pages = [address for address in reached if address.endswith("/") and "picture" not in address]
    reached = reached.union(*(addresses_on(visitor, address) for address in pages))

    assert {visitor.get(address).status_code for address in reached} == {200}
    shown = "".join(visitor.get(prefix + address).text for address in pages for prefix in ("", "/api/v1"))
    assert all(words in shown for words in ("Destroyed Jackal", "Won 14–6", "A club campaign"))
    assert [each for each in (*PRIVATE, *battles, ada.club.id, str(ada.legion.pk), "won by") if each in shown] == []


def test_names_and_links_are_shown_to_whoever_could_open_the_battle(ada, visitor):
    one_off, in_campaign = (f"/battles/{battle}/" for battle in (ada.fight(one_off=True), ada.fight()))
    shared = ada.share(ada.page)

    def links_for(browser):
        links = {address for address in addresses_on(browser, shared) if "drawings" not in address}
        assert all(browser.get(address).status_code == 200 for address in links)
        assert ("Bartholomew" in browser.get(shared).text.split("<main")[1]) == bool(links)
        return links

    assert links_for(browser_of(ada.club.users["Bartholomew"])) == {one_off, in_campaign, ada.club.page}
    assert links_for(browser_of(ada.club.users["Olga"])) == {in_campaign, ada.club.page}
    assert links_for(ada.browser) == links_for(visitor) == set()
    Campaign.objects.update(public=True)
    report = ada.api.put(f"/api/v1{one_off}report/link/").json()["url"].removeprefix("http://testserver")
    assert links_for(visitor) == {report, in_campaign, ada.club.page}


def test_all_that_an_owner_added_is_erased_with_their_account(ada, visitor):
    ada.api.put(f"/api/v1{ada.page}notes/{ada.fight()}/", {"note": "A lucky shot"})
    ada.api.put(f"/api/v1{ada.legion_page}colours/", {"armour": "#aa0001", "panels": "#00bb02", "trim": "#0000c3"})
    ada.edit(picture=png(20), words="She held Karsk.")
    shared, tables = ada.share(ada.page), (BattleNote, Inscription, Livery, PageLink, Picture)
    assert [table.objects.count() for table in tables] == [1] * 5

    delete_account(user=ada.user)

    assert [table.objects.count() for table in tables] == [0] * 5
    assert visitor.get(shared).status_code == 404
    assert width_of(ada.club.organiser.get(f"{ada.club.api}pictures/2/{ada.tag}/")) is None
