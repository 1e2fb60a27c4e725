import pytest
from django.test import Client

from campaign import journal
from campaign.models import Campaign

PASSWORD = "a long walk to Mars"


def browser(user):
    client = Client()
    client.force_login(user)
    return client


def teams(club):
    return [each.teams for each in journal.read_season(Campaign.objects.get(pk=club.id)).schedule.fixtures.values()]


def test_founding_twice_makes_one_campaign(club):
    typed = {"name": "Belt", "ruleset": "titanicus-2018", "limits": "1,250, 1500", "key": "k"}
    for _ in range(2):
        page = browser(club.users["Ada"]).post("/campaigns/new/", typed, follow=True)
    season = journal.read_season(Campaign.objects.get(name="Belt"))
    assert season.settings.limits == (1250, 1500)
    assert "QR code" in page.text


def test_a_name_is_claimed_once_by_signing_up(club):
    claim = club.organiser.post(club.api + "members/", {"name": "Cy"}).json()["claim"]
    assert "Cy’s place" in Client().get(f"/join/{claim}/").text
    assert Client().post(f"/signup/{claim}/", {"username": "Cyrus", "password": PASSWORD}).url == club.page
    assert Campaign.objects.get().members.get(number=3).user.username == "Cyrus"
    assert Client().get(f"/join/{claim}/").status_code == 404


@pytest.mark.parametrize("pairing", [[[], [1]], [[], []], [[1], [1]], [[1], [99]]])
def test_a_draft_with_no_such_teams_is_refused(club, pairing):
    assert club.organiser.post(club.api + "rounds/1/pairings/", {"teams": [pairing]}).status_code == 400


def test_published_pairings_can_be_swapped_and_a_drop_out_forfeits(club):
    club.join("Cy")
    ada, pair = browser(club.users["Ada"]), club.page + "rounds/1/pair/"
    assert club.organiser.post(club.api + "rounds/1/pairings/", {}).status_code == 200
    assert teams(club) == [((1,), (2,)), ((3,), ())]
    draft = ada.get(pair, {"held": 2, "tap": 3}).context["draft"]
    for _ in range(2):
        ada.post(club.page + "rounds/1/open/", {"draft": draft, "key": "k"})
    assert teams(club) == [((1,), (3,)), ((2,), ())]
    ada.post(club.page + "players/3/", {"action": "drop-out", "open_games": "forfeit"})
    assert club.points() == {"Ada": 3, "Bo": 3, "Cy": 0}


def test_only_organisers_open_the_organising_pages(club):
    for page in ("organise/", "settings/", "players/", "rounds/2/pair/"):
        codes = [browser(club.users[name]).get(club.page + page).status_code for name in ("Ada", "Bo")]
        assert codes == [200, 403], page
