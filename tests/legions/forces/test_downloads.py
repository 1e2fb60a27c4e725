"""A downloaded force states its format, and goes wherever a force is asked for."""

import pytest

from legions.forces.services import create_force
from rules_core.registry import rulesets
from tests.legions.support import a_player
from tests.support.api import api_client_for
from titanledger.demo.campaigns import sample_of


@pytest.mark.parametrize("ruleset", [game.id for game in rulesets()])
def test_a_download_is_saved_entered_and_fought_with_as_it_is(db, client, ruleset):
    client.force_login(player := a_player())
    api, (ours, theirs, *_) = api_client_for(player), sample_of(ruleset).forces.values()
    force = create_force(owner=player, document={"ruleset": ruleset, **ours})
    campaign = api.post("/api/v1/campaigns/", {"name": "Belt", "ruleset": ruleset}).json()["id"]

    def fight(force):
        sides = [{"id": "red", "force": force}, {"id": "blue", "force": {"ruleset": ruleset, **theirs}}]
        return api.post("/api/v1/battles/", {"type": "start", "ruleset": ruleset, "sides": sides})

    file = client.get(f"/forces/{force.pk}/download/").json()

    assert file["format"] == 1
    assert api.post("/api/v1/forces/", {"force": file}).status_code == 201
    assert api.put(f"/api/v1/campaigns/{campaign}/force/", {"force": file}).status_code == 200
    assert fight(file).status_code == 201
    assert "newer_format" in fight(file | {"format": 2}).text
