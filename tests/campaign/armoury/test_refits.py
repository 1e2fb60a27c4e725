import pytest

from tests.campaign.club import warhounds


@pytest.fixture
def played(league):
    """Bo has beaten Ada, who has no force, so the game has only its scores."""
    league.decree("economy-set", economy={"armoury": True, "damage": True})
    game = league.decree("paired", round=1, teams=[[2], [1]])
    league.report("Bo", game, scores=[5, 0])
    return game


def test_only_those_that_fought_can_be_damaged(league, played):
    force = warhounds("Bo")
    force["reinforcements"].append(force["reinforcements"][1] | {"id": "bo-3", "name": "Bo 3"})
    league.enter("Bo", force)
    workshop = league.browser("Bo").get(league.page + "armoury/").context["workshop"]
    assert [name for name, _ in workshop["survivors"]] == ["Bo 1", "Bo 2"]
    note = {"fixture": played, "damage": {"bo-3": {"body.damage": 1}}}
    assert league.clients["Bo"].post(league.api + "armoury/2/damage/", note).json()["code"] == "unknown_unit"


def test_a_new_name_leaves_nothing_to_pay(league, played):
    force = warhounds("Bo") | {"name": "The Grey Pack"}
    force["reinforcements"][0]["name"] = "Lurcher"
    league.enter("Bo", force)
    held = league.armoury(2)
    assert (held["refit"], [line for line in held["owed"] if "Pay" in line]) == (None, [])
