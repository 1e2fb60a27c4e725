from datetime import timedelta

import pytest
from django.contrib.sessions.backends import db as djangos
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from titanledger.accounts.sessions import SessionStore


@pytest.fixture
def ada(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("Ada", password="sesame-open"))
    return client


def leave(days):
    Session.objects.update(expire_date=timezone.now() + timedelta(days=days))


def session_queries(request, *arguments):
    with CaptureQueriesContext(connection) as queries:
        request(*arguments)
    return [query["sql"].split()[0] for query in queries if "django_session" in query["sql"]]


def test_a_visit_gives_the_session_and_its_cookie_ninety_days_more(ada):
    leave(days=1)

    cookie = ada.get("/").cookies["sessionid"]

    assert (cookie["max-age"], cookie["httponly"]) == (90 * 24 * 3600, True)
    assert Session.objects.get().expire_date - timezone.now() > timedelta(days=89)


def test_only_the_first_visit_writes_and_no_post_does(ada):
    leave(days=1)

    assert session_queries(ada.post, "/login/") == ["SELECT"]
    assert session_queries(ada.get, "/") == ["SELECT", "UPDATE"]
    assert session_queries(ada.get, "/") == ["SELECT"]


def test_an_expired_session_is_not_revived_and_goes_at_anyones_next_sign_in(ada):
    leave(days=-1)
    old = Session.objects.get().pk

    assert ada.get("/account/").status_code == 302
    Client().post("/login/", {"username": "Ada", "password": "sesame-open"})

    assert Session.objects.get().pk != old


def test_a_session_that_djangos_own_store_saved_is_still_read():
    assert SessionStore().decode(djangos.SessionStore().encode({"who": "Ada"})) == {"who": "Ada"}
