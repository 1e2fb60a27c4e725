"""The builder's Odds tab."""

import pytest
from django.urls import reverse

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
