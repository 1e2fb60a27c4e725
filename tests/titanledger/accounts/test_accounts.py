import re

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.db import IntegrityError
from django.urls import reverse
from playwright.sync_api import expect

from tests.support.site import unused_name
from titanledger.accounts.names import create_player
from titanledger.accounts.tokens import issue_token
from titanledger.models import ApiToken

pytestmark = pytest.mark.django_db

PASSWORD = "void shields up"


@pytest.fixture
def player():
    return create_player(name="Émile du Pré", password=PASSWORD)


def sign_up(client, name, password=PASSWORD, **fields):
    return client.post(reverse("signup"), {"username": name, "password": password, **fields})


def test_signing_up_signs_in_and_goes_on_to_the_invitation(client):
    reply = sign_up(client, "  Zoë   O'Neil ", next="/join/abc/")

    assert reply.url == "/join/abc/"
    assert get_user(client).username == "Zoë O'Neil"


def test_signing_up_never_leads_off_the_site(client):
    assert sign_up(client, "Ada", next="https://elsewhere.invalid/").url == reverse("home")


@pytest.mark.parametrize(
    ("name", "password", "message"),
    [
        ("éMILE DU PRÉ", PASSWORD, "is taken"),
        ("E\u0301mile  du Pre\u0301", PASSWORD, "is taken"),
        ("A\0da", PASSWORD, "Null characters"),
        ("A\u200bda", PASSWORD, "invisible characters"),
        ("...", PASSWORD, "letter or digit"),
        ("A" * 61, PASSWORD, "at most 60"),
        ("Ada", "short", "too short"),
    ],
)
def test_a_bad_sign_up_says_why_and_keeps_the_name(client, player, name, password, message):
    page = sign_up(client, name, password).text

    assert message in page
    assert f'value="{name}"' in page
    assert User.objects.count() == 1


def test_the_database_refuses_names_that_differ_only_by_case(player):
    with pytest.raises(IntegrityError):
        User.objects.create_user("ÉMILE DU PRÉ")


def test_a_player_signs_in_whatever_case_they_type_and_signs_out(client, player):
    client.post(reverse("login"), {"username": "émile du pré", "password": PASSWORD})
    assert get_user(client) == player

    client.post(reverse("logout"))

    assert get_user(client).is_anonymous


@pytest.mark.parametrize(("name", "password"), [("Émile du Pré", "wrong"), ("Nobody", PASSWORD)])
def test_a_wrong_name_or_password_is_refused_alike(client, player, name, password):
    page = client.post(reverse("login"), {"username": name, "password": password}).text

    assert "do not match" in page
    assert get_user(client).is_anonymous


@pytest.mark.parametrize(("old", "changed"), [(PASSWORD, True), ("a guess", False)])
def test_changing_the_password_needs_the_old_one_and_keeps_the_player_signed_in(client, player, old, changed):
    client.force_login(player)
    new = "reactor in the red"

    client.post(reverse("change-password"), {"old_password": old, "new_password1": new, "new_password2": new})

    assert get_user(client).check_password(new) is changed


def test_a_token_is_shown_once_and_stored_only_as_a_hash(client, player):
    client.force_login(player)

    page = client.post(reverse("make-token"), {"label": "<b>script</b>"}).text

    token = re.search(r"\b[0-9a-f]{48}\b", page)[0]
    assert "&lt;b&gt;script" in page
    assert token not in client.get(reverse("account")).text
    assert token not in str(ApiToken.objects.values().get())


def test_only_its_owner_can_revoke_a_token(client, player):
    issue_token(user=player, label="laptop")
    revoke = reverse("revoke-token", args=[ApiToken.objects.get().pk])
    client.force_login(create_player(name="Stranger", password=None))
    assert client.post(revoke).status_code == 404

    client.force_login(player)
    client.post(revoke)

    assert not ApiToken.objects.exists()


def test_the_account_page_asks_a_visitor_to_sign_in(client):
    assert client.get(reverse("account")).url == "/login/?next=/account/"


def test_a_visitor_on_a_phone_signs_up_and_makes_a_token(common_site, phone):
    page = phone()
    page.goto(f"{common_site.url}/account/")
    page.get_by_role("main").get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill(f"Zoë {unused_name()}")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()

    page.get_by_label("What is the token for?").fill("Club laptop")
    page.get_by_role("button", name="Make a token").click()

    expect(page.get_by_label("Your new token")).to_have_value(re.compile("[0-9a-f]{48}"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("name", ["Former player", "former  PLAYER (2)", "A former player"])
def test_nobody_signs_up_under_the_name_of_a_deleted_account(client, db, name):
    assert "what the site calls a deleted account" in sign_up(client, name, PASSWORD).text


def test_a_token_form_that_is_sent_again_makes_no_second_token(client, player):
    client.force_login(player)

    pages = [client.post(reverse("make-token"), {"label": "laptop"}).text for _ in range(2)]

    assert "You already have a token" in pages[1]
    assert ApiToken.objects.count() == 1


@pytest.mark.parametrize(
    ("ticked", "said", "left"), [({"revoke_tokens": "on"}, "tokens revoked", 0), ({}, "still have 1 API token", 1)]
)
def test_a_password_change_says_what_became_of_the_tokens(client, player, ticked, said, left):
    issue_token(user=player, label="laptop")
    client.force_login(player)
    typed = {"old_password": PASSWORD, "new_password1": "reactor in the red", "new_password2": "reactor in the red"}

    assert said in client.post(reverse("change-password"), typed | ticked, follow=True).text
    assert ApiToken.objects.count() == left


@pytest.mark.parametrize("form", ["/account/password/", "/account/tokens/", "/account/tokens/7/revoke/"])
def test_signing_in_after_a_form_was_sent_leads_to_its_page(client, player, form):
    typed = {"username": player.username, "password": PASSWORD}

    page = client.post(client.post(form).url, typed, follow=True, headers={"Referer": "http://testserver/login/"})

    assert page.redirect_chain[-1][0] == "/account/"
    assert page.text.count("your last tap did nothing") == 1
