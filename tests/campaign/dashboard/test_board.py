import pytest

from campaign.models import Campaign
from eventlog.dispatch import catch_up
from tests.campaign.club import END, points


def say(club, event):
    said = club.organiser.post(club.api + "events/", {"events": [event]})
    assert said.status_code == 201, said.content
    catch_up()
    return said.json()["numbers"][0]


def pair(club, first, second):
    return say(club, {"type": "paired", "round": 1, "teams": [[first], [second] if second else []], "extra": True})


def test_a_player_sees_their_next_battle_and_then_the_result_to_confirm(club):
    fixture = pair(club, 1, 2)
    assert club.clients["Bo"].get(club.api + "dashboard/").json()["next_battle"]["teams"] == ["Ada", "Bo"]

    say(club, {"type": "reported", "member": 1, "fixture": fixture, "scores": [9, 2]})
    board = club.clients["Bo"].get(club.api + "dashboard/").json()
    assert board["next_battle"] is None
    assert board["duties"] == [
        {"kind": "confirm", "text": "Confirm or dispute round 1 against Ada", "fixture": fixture}
    ]
    assert "Ada v Bo: 9–2, Ada won, provisional" in club.organiser.get(club.api + "chat/").json()["text"]


def test_games_that_were_not_fought_stay_distinct_from_draws(club, client):
    pair(club, 1, 2)
    pair(club, 1, None)
    say(club, {"type": "ruled", "fixture": pair(club, 1, 2), "verdict": "void"})
    say(club, {"type": "ruled", "fixture": pair(club, 1, 2), "verdict": "forfeit", "winner": 0})
    club.join("Cy")
    club.fight("Ada", "Cy")

    ada = club.organiser.get(club.api + "standings/full/").json()["standings"][0]
    assert [ada[name] for name in ("unplayed", "unreported", "byes", "void", "forfeits_won")] == [1] * 5
    assert (ada["played"], ada["drawn"], ada["points"]) == (0, 0, 6)
    client.force_login(club.users["Ada"])
    assert "1 won by forfeit" in client.get(club.page).text


def test_standings_can_be_seen_after_any_round(club, client):
    club.fight("Ada", "Bo", points("red", 3), END)
    club.organiser.post(club.api + "rounds/", {"round": 2})
    club.fight("Bo", "Ada", points("red", 9), END)

    def after(number):
        rows = club.organiser.get(f"{club.api}standings/?round={number}").json()["standings"]
        return [(row["player"], row["points"]) for row in rows]

    assert (after(1), after(2)) == ([("Ada", 3), ("Bo", 0)], [("Bo", 3), ("Ada", 3)])
    client.force_login(club.users["Ada"])
    assert "Bo: 2, 1. Ada: 1, 2." in client.get(club.page).text
    assert "Standings after round 1" in client.get(club.page + "standings/?round=1").text
    for typed in ("0", "3", "x"):
        assert club.organiser.get(f"{club.api}standings/?round={typed}").status_code == 400
        assert client.get(f"{club.page}standings/?round={typed}").status_code == 400


@pytest.mark.parametrize("page", ["", "standings/", "battles/", "share/", "share/print/"])
def test_a_visitor_sees_only_a_public_campaign_and_never_its_invitation(club, client, page):
    club.fight("Ada", "Bo", points("red", 3), END)
    assert client.get(club.page + page).status_code == 404

    Campaign.objects.update(public=True)
    shown = client.get(club.page + page).text
    assert "Ada" in shown
    assert club.invite not in shown


def test_the_public_link_is_the_dashboards_address(club, client):
    Campaign.objects.update(public=True)
    assert f'value="http://testserver{club.page}"' in client.get(club.page + "share/").text


def test_the_front_page_names_a_players_next_battle_and_counts_what_they_owe(club, client):
    pair(club, 1, 2)
    client.force_login(club.users["Bo"])
    shown = client.get("/").text
    assert "Ada v Bo" in shown
    assert "1 to do" in shown  # To enter a force.
