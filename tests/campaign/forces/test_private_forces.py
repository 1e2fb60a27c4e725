"""An entered force's notes and stratagems stay with its player, in a campaign and in its file."""

import re
from io import BytesIO

import pytest
from django.apps import apps
from django.core.management import call_command
from django.test import Client

from campaign.fixtures.detail import fixture_detail
from campaign.models import Campaign
from eventlog import store
from eventlog.models import Event
from tests.access.walking import routes_of
from tests.campaign.club import END, kill, warhounds

PRIVATE = {"stratagems": ["Xyzzy Gambit"], "notes": "Plugh on the left flank"}
SECRET = re.compile(b"xyzzy|plugh", re.IGNORECASE)


def enter(club, name, **private):
    assert club.clients[name].put(club.api + "force/", {"force": warhounds(name) | private}).status_code == 200


def pair(club):
    club.organiser.post(club.api + "rounds/1/pairings/", {})
    return store.head(Campaign.objects.get().stream_id)


def begin(club, fixture):
    opened = club.clients["Bo"].post(f"{club.api}fixtures/{fixture}/battle/", {"options": {"mission": "open"}})
    return f"/api/v1/battles/{opened.json()['id']}/"


def routes_that_tell(club, name, **known):
    browser, values = Client(), {"campaign_id": club.id, "number": 2, "unit": "bo-1"} | known
    browser.force_login(club.users[name])
    routes = [each for each in routes_of() if {*re.findall("<(.*?)>", each)} <= values.keys() and "_id>" in each]
    replies = {each: browser.get(re.sub("<(.*?)>", lambda found: str(values[found[1]]), each)) for each in routes}
    assert sum(reply.status_code == 200 for reply in replies.values()) > 30
    return {route for route, reply in replies.items() if SECRET.search(reply.getvalue())}


def test_no_page_of_a_pairing_shows_them_to_the_organiser_who_is_the_opponent(club):
    enter(club, "Ada")
    enter(club, "Bo", **PRIVATE)
    fixture = pair(club)

    assert routes_that_tell(club, "Ada", fixture_id=fixture) == set()
    assert fixture_detail(Campaign.objects.get(), fixture).log({}, {}).state.secrets == ()
    assert "/api/v1/campaigns/<campaign_id>/" in routes_that_tell(club, "Bo", fixture_id=fixture)
    assert [each["name"] for each in club.clients["Bo"].get(begin(club, fixture)).json()["secrets"]] == ["Xyzzy Gambit"]
    assert not any(SECRET.search(text.encode()) for text in Event.objects.values_list("text", flat=True))


def test_deleting_the_account_erases_the_notes_of_a_force_that_has_fought(club):
    enter(club, "Ada")
    enter(club, "Bo", **PRIVATE)
    club.log(begin(club, pair(club)), END, by="Bo")

    club.clients["Bo"].post("/api/v1/account/delete/", {"name": "Bo"})

    assert "Plugh" not in str([list(model._default_manager.values_list()) for model in apps.get_models()])


def test_notes_that_the_first_release_logged_are_shown_nowhere(club, monkeypatch):
    enter(club, "Ada")
    with monkeypatch.context() as first_release:
        first_release.setattr("rules_core.campaign.members.events.public_part", dict)
        first_release.setattr("rules_core.battle.hands.public_start", dict)
        enter(club, "Bo", notes=PRIVATE["notes"])
        start = club.start_entry("Ada", "Bo")
        start["sides"][1]["force"]["notes"] = PRIVATE["notes"]
        battle = club.organiser.post("/api/v1/battles/", start).json()["id"]
    assert Event.objects.filter(text__contains="Plugh").count() == 2

    assert routes_that_tell(club, "Ada", battle_id=battle) == set()
    call_command("verify")


@pytest.mark.parametrize(("keeper", "refused"), [("Bo", True), ("Ada", False)])
def test_a_campaign_file_gives_the_same_score_or_waits_for_the_battle(club, client, keeper, refused):
    for name in ("Ada", "Bo"):
        enter(club, name, **({"stratagems": ["A Score to Settle"]} if name == keeper else {}))
    battle = begin(club, pair(club))
    club.log(battle, kill("ada-1", "bo-1"), kill("bo-2", "ada-2"), by="Ada")

    file = club.organiser.get(club.api + "export/")
    if refused:
        assert (file.status_code, file.json()["code"]) == (400, "secrets_in_play")
        client.force_login(club.users["Ada"])
        assert "once that battle has ended" in client.get(club.page + "export/", follow=True).text
    club.log(battle, END, by="Ada")
    if refused:
        file = club.organiser.get(club.api + "export/")

    club.organiser.post("/api/v1/campaigns/import/", {"file": BytesIO(file.content)}, "multipart")
    [copy] = {f"/api/v1/battles/{each['id']}/" for each in club.organiser.get("/api/v1/battles/").json()["results"]} - {
        battle
    }
    club.log(copy, *([] if refused else [END]), by="Ada")
    scores = [club.organiser.get(each).json()["score"] for each in (battle, copy)]
    assert scores[0] == scores[1]
    assert sum(scores[0].values()) == 1
