"""A mission reaches a battle on the site by each way that one is started."""

import pytest

from catalogues.services import create_catalogue, save_cards
from rules_core.campaign.settings import ObjectivesSet
from rules_core.documents import convert, to_json
from rules_core.missions.library import KIND
from tests.battles.starting.test_invitations import accept, offer
from tests.battles.support import start
from tests.campaign.club import warhounds
from tests.careers.players import Player, ok
from tests.rules_core.missions.support import ATTRITION, SPINE, battle, claim, in_round

pytestmark = pytest.mark.django_db

GAME = "titanicus-2018"


@pytest.fixture
def ada():
    return Player("Ada", warhounds("Ada"))


def test_an_invitation_carries_a_whole_mission_and_the_state_gives_the_score_by_round(ada):
    bo, invite = Player("Bo", warhounds("Bo")), offer(ada, options={"mission": SPINE})
    assert "Hold the Spine" in bo.pages.get(f"/play/{invite}/").text
    address = f"/api/v1/battles/{ok(accept(bo, invite))['id']}/"
    for entry in (in_round(GAME, 2), claim(count=3)):
        ok(ada.api.post(f"{address}entries/", entry))

    assert ok(bo.api.get(address))["score_by_round"] == {"2": {"red": 6, "blue": 0}, "end": {"red": 0, "blue": 0}}


def test_a_battle_keeps_its_copy_of_a_clubs_mission(ada):
    catalogue = create_catalogue(owner=ada.user, name="Club", ruleset=GAME)
    save_cards(catalogue=catalogue, actor=ada.user, cards={KIND: [SPINE]})
    begun = ok(ada.api.post("/api/v1/battles/", start() | {"catalogue": str(catalogue.pk), "mission": SPINE["name"]}))
    save_cards(catalogue=catalogue, actor=ada.user, cards={KIND: [{"name": SPINE["name"], "objectives": []}]})

    assert ok(ada.api.post(f"/api/v1/battles/{begun['id']}/entries/", claim(round=2)))["score"]["red"] == 2


def test_a_campaigns_objective_with_bands_still_gives_its_points():
    [listed] = to_json(convert({"objectives": [ATTRITION]}, ObjectivesSet, "The event"))["objectives"]

    assert listed["points"] == 0
    assert battle(GAME, "open", objectives=[listed]).state.objective("Attrition").worth(50) == 10
