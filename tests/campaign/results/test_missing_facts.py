"""A pairing's result asks for what its score depends on."""

from tests.campaign.club import warhounds
from tests.campaign.results.test_results import pair, shown


def paired(club, **hands):
    for name in ("Ada", "Bo"):
        force = warhounds(name) | {"stratagems": hands.get(name, [])}
        assert club.clients[name].put(club.api + "force/", {"force": force}).status_code == 200
    return pair(club, [1], [2])


def report(club, game, **body):
    return club.clients["Ada"].post(club.api + game + "result/", {"losses": {"ada-1": "bo-1"}} | body)


def test_a_mission_with_no_score_is_refused_before_any_battle_opens_unless_it_was_conceded(club):
    game, options = paired(club), {"mission": "open"}
    assert (report(club, game, options=options).json()["code"], shown(club, game)["battle"]) == ("fact_needed", None)
    assert report(club, game, options=options, conceded=0).status_code == 200


def test_a_count_that_the_opponents_secret_needs_is_asked_for_and_then_scores(club):
    game = paired(club, Bo=["Break Through"])
    asked = report(club, game)
    assert (asked.json()["code"], "Break Through" in asked.text) == ("fact_needed", True)
    assert shown(club, game)["scores"] is None

    count = {"type": "fact", "side": "blue", "name": "near-enemy-edge", "count": 2}
    assert report(club, game, facts=[count]).json()["scores"] == [0, 12 + 2]
