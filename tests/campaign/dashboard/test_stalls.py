"""One battle that cannot be computed, in a campaign of sound ones."""

import pytest
from django.db import connection

from battles import log_cache
from battles.models import Battle
from eventlog import dispatch, triggers
from eventlog.models import Event
from tests.campaign.club import END, points


def rewrite(event, text):
    if connection.vendor == "postgresql":
        connection.check_constraints()  # PostgreSQL alters no table that has checks pending.
    triggers.remove(connection)
    Event.objects.filter(pk=event.pk).update(text=text)
    triggers.install(connection)
    log_cache.forget_all()


def use_up_the_tries():
    for _ in range(dispatch.MAX_FAILURES):
        dispatch.catch_up()


@pytest.fixture
def damaged(club):
    """The unreadable last event, as it should be, of a battle that Ada has won but that is not yet scored."""
    battle = club.fight("Ada", "Bo", points("red", 3))
    assert club.organiser.post(battle + "entries/", END).status_code == 201
    event = Battle.objects.get().stream.events.latest("number")
    rewrite(event, "a secret objective")
    use_up_the_tries()
    return event


def test_it_holds_up_no_other_battle_and_counts_once_mended_and_tried_again(club, damaged):
    club.fight("Ada", "Bo", points("blue", 2), END)
    assert club.points() == {"Bo": 3, "Ada": 0}
    (stall,) = club.organiser.get(club.api + "stalls/").json()["stalls"]
    assert (stall["battle"], stall["cause"]) == (str(damaged.stream.battle.pk), "DecodeError")

    rewrite(damaged, damaged.text)
    assert club.organiser.post(club.api + "stalls/retry/").status_code == 204

    assert club.points() == {"Bo": 3, "Ada": 3}
    assert club.organiser.get(club.api + "stalls/").json() == {"stalls": []}


def test_the_organiser_is_told_and_can_try_again_or_rule_on_it(club, damaged, client):
    client.force_login(club.users["Bo"])
    assert "Could not be computed" not in client.get(club.page).text
    client.force_login(club.users["Ada"])
    assert "Could not be computed" in client.get(club.page + "organise/").text

    assert "Could not be computed" not in client.post(club.page + "stalls/retry/", follow=True).text
    use_up_the_tries()
    (stall,) = client.get(club.page).context["stalls"]
    pairing = client.get(stall.pairing, follow=True).request["PATH_INFO"]
    ruling = {"verdict": "forfeit-0", "reason": "The log is damaged.", "confirm": "1", "key": "once"}
    assert client.post(pairing + "ruling/", ruling).status_code == 302

    assert club.points() == {"Ada": 3, "Bo": 0}


def test_the_battle_itself_answers_with_an_error_in_the_usual_shape(club, damaged):
    club.organiser.raise_request_exception = False

    reply = club.organiser.get(f"/api/v1/battles/{damaged.stream.battle.pk}/")

    assert (reply.status_code, reply.json()["code"]) == (500, "server_error")
