import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from campaign.founding.services import create_campaign
from titanledger.accounts.names import create_player
from titanledger.accounts.tokens import issue_token
from titanledger.models import Probation, RecoveryCode

pytestmark = pytest.mark.django_db

OLD, NEW, THIEFS = "void shields up", "reactor to full", "not my own phone"


@pytest.fixture(autouse=True)
def fresh_allowances():
    cache.clear()


def code_on(page):
    found = re.search(r'id="recovery-code">([^<]+)<', page.text)
    return found and found[1]


def sign_up(address="/signup/"):
    phone = Client()
    return phone, code_on(phone.post(address, {"username": "Ada", "password": OLD}, follow=True))


def signs_in(password):
    return Client().post("/login/", {"username": "Ada", "password": password}).status_code == 302


def recover(proof, password=NEW, name="ada"):
    return Client().post("/recover/", {"username": name, "code": proof, "password": password}, follow=True)


def token_works(token):
    return Client(headers={"Authorization": f"Token {token}"}).get("/api/v1/forces/").status_code == 200


def test_an_organiser_has_no_way_into_a_players_account():
    campaign = create_campaign(organiser=create_player(name="Bo", password=OLD), name="War", ruleset="titanicus-2018")
    sign_up(f"/signup/{campaign.invite}/")
    organiser = Client()
    organiser.login(username="Bo", password=OLD)

    assert organiser.post(f"/api/v1/campaigns/{campaign.pk}/members/2/reset/").status_code == 404
    assert organiser.post(f"/campaigns/{campaign.pk}/players/2/", {"action": "reset"}).status_code == 400


@pytest.mark.parametrize("invited", [False, True])
def test_signing_up_shows_a_code_once_on_the_page_that_it_leads_to(invited):
    campaign = create_campaign(organiser=create_player(name="Bo", password=OLD), name="War", ruleset="titanicus-2018")
    phone, code = sign_up(f"/signup/{campaign.invite}/" if invited else "/signup/")

    assert len(code) == 24
    assert code not in phone.get("/account/").text
    assert code.replace("-", "") not in str(list(RecoveryCode.objects.values())).replace("-", "")


def test_a_code_works_once_ends_old_sessions_and_tokens_and_is_replaced():
    phone, code = sign_up()
    token = issue_token(user=get_user(phone), label="Scorer")

    next_code = code_on(recover(code.upper().replace("-", " ")))

    assert (signs_in(OLD), signs_in(NEW), token_works(token)) == (False, True, False)
    assert not get_user(phone).is_authenticated
    assert "do not match" in recover(code, THIEFS).text
    assert code_on(recover(next_code, OLD))


def test_a_code_opens_only_its_own_account_and_is_not_spent_on_a_bad_password():
    create_player(name="Bo", password=OLD)
    _, code = sign_up()

    assert "do not match" in recover(code, name="Bo").text
    assert "do not match" in recover(code, name="Nobody").text
    assert "too short" in recover(code, "short").text
    assert code_on(recover(code))


def test_guesses_at_a_code_are_limited():
    _, code = sign_up()

    assert [recover("wrong").status_code for _ in range(11)][-2:] == [200, 429]
    assert recover(code).status_code == 429


def test_a_new_code_takes_the_password_and_ends_the_old_code():
    phone, first = sign_up()

    assert not code_on(phone.post("/account/recovery-code/", {"password": THIEFS}, follow=True))
    second = code_on(phone.post("/account/recovery-code/", {"password": OLD}, follow=True))

    assert "do not match" in recover(first).text
    assert code_on(recover(second))


def test_an_account_with_no_code_is_prompted_and_gets_one_on_signing_in():
    phone = Client()
    phone.force_login(create_player(name="Ada", password=OLD))
    assert "Make a recovery code" in phone.get("/").text

    codes = [code_on(Client().post("/login/", {"username": "Ada", "password": OLD}, follow=True)) for _ in range(2)]

    assert [bool(code) for code in codes] == [True, False]
    assert "Make a recovery code" not in phone.get("/").text


def test_a_signed_in_phone_sets_a_password_and_ends_other_sessions_and_tokens():
    (phone, _), laptop = sign_up(), Client()
    laptop.login(username="Ada", password=OLD)
    token = issue_token(user=get_user(phone), label="Scorer")

    phone.post("/account/forgotten/", {"password": NEW})

    assert (signs_in(OLD), signs_in(NEW), token_works(token)) == (False, True, False)
    assert [get_user(device).is_authenticated for device in (phone, laptop)] == [True, False]


@pytest.mark.parametrize("by_code", [False, True])
def test_a_stranger_with_the_phone_can_neither_keep_nor_delete_the_account(by_code):
    phone, code = sign_up()
    for password in (THIEFS + "?", THIEFS):
        phone.post("/account/forgotten/", {"password": password})
    token = issue_token(user=get_user(phone), label="A way back in")
    deletion = {"name": "Ada", "password": THIEFS}

    assert "must wait" in phone.post("/account/recovery-code/", {"password": THIEFS}).text
    assert "must wait" in phone.post("/account/delete/", deletion).text
    assert phone.post("/api/v1/account/delete/", deletion, "application/json").status_code == 400
    assert "do not match" in recover(THIEFS + "?").text
    assert code_on(recover(code if by_code else OLD))
    assert (signs_in(THIEFS), token_works(token), get_user(phone).is_authenticated) == (False, False, False)
    assert "do not match" in recover(OLD if by_code else code).text


def test_a_stranger_gets_no_first_code_by_signing_in_with_the_password_that_they_set():
    phone = Client()
    phone.force_login(create_player(name="Ada", password=OLD))
    phone.post("/account/forgotten/", {"password": THIEFS})

    assert not code_on(Client().post("/login/", {"username": "Ada", "password": THIEFS}, follow=True))


def test_after_a_week_the_new_password_is_the_only_one():
    phone, _ = sign_up()
    phone.post("/account/forgotten/", {"password": NEW})
    Probation.objects.update(ends=timezone.now() - timedelta(seconds=1))

    assert "do not match" in recover(OLD).text
    assert code_on(phone.post("/account/recovery-code/", {"password": NEW}, follow=True))


@pytest.mark.django_db(transaction=True)
def test_the_hosts_command_ends_every_earlier_way_in(monkeypatch):
    phone, code = sign_up()
    phone.post("/account/forgotten/", {"password": THIEFS})
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW)

    call_command("changepassword", "ada")

    assert ["do not match" in recover(proof, THIEFS).text for proof in (code, OLD)] == [True, True]
    assert signs_in(NEW)
