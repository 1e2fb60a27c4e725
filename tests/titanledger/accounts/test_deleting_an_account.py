import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import call_command

from battles.models import BattleResult
from campaign.models import CrewRecord, Member, Picture, Standing
from eventlog.models import FreeText
from legions.models import Force, Legion
from tests.campaign.club import END, Club, kill, points, warhounds
from titanledger.accounts.names import create_player

DELETE = "/api/v1/account/delete/"
NAME, NOTE = "Zephyrine", "my own words"


def everything_stored():
    return str([list(model._default_manager.values_list()) for model in apps.get_models()])


def test_the_person_goes_and_the_opponents_results_stay(db, client, django_capture_on_commit_callbacks):
    club = Club(NAME, "Bo", "Cy")
    leaver, start = club.organiser, club.start_entry("Ada", "Bo")
    start["sides"][0]["player"] = NAME
    assert leaver.post("/api/v1/forces/", {"force": warhounds("Ada")}).status_code == 201
    battle = f"/api/v1/battles/{leaver.post('/api/v1/battles/', start).json()['id']}/"
    secret = {"type": "secret", "side": "red", "name": "Ambush", "note": NOTE}
    club.log(battle, secret, points("red", 2) | {"note": NOTE}, by=NAME)
    club.log(battle, kill("ada-1", "bo-1", note="theirs"), points("blue", 9), END, by="Bo")
    Picture.objects.create(member=Member.objects.get(name=NAME), unit="ada-1", jpeg=b"picture")
    club.organiser = club.clients["Bo"]
    standings, crews = club.standings(), club.crews()
    assert NOTE in club.organiser.get(battle + "export/").text

    with django_capture_on_commit_callbacks(execute=True):
        assert leaver.post(DELETE, {"name": NAME}).status_code == 204

    assert club.standings()[0] == standings[0]
    call_command("verify")
    for projection in (BattleResult, Standing, CrewRecord):
        projection.objects.all().delete()
    call_command("rebuild")
    call_command("verify")
    assert club.standings()[0] == standings[0]
    assert club.crews()["bo-1"] == crews["bo-1"]
    assert club.points().keys() == {"Former player", "Bo", "Cy"}
    assert NAME not in everything_stored()
    assert NOTE not in everything_stored() + club.organiser.get(battle + "export/").text
    assert sorted(FreeText.objects.values_list("name", flat=True)) == ["note", "secrets of red"]
    assert not any(model.objects.exists() for model in (Legion, Force, Picture))
    assert leaver.get(battle).status_code == 401
    assert Member.objects.get(organiser=True).name == "Bo"
    client.force_login(club.users["Bo"])
    for page in (club.page, club.page + "players/", club.page + "history/", battle.removeprefix("/api/v1")):
        assert client.get(page).status_code == 200, page


@pytest.mark.parametrize(
    ("name", "password", "deleted"), [("ada", "right", True), ("Bo", "right", False), ("Ada", "wrong", False)]
)
@pytest.mark.parametrize("address", ["/account/delete/", DELETE])
def test_deleting_takes_the_name_and_the_password(db, client, address, name, password, deleted):
    client.force_login(create_player(name="Ada", password="right"))

    reply = client.post(address, {"name": name, "password": password}, follow=True)

    assert reply.status_code in ((200, 204) if deleted else (200, 400))
    assert User.objects.exists() != deleted
