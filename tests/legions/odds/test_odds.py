"""The builder's Odds tab."""

import pytest
from django.urls import reverse

from benchmarks.samples.forces import avenger_banner
from rules_core.odds import budget
from rules_core.titanicus.ruleset import TITANICUS
from tests.legions.support import a_force, a_player
from tests.support.api import api_client_for


@pytest.mark.parametrize("against", [machine.value for machine in TITANICUS.forces.machines()])
def test_shields_stop_all_damage_to_any_class(db, against):
    force = a_force(a_player())

    tried = api_client_for(force.owner).get(f"/api/v1/forces/{force.pk}/odds/", {"against": against}).json()

    guns = [row["odds"] for row in tried["rows"] if row["entry"]["weapon"] in ("left", "right")]
    assert guns
    assert all(odds["mean_shields_lost"] > 0 and odds["mean_damage"] == 0 for odds in guns)


def test_an_unknown_target_is_refused_and_a_private_force_hidden(db, client):
    force = a_force(a_player())
    url = reverse("legions:odds", args=[force.pk])
    assert client.get(url).status_code == 404
    client.force_login(force.owner)

    page = client.get(url, {"against": "Imperator"})

    assert page.status_code == 400
    assert "Imperator" in page.text


def test_a_misspelt_choice_is_refused(db):
    force = a_force(a_player())

    reply = api_client_for(force.owner).get(f"/api/v1/forces/{force.pk}/odds/", {"agianst": "Warlord"})

    assert (reply.status_code, "against" in reply.json()["message"]) == (400, True)


FROM_THE_REAR = {"against": "Reaver", "shields": "down", "arc": "rear"}


@pytest.fixture
def avengers(db):
    api = api_client_for(a_player())
    return api, api.post("/api/v1/forces/", {"force": avenger_banner()}, format="json").json()["id"]


def test_six_knights_with_twelve_avengers_have_every_row(avengers):
    api, force_id = avengers

    tried = api.get(f"/api/v1/forces/{force_id}/odds/", FROM_THE_REAR).json()

    assert (len(tried["rows"]), tried["uncounted"]) == (14, [])
    assert tried["rows"][0]["odds"]["destroyed"] == pytest.approx(0.941822274227, abs=1e-11)  # As 1.0.0 gave.


def test_the_page_and_the_api_say_which_rows_are_left_out(avengers, client, django_user_model, monkeypatch):
    monkeypatch.setattr(budget, "MOST_STEPS", 200_000)
    api, force_id = avengers
    client.force_login(django_user_model.objects.get(username="ada"))

    tried = api.get(f"/api/v1/forces/{force_id}/odds/", FROM_THE_REAR).json()
    page = client.get(reverse("legions:odds", args=[force_id]), FROM_THE_REAR)

    assert tried["rows"]
    assert len(tried["rows"]) + len(tried["uncounted"]) == 14
    assert f"<b>{tried['uncounted'][0]['weapon']}:</b> No aim" in page.text
