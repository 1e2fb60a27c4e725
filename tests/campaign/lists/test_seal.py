"""No route shows a sealed list to anyone but its owner, the organisers, and the opponent in a battle that has begun."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver

from campaign.journal import read_season
from campaign.models import Campaign
from eventlog.dispatch import catch_up
from tests.campaign.club import END, kill, warhounds
from tests.campaign.test_secrets import routes

BOS_LIST = re.compile(rb"xyzzy|stronger by|level in strength", re.IGNORECASE)


def seal(league):
    """Bo's list is marked in every name and id, and breaks a rule that names a unit. Di looks on."""
    league.join("Di")
    league.enter("Di", warhounds("Di"))
    force = warhounds("Xyzzy", experience=5)
    del force["reinforcements"][1]["weapons"]["left"]
    league.enter("Bo", force)
    league.decree("configured", settings={"sealed_lists": True})
    Campaign.objects.update(public=True)
    fixture = league.decree("paired", round=1, teams=[[2], [3]])
    chosen = league.clients["Bo"].put(f"{league.api}fixtures/{fixture}/force/", {"force": force | {"name": "Xyzzy II"}})
    assert chosen.status_code == 200
    assert league.say("Bo", "marched", member=2, fixture=fixture, units=["xyzzy-1", "xyzzy-2"]).status_code == 201
    return fixture


def begin(league, name, fixture, **body):
    return league.clients[name].post(f"{league.api}fixtures/{fixture}/battle/", body)


def leaks(league, name, fixture, battle=None):
    catch_up()
    known = {"campaign_id": league.id, "battle_id": battle, "fixture_id": fixture, "unit": "xyzzy-1", "kind": "csv"}
    pages, found, opened = league.browser(name) if name else Client(), [], 0
    for route in routes(get_resolver().url_patterns):
        if "campaign_id" in route or (battle and "battle_id" in route):
            address = re.sub(r"<(?:\w+:)?(\w+)>", lambda part: str(known.get(part[1]) or 2), route)
            client = league.clients[name] if name and address.startswith("/api/") else pages
            reply = client.get(address, {"member": 2, "limit": 200}, follow=True)
            opened += reply.status_code == 200
            found += [address] if BOS_LIST.search(reply.getvalue().replace(address.encode(), b"")) else []
    assert opened > 25
    return found


def test_before_the_battle_no_route_shows_a_list_to_the_opponent(league):
    fixture = seal(league)
    assert leaks(league, "Cy", fixture) == []
    for name in ("Ada", "Bo"):
        assert "Xyzzy 1" in league.browser(name).get(league.page + "lists/").text


def test_a_battle_opens_a_list_to_the_opponent_alone_until_the_organiser_shows_them_all(league):
    fixture = seal(league)
    battle = begin(league, "Cy", fixture).json()["id"]
    address = f"/api/v1/battles/{battle}/"
    assert "xyzzy-1" in league.clients["Cy"].get(address).json()["units"]
    league.log(address, kill("cy-1", "xyzzy-1"), kill("xyzzy-2", "cy-2"), END, by="Bo")
    fate = read_season(Campaign.objects.get()).barracks.fate_options()[0].value
    assert league.say("Bo", "fate-given", member=2, unit="xyzzy-2", fate=fate).status_code == 201
    league.decree("retracted", events=[league.decree("experience-awarded", member=2, unit="xyzzy-1", experience=1)])
    assert leaks(league, "Di", fixture, battle) == []

    league.browser("Ada").post(league.page + "lists/", {"do": "show"})
    catch_up()
    for shown in ("", "lists/", "history/", "crews/", "players/2/", f"fixtures/{fixture}/"):
        assert "Xyzzy" in Client().get(league.page + shown).text
    assert league.clients["Di"].get(address).status_code == 200


def test_the_end_of_the_campaign_shows_the_lists(league):
    seal(league)
    league.decree("finished")
    assert "Xyzzy 1" in Client().get(league.page + "lists/").text


def test_a_visitor_sees_who_has_entered_a_list_and_no_more(league):
    seal(league)
    lists = Client().get(league.api + "lists/").json()["lists"]
    assert [(each["player"], each["status"], each["report"]) for each in lists[:2]] == [
        ("Ada", "missing", None),
        ("Bo", "sealed", None),
    ]


@pytest.mark.parametrize("body", [{"losses": {"a-guess": None}}, {"marching": {"2": ["a-guess"]}}])
def test_a_refused_report_names_no_sealed_unit(league, body):
    refused = league.clients["Cy"].post(f"{league.api}fixtures/{seal(league)}/result/", {"scores": [1, 2], **body})
    assert refused.json()["code"] == "lists_sealed"


def test_scores_alone_can_be_given_for_a_battle_fought_on_paper(league):
    page = f"{league.page}fixtures/{seal(league)}/result/"
    assert league.browser("Cy").post(page, {"score:red": 4, "score:blue": 9}).status_code == 302
    assert league.latest()["scores"] == [4, 9]


def test_a_challenge_opens_no_list_until_it_is_accepted(league):
    seal(league)
    offer = league.clients["Di"].post(league.api + "challenges/", {"opponent": 2}).json()["id"]
    assert begin(league, "Di", offer).json()["code"] == "lists_sealed"
    league.say("Bo", "accepted", member=2, fixture=offer)
    assert begin(league, "Di", offer).status_code == 201
