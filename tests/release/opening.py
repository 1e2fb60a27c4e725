"""Runs inside a site that holds a release's club, since that needs a database of its own."""

from html import unescape
from io import StringIO
from pathlib import Path

from django.contrib.auth import authenticate
from django.core.management import call_command
from django.db import IntegrityError, transaction
from django.test import Client

from eventlog.dispatch import catch_up
from eventlog.models import Event
from scripts.release.club import SECRET
from scripts.release.visiting import PASSWORD, TOKEN, Visitor
from tests.release.releases import differences, expected_of


def check_site(release):
    expected = expected_of(Path(release))
    call_command("verify", stdout=StringIO())  # It upgrades the database first, as every command does.
    visitor = Visitor(authenticate(username=expected["player"], password=PASSWORD))

    for path, words in expected["pages"].items():
        page = unescape(visitor.fetch(path).decode())
        assert [word for word in words if word not in page] == [], path
    found = differences(expected["replies"], {address: visitor.get(address) for address in expected["replies"]})
    assert not found, found[:10]
    _check_that_play_goes_on(visitor)
    _check_that_events_are_guarded()


def _check_that_play_goes_on(visitor):
    program = Client(SERVER_NAME="localhost", headers={"Authorization": f"Token {TOKEN}"})
    paused = [battle for battle in program.get("/api/v1/battles/").json()["results"] if not battle["result"]["ended"]]
    assert paused
    for battle in paused:
        address, standings = f"battles/{battle['id']}/", f"campaigns/{battle['campaign']}/standings/"
        played = visitor.get(standings)["standings"][0]["played"]
        [own] = [secret for secret in visitor.get(address)["secrets"] if SECRET in secret["name"]]

        visitor.send(f"{address}entries/", {"type": "points", "side": own["side"], "amount": 99, "for": "The relic"})
        visitor.send(f"{address}entries/", {"type": "end"})
        catch_up()

        assert visitor.get(f"{address}result/")["winner"] == own["side"]
        assert visitor.get(standings)["standings"][0]["played"] == played + 1


def _check_that_events_are_guarded():
    try:
        with transaction.atomic():
            Event.objects.update(text="")
    except IntegrityError:
        return
    raise AssertionError("The triggers are missing.")
