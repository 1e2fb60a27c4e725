import pytest

from tests.campaign.club import warhounds

RESULT = {"score:red": 12, "score:blue": 7, "destroyed": "bo-1", "by:bo-1": "ada-1", "key": "once"}


def pair(club, *teams):
    event = {"type": "paired", "round": 1, "teams": teams}
    return f"fixtures/{club.organiser.post(club.api + 'events/', {'events': [event]}).json()['numbers'][0]}/"


@pytest.fixture
def game(club, client):
    for name in ("Ada", "Bo"):
        club.clients[name].put(club.api + "force/", {"force": warhounds(name)})
    client.force_login(club.users["Ada"])
    return pair(club, [1], [2])


def shown(club, game):
    return club.organiser.get(club.api + game).json()


def test_a_result_sent_twice_counts_once_and_the_opponent_confirms(club, client, game):
    assert [client.post(club.page + game + "result/", RESULT).status_code for _ in range(2)] == [302, 302]
    assert (shown(club, game)["status"], club.crews()["ada-1"]["kills"]) == ("provisional", 1)
    client.force_login(club.users["Bo"])
    assert "Ada wins, 12 to 7" in client.get(club.page + game).text
    client.post(club.page + game, {"do": "confirm", "version": shown(club, game)["version"]})
    assert shown(club, game)["status"] == "confirmed"


@pytest.mark.parametrize(
    ("second", "status"), [({}, "confirmed"), ({"score:blue": 13}, "disputed"), ({"by:bo-1": "ada-2"}, "disputed")]
)
def test_two_reports_merge_or_go_to_the_organiser(club, client, game, second, status):
    client.post(club.page + game + "result/", RESULT)
    client.force_login(club.users["Bo"])
    client.post(club.page + game + "result/", RESULT | second)
    assert shown(club, game)["status"] == status
    assert status.capitalize() in client.get(club.page + game).text


def test_a_refused_result_opens_no_battle_and_keeps_what_was_typed(club, client, game):
    refused = client.post(club.page + game + "result/", RESULT | {"score:blue": "seven"})
    assert (refused.status_code, shown(club, game)["battle"]) == (400, None)
    assert 'value="12"' in refused.text


def test_only_the_ticked_units_march_and_print(club, client, game):
    ticks = {"chosen": 1, "march-1": "ada-2"}
    assert "Open the terminals" in client.get(club.page + game).text
    paper = client.post(club.page + game, ticks | {"do": "print"}, follow=True).text
    assert ("Ada 2" in paper, "Ada 1" in paper) == (True, False)
    battle = client.post(club.page + game, ticks | {"do": "begin"}).url
    assert set(club.organiser.get("/api/v1" + battle).json()["units"]) == {"ada-2", "bo-1", "bo-2"}
    assert "Ada 1" in client.get(club.page + "forces/print/").text


def test_two_a_side_credits_each_titan_to_its_owner(club):
    for name in ("Cy", "Di"):
        club.join(name)
    for name in club.users:
        club.clients[name].put(club.api + "force/", {"force": warhounds(name)})
    report = {"scores": [9, 2], "losses": {"di-1": "bo-2"}}
    assert club.clients["Bo"].post(club.api + pair(club, [1, 2], [3, 4]) + "result/", report).status_code == 200
    assert club.points() == {"Ada": 3, "Bo": 3, "Cy": 0, "Di": 0}
    assert (club.crews()["bo-2"]["player"], club.crews()["bo-2"]["kills"]) == ("Bo", 1)


def test_a_concession_needs_neither_forces_nor_scores(club):
    reply = club.clients["Bo"].post(club.api + pair(club, [1], [2]) + "result/", {"conceded": 1})
    assert reply.json()["outcome"] == "Ada wins by concession, 0 to 0"


def test_a_ruling_is_previewed_explained_and_can_be_undone(club, client, game):
    client.post(club.page + game + "result/", RESULT)
    ruling = {"verdict": "void", "reason": "Wrong table", "key": "k"}
    assert "Ada 1 (Ada): experience" in client.post(club.page + game + "ruling/", ruling).text
    assert club.points()["Ada"] == 3
    client.post(club.page + game + "ruling/", ruling | {"confirm": 1})
    assert club.points()["Ada"] == 0
    assert "Wrong table" in client.get(club.page + "history/").text
    undo = f"{club.page}history/{club.organiser.get(club.api + 'events/').json()['count']}/undo/"
    assert "Ada: points" in client.get(undo).text
    client.post(undo, {"key": "k"})
    assert club.points()["Ada"] == 3
    client.force_login(club.users["Bo"])
    assert client.post(club.page + game + "ruling/", ruling).status_code == 403


def test_a_correction_previews_the_campaign(club, client, game):
    client.post(club.page + game + "result/", RESULT)
    preview = client.post(f"/battles/{shown(club, game)['battle']}/entries/2/", {"strike": 1})
    assert "Ada 1 (Ada): experience" in preview.text


def test_the_other_team_is_offered_both_confirming_and_disputing(league):
    game = league.pair()
    league.report("Bo", game, scores=[3, 1])
    page = league.browser("Cy").get(f"{league.page}fixtures/{game}/").text
    assert ("Confirm the result" in page, "Dispute it" in page) == (True, True)
