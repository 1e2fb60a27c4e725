"""No route shows a secret to anyone but its owner, until it is revealed."""

import re

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from battles.entries.services import record_entries
from battles.forms.offers import battle_offers
from battles.models import Battle
from battles.results.entries import result_entries
from battles.selectors import log_seen_by
from eventlog.chain import check_chain
from eventlog.models import Event
from tests.campaign.club import END, kill, warhounds

# No page has cause to print these, as a form might offer a real objective's name.
IN_HAND, KEPT = "Xyzzy Gambit", "Plugh Protocol"
SECRET = re.compile(b"xyzzy|plugh", re.IGNORECASE)


@pytest.fixture
def battle(club):
    """Bo holds secrets against Ada, who is also the organiser. Cy watches."""
    club.join("Cy")
    for name, hand in (("Ada", []), ("Bo", [IN_HAND, "A Score to Settle"])):
        entered = club.clients[name].put(club.api + "force/", {"force": warhounds(name) | {"stratagems": hand}})
        assert entered.status_code == 200
    start = club.start_entry("Ada", "Bo") | {"rules": "advanced"}
    start["sides"][1]["force"]["stratagems"] = [IN_HAND, "A Score to Settle"]
    address = f"/api/v1/battles/{club.clients['Bo'].post('/api/v1/battles/', start).json()['id']}/"
    club.log(address, {"type": "secret", "side": "blue", "name": KEPT, "note": "plugh"}, kill("ada-1", "bo-1"), by="Bo")
    return address


def routes(patterns, prefix="/"):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def addresses(club, battle):
    known = {"campaign_id": club.id, "battle_id": battle.split("/")[-2], "unit": "bo-1"}
    fixture = club.organiser.get(club.api + "events/").json()["results"][-2]["number"]
    for route in routes(get_resolver().url_patterns):
        if "campaign_id" in route or "battle_id" in route:
            for number in (1, 2, fixture) if "<int:" in route else (2,):
                yield re.sub(r"<(?:\w+:)?(\w+)>", lambda found, n=number: known.get(found[1], str(n)), route)


def leaks(club, battle, name):
    pages, found, opened = Client(), [], 0
    pages.force_login(club.users[name])
    for address in addresses(club, battle):
        reply = (club.clients[name] if address.startswith("/api/") else pages).get(address, follow=True)
        opened += reply.status_code == 200
        found += [address] if SECRET.search(reply.getvalue()) else []
    assert opened > 30
    return found


@pytest.mark.parametrize("name", ["Ada", "Cy"])
def test_no_route_shows_a_secret_to_an_opponent_an_organiser_or_a_spectator(club, battle, name):
    assert leaks(club, battle, name) == []


def test_the_owner_sees_their_secrets(club, battle):
    assert {battle, battle + "export/", club.api} <= set(leaks(club, battle, "Bo"))


def test_only_the_owners_page_opens_the_form_that_reveals(club, battle, client):
    log = log_seen_by(Battle.objects.get(), club.users["Bo"])
    offer = next(offer for offer in battle_offers(log) if offer.form.entry["type"] == "reveal")
    for name, sees in (("Bo", True), ("Ada", False)):
        client.force_login(club.users[name])
        page = client.get(battle.removeprefix("/api/v1"), {"offer": offer.ref})
        assert bool(SECRET.search(page.content)) is sees
        assert (b"A Score to Settle" in page.content) is sees


def test_a_page_that_holds_secrets_is_not_compressed(club, battle, client):
    for name, encoding in (("Bo", None), ("Ada", "gzip")):
        client.force_login(club.users[name])
        address, headers = battle.removeprefix("/api/v1"), {"Accept-Encoding": "gzip"}
        pages = client.get(address, headers=headers), client.post(address, {"sends": "{}"}, headers=headers)
        assert [(page.status_code, page.get("Content-Encoding")) for page in pages] == [
            (200, encoding),
            (400, encoding),
        ]


def test_events_hold_only_a_hash_of_a_secret(club, battle):
    assert not any(SECRET.search(text.encode()) for text in Event.objects.values_list("text", flat=True))
    assert [check_chain(stream) for stream in set(Event.objects.values_list("stream", flat=True))] == [[], []]


def test_an_opponent_learns_nothing_from_a_preview_a_receipt_or_a_guess(club, battle):
    ada = club.clients["Ada"]
    foreseen = ada.post(battle + "preview/", END)
    assert foreseen.json()["score"] == {"red": 0, "blue": 0}
    assert not SECRET.search(foreseen.content + ada.post(battle + "entries/", kill("bo-2", "ada-2")).content)
    for guess in ("blue-1", "2", KEPT):
        refused = ada.post(battle + "entries/", {"type": "reveal", "side": "blue", "secret": guess})
        assert refused.json()["code"] == "unknown_secret"


def test_a_reveal_shows_one_secret_and_the_opponents_end_shows_and_scores_the_rest(club, battle):
    ada = club.clients["Ada"]
    club.log(battle, {"type": "reveal", "side": "blue", "secret": KEPT}, by="Bo")
    assert [each["name"] for each in ada.get(battle).json()["revealed"]] == [KEPT]
    club.log(battle, END, by="Ada")
    assert len(ada.get(battle).json()["revealed"]) == 3
    assert ada.get(battle + "result/").json()["score"] == {"red": 0, "blue": 1}
    assert not SECRET.search(ada.get(battle + "?upto=3").content)


def test_a_reported_score_already_includes_the_opponents_secret_objectives(club, battle):
    record_entries(
        battle=Battle.objects.get(),
        actor=club.users["Ada"],
        entries=lambda log: result_entries(log, scores={"red": 2, "blue": 9}, losses={}),
        key="report",
    )
    assert club.organiser.get(battle).json()["score"] == {"red": 2, "blue": 9}


def test_the_reason_for_a_manual_modifier_is_kept_beside_its_event(club, battle):
    modifiers = {"hit": {"amount": -1, "for": "Thick smoke"}}
    club.log(battle, kill("ada-2", "bo-1", modifiers=modifiers), by="Bo")
    assert not Event.objects.filter(text__contains="Thick smoke").exists()
    assert club.organiser.get(battle + "entries/").json()["results"][-1]["entry"]["modifiers"] == modifiers
