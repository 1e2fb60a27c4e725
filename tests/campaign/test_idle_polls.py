"""A poll with no news takes a short cut, which must close as soon as the long way would."""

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
from tests.battles.support import start
from tests.campaign.club import points


def watching(battle, user=None):
    """A phone that has polled once. Calling it polls again."""
    client = Client()
    if user:
        client.force_login(user)

    def poll():
        return client.get(battle.get_absolute_url(), {"after": 1}).status_code

    assert poll() == 204
    return poll


def in_campaign(club):
    club.fight("Ada", "Bo")
    return Battle.objects.get()


def in_private(club):
    return start_battle(creator=club.users["Ada"], entry=start("Bo"))


@pytest.mark.parametrize("opened", [in_campaign, in_private])
def test_an_idle_poll_is_one_query_and_misses_no_entry(club, opened, django_assert_num_queries):
    battle = opened(club)
    polls = [watching(battle, user) for user in club.users.values()]
    with django_assert_num_queries(2):
        assert [poll() for poll in polls] == [204, 204]
    assert Client().get(battle.get_absolute_url(), {"after": 1}).status_code == 302

    record_entries(battle=battle, actor=club.users["Ada"], entries=[points("red", 1)], key="news")
    assert [poll() for poll in polls] == [200, 200]


SIGNED_OUT = {
    "signed out": lambda: Session.objects.all().delete(),
    "session expired": lambda: Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1)),
    "new password": lambda: User.objects.update(password="changed elsewhere"),
    "account closed": lambda: User.objects.update(is_active=False),
}


@pytest.mark.parametrize("change", SIGNED_OUT.values(), ids=SIGNED_OUT)
def test_the_next_poll_finds_a_player_signed_out(club, change):
    poll = watching(in_private(club), club.users["Bo"])
    change()
    assert poll() == 302


def test_the_next_poll_finds_a_seat_gone(club):
    poll = watching(in_private(club), club.users["Bo"])
    Seat.objects.update(player=None)
    assert poll() == 404


def test_the_next_poll_finds_a_place_gone_or_a_campaign_made_private(club):
    battle = in_campaign(club)
    Campaign.objects.update(public=True)
    polls = [watching(battle, user) for user in (*club.users.values(), User.objects.create_user("Cy"), None)]

    Campaign.objects.update(public=False)
    Member.objects.filter(name="Bo").update(user=None)
    assert [poll() for poll in polls] == [204, 404, 404, 302]
