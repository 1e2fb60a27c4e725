"""An account is deleted while other requests about it are running."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection

from battles.starting import services as starting
from eventlog import store
from eventlog.dispatch import catch_up
from eventlog.models import FreeText
from legions.forces import services
from tests.campaign.club import Club, points, warhounds
from tests.support.api import api_client_for
from titanledger.accounts.deletion import delete_account

pytestmark = pytest.mark.django_db(transaction=True)

NAME, NOTE = "Zephyrine", "my own words"


@pytest.fixture
def club():
    club = Club("Ada", NAME)
    for name, force in (("Ada", warhounds("Ada")), (NAME, warhounds("Bo") | {"notes": NOTE})):
        club.clients[name].put(club.api + "force/", {"force": force})
    return club


def start_of(club, **fields):
    start = club.start_entry("Ada", "Bo") | fields
    start["sides"][1]["player"] = NAME
    return start


def report_address(club):
    club.organiser.post(club.api + "rounds/1/pairings/", {})
    events = club.organiser.get(club.api + "events/").json()["results"]
    return f"{club.api}fixtures/{events[-1]['number']}/result/"


def deleting_before(monkeypatch, module, name):
    """The account goes once the request has been let in, and just before it saves."""
    save = getattr(module, name)

    def late(*args, **kwargs):
        monkeypatch.undo()
        delete_account(user=User.objects.get(username=NAME))
        return save(*args, **kwargs)

    monkeypatch.setattr(module, name, late)


def read_apart(file):
    """By another process, since closing a file drops this one's locks on it."""
    return subprocess.run(["cat", file], capture_output=True, check=True).stdout


def traces():
    stored = str([list(model._default_manager.values_list()) for model in apps.get_models()])
    return [words for words in (NAME, NOTE) if words in stored]


def test_a_note_saved_just_after_is_erased_and_its_secret_is_kept(club, monkeypatch):
    battle = f"/api/v1/battles/{club.organiser.post('/api/v1/battles/', start_of(club)).json()['id']}/"
    deleting_before(monkeypatch, store, "append")

    club.clients[NAME].post(battle + "entries/", {"type": "secret", "side": "blue", "name": "Ambush", "note": NOTE})

    assert traces() == []
    assert list(FreeText.objects.values_list("name", flat=True)) == ["secrets of blue"]


def test_a_result_against_them_is_refused_and_can_be_sent_again(club, monkeypatch):
    address = report_address(club)
    deleting_before(monkeypatch, starting, "_open")

    first, second = (club.organiser.post(address, {"scores": [9, 2]}) for _ in range(2))

    assert (first.status_code, first.json()["code"], second.status_code) == (400, "player_changed", 200)
    assert traces() == []


def test_a_one_off_against_them_is_refused(club, monkeypatch):
    deleting_before(monkeypatch, starting, "_open")

    refused = club.organiser.post("/api/v1/battles/", start_of(club, campaign=None))

    assert (refused.status_code, refused.json()["code"]) == (400, "player_changed")


def test_their_own_new_force_is_turned_away(club, monkeypatch):
    deleting_before(monkeypatch, services, "create_force")

    assert club.clients[NAME].post("/api/v1/forces/", {"force": warhounds("Bo")}).status_code == 401


@pytest.mark.parametrize("attempt", range(3))
def test_requests_that_race_the_deletion_leave_no_trace_and_no_server_error(club, attempt):
    battle = f"/api/v1/battles/{club.organiser.post('/api/v1/battles/', start_of(club)).json()['id']}/"
    force = warhounds("Bo") | {"notes": NOTE}
    own = f"/api/v1/forces/{club.clients[NAME].post('/api/v1/forces/', {'force': force}).json()['id']}/"
    requests = [
        (NAME, "post", battle + "entries/", points("blue", 1) | {"note": NOTE}),
        (NAME, "put", club.api + "force/", {"force": force}),
        (NAME, "put", own, {"force": force}),
        ("Ada", "post", report_address(club), {"scores": [9, 2]}),
        ("Ada", "post", "/api/v1/battles/", start_of(club, campaign=None)),
        (NAME, "post", "/api/v1/account/delete/", {"name": NAME}),
    ]
    clients, together = [api_client_for(club.users[name]) for name, *_ in requests], threading.Barrier(len(requests))

    def send(client, request):
        _, method, address, body = request
        client.raise_request_exception = False
        together.wait()
        try:
            return [getattr(client, method)(address, body).status_code for _ in range(4)]
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as pool:
        statuses = list(pool.map(send, clients, requests))
    catch_up()

    assert max(map(max, statuses)) < 500, statuses
    assert traces() == []
    call_command("verify")


def test_no_file_of_the_database_holds_what_was_erased(club, settings):
    battle = f"/api/v1/battles/{club.organiser.post('/api/v1/battles/', start_of(club)).json()['id']}/"
    club.log(battle, points("blue", 1) | {"note": NOTE}, by=NAME)

    def files_that_hold_it():
        return [file.name for file in settings.HOME.glob("titanledger.sqlite3*") if NOTE.encode() in read_apart(file)]

    assert bool(files_that_hold_it()) == (connection.vendor == "sqlite")
    club.clients[NAME].post("/api/v1/account/delete/", {"name": NAME})
    assert files_that_hold_it() == []
