"""The front asks a `live/` view again before each message, so what the view refuses ends the stream."""

import json
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from battles.entries.services import record_entries
from battles.models import Battle, Seat
from battles.starting.services import start_battle
from campaign.models import Campaign, Member
from eventlog.dispatch import catch_up
from eventlog.store import erase_texts
from tests.battles.support import start
from tests.campaign.club import END, points


def listening(watched, user=None):
    """Calling it gives the stream's message now, or the status that refuses it."""
    client = Client()
    if user:
        client.force_login(user)

    def ask():
        reply = client.get(f"/api/v1{watched.get_absolute_url()}live/", headers={"Accept": "text/event-stream"})
        return json.loads(reply.text.removeprefix("data:")) if reply.status_code == 200 else reply.status_code

    assert "head" in ask()
    return ask


def one_off(club):
    return start_battle(creator=club.users["Ada"], entry=start("Bo"))


LOST_ACCESS = {
    "signed out": lambda: Session.objects.all().delete(),
    "session expired": lambda: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
    "new password": lambda: User.objects.update(password="changed elsewhere"),
    "account closed": lambda: User.objects.update(is_active=False),
    "seat gone": lambda: Seat.objects.update(player=None),
}


@pytest.mark.parametrize("change", LOST_ACCESS.values(), ids=LOST_ACCESS)
def test_a_player_who_has_lost_access_is_refused(club, change):
    ask = listening(one_off(club), club.users["Bo"])
    change()
    assert ask() == 404


def test_a_place_gone_or_a_campaign_made_private_refuses_all_but_its_members(club):
    club.fight("Ada", "Bo")
    Campaign.objects.update(public=True)
    people = (*club.users.values(), User.objects.create_user("Cy"), None)
    asks = [listening(watched, user) for watched in (Battle.objects.get(), Campaign.objects.get()) for user in people]

    Campaign.objects.update(public=False)
    Member.objects.filter(name="Bo").update(user=None)

    assert [ask() == 404 for ask in asks] == [False, True, True, True] * 2


def test_an_entry_an_erasure_and_a_counted_result_are_each_news(club):
    battle, ada = one_off(club), club.users["Ada"]
    ask = listening(battle, ada)
    heard = [ask()]
    for change in (
        lambda: record_entries(battle=battle, actor=ada, entries=[points("red", 1) | {"for": "A bridge"}], key="1"),
        lambda: erase_texts(actor_id=ada.pk),
        lambda: record_entries(battle=battle, actor=ada, entries=[END], key="2"),
        catch_up,
    ):
        change()
        heard.append(ask())

    assert [message["head"] for message in heard] == [1, 2, 2, 3, 3]
    assert len({message["edition"] for message in heard}) == 5
