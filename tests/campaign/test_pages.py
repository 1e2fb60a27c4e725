import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.campaign.club import END, kill, points, warhounds


def test_the_dashboard_sends_news_only_when_there_is_some(club, client):
    club.standings()
    client.force_login(club.users["Bo"])
    news = re.search(r'hx-get="([^"]+/news/[^"]+)"', client.get(club.page).text)[1]
    assert client.get(news).status_code == 204

    club.fight("Ada", "Bo", points("red", 12), END)
    assert "12:0" in client.get(news).text


def test_the_dashboard_makes_no_more_queries_as_the_club_grows(club, client):
    client.force_login(club.users["Ada"])

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(club.page).status_code == 200
        return len(made)

    club.fight("Ada", "Bo", END)
    few = queries()
    for name in ("Cy", "Di", "Ed"):
        club.join(name)
        club.fight("Ada", name, kill(f"{name.lower()}-1", "ada-1"), END)
    assert queries() == few


def test_a_finished_campaign_says_so_and_offers_no_next_battle(club, client):
    club.clients["Bo"].put(club.api + "force/", {"force": warhounds("Bo")})
    club.organiser.post(club.api + "rounds/1/pairings/", {})
    club.standings()
    client.force_login(club.users["Bo"])
    assert "Next:" in client.get("/").text

    club.organiser.post(club.api + "finish/", {})
    club.standings()
    assert "Next:" not in client.get("/").text
    for page in ("", "challenge/"):
        assert "The campaign is over" in client.get(club.page + page).text


def test_a_battle_page_asks_its_campaign_only_for_a_role_a_name_and_its_clock(club, client):
    battle = club.fight("Ada", "Bo").removeprefix("/api/v1")
    client.force_login(club.users["Ada"])
    client.get(battle)  # The first visit also asks whether it is a battle of teams.
    with CaptureQueriesContext(connection) as queries:
        assert "Ash Wastes" in client.get(battle).text
    assert sum("campaign_" in query["sql"].partition("FROM")[2] for query in queries) == 3
