import json
import logging
import time

import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ImproperlyConfigured

from sitekit.logs import JsonFormatter
from sitekit.rates import Allowance, Rate, TooFast, read_rate
from tests.campaign.club import Club, points
from tests.support.site import Site
from titanledger.accounts.names import create_player

PASSWORD = "void shields up"


@pytest.fixture
def ada(db):
    return create_player(name="Ada", password=PASSWORD)


def send(client, name, password=PASSWORD, to="/login/", **environ):
    return client.post(to, {"username": name, "password": password}, **environ)


def test_wrong_passwords_stop_one_name_at_one_address(client, ada):
    assert {send(client, name, "guess").status_code for name in ["Ada", " ADA"] * 5} == {200}

    refused = send(client, "Ada")

    assert refused.status_code == 429
    assert 0 < int(refused["Retry-After"]) <= 300
    assert "Too many wrong passwords" in refused.text
    assert 'value="Ada"' in refused.text
    assert send(client, "Bo", "guess").status_code == 200
    assert send(client, "Ada", HTTP_X_FORWARDED_FOR="192.0.2.1").status_code == 429
    assert send(client, "Ada", REMOTE_ADDR="192.0.2.1").status_code == 302


def test_an_address_is_limited_across_names_and_right_passwords_are_free(client, ada, settings):
    settings.SIGN_IN_ADDRESS_RATE = Rate(2, 600)

    assert {send(client, "Ada").status_code for _ in range(12)} == {302}
    assert [send(client, name).status_code for name in "BCD"] == [200, 200, 429]


def test_only_the_proxys_own_word_on_an_address_counts(client, ada, settings):
    settings.PROXIES, settings.SIGN_IN_RATE = 1, Rate(1, 600)
    hops = ["192.0.2.1, 2001:db8::1", "192.0.2.2, 2001:db8::2", "192.0.2.1"]

    assert [send(client, "Ada", "guess", HTTP_X_FORWARDED_FOR=hop).status_code for hop in hops] == [200, 429, 200]


@pytest.mark.parametrize("page", ["/account/password/", "/account/delete/"])
def test_a_borrowed_phone_cannot_guess_the_password_either(client, ada, settings, page):
    settings.SIGN_IN_RATE = Rate(1, 600)
    client.force_login(ada)
    guess = {"name": "Ada", "password": "guess", "old_password": "guess"}

    assert [client.post(page, guess).status_code for _ in range(2)] == [200, 429]


def test_both_ways_of_signing_up_share_a_limit(client, db, settings):
    settings.SIGN_UP_RATE = Rate(1, 600)
    ways = ["/signup/", f"/signup/{Club('Ada').invite}/", "/signup/"]

    assert [send(client, name, to=way).status_code for name, way in zip("BCD", ways, strict=True)] == [302, 429, 429]
    assert User.objects.count() == 2


def test_an_accounts_changes_are_limited_on_pages_and_api_alike(client, db, settings):
    club = Club("Ada", "Bo")
    battle = club.fight("Ada", "Bo")
    client.force_login(club.users["Ada"])
    settings.APPEND_RATE = Rate(2, 600)

    refused = club.organiser.post(battle + "entries/", points("red", 1))

    assert (refused.status_code, refused.json()["code"]) == (429, "too_fast")
    assert int(refused["Retry-After"]) > 0
    assert client.post(battle.removeprefix("/api/v1")).status_code == 429
    assert club.organiser.get(battle).status_code == 200
    assert club.clients["Bo"].post(battle + "entries/", points("blue", 1)).status_code == 201
    assert client.post("/logout/").status_code == 302


def test_an_allowance_returns_when_its_period_is_over(monkeypatch):
    allowance, start = Allowance("taps", 1, Rate(1, 60)), time.time()
    allowance.spend()
    with pytest.raises(TooFast):
        allowance.spend()

    monkeypatch.setattr(time, "time", lambda: start + 3600)

    allowance.spend()


def test_rates_are_read_or_refused_by_name():
    assert [read_rate("X", typed) for typed in ("10/5m", " 3 / H ", "Off")] == [(10, 300), (3, 3600), None]
    with pytest.raises(ImproperlyConfigured, match="X is 0/m"):
        read_rate("X", "0/m")


def test_by_invitation_only_a_live_link_makes_an_account(client, db, settings):
    settings.INVITE_ONLY = True
    invite = Club("Ada").invite

    assert send(client, "Bo", to="/signup/").status_code == 403
    send(client, "Cy", to="/signup/lapsed/")
    assert client.get("/signup/", {"next": f"/join/{invite}/"}).url == f"/join/{invite}/"
    send(client, "Di", to=f"/signup/{invite}/")

    assert set(User.objects.values_list("username", flat=True)) == {"Ada", "Di"}


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    site = Site(tmp_path, TITANLEDGER_HTTPS="1", TITANLEDGER_HOSTS="ledger.example")

    checked = site.run("check", "--deploy", "--fail-level", "WARNING")

    assert checked.returncode == 0, checked.stderr


def test_a_log_record_is_one_line_of_json(rf):
    fault = ValueError("bad")
    told = {"msg": "a\nb", "exc_info": (ValueError, fault, None), "request": rf.get("/x/?q=1"), "status_code": 500}

    (line,) = JsonFormatter().format(logging.makeLogRecord(told)).splitlines()

    assert json.loads(line).items() >= {"message": "a\nb", "path": "/x/", "traceback": "ValueError: bad"}.items()
