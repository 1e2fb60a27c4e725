"""A proxy that is set up wrongly is named as the cause."""

import pytest
from django.test import Client

pytestmark = pytest.mark.django_db


def sign_in(origin, **headers):
    browser = Client(enforce_csrf_checks=True, headers={"Host": "localhost", **headers})
    token = browser.get("/login/").cookies["csrftoken"].value
    form = {"username": "Ada", "password": "sesame-open", "csrfmiddlewaretoken": token}
    return browser.post("/login/", form, headers={"Origin": origin})


@pytest.mark.parametrize(
    ("origin", "cure", "not_the_cure"),
    [
        ("https://localhost", "TITANLEDGER_HTTPS=1", "Host header"),
        ("http://localhost:8443", "Host header", "TITANLEDGER_HTTPS"),
    ],
)
def test_a_sign_in_through_a_proxy_names_what_the_host_must_set(origin, cure, not_the_cure):
    reply = sign_in(origin)

    assert reply.status_code == 403
    assert cure in reply.text
    assert not_the_cure not in reply.text
    assert "expired" not in reply.text


def test_with_the_setting_the_same_sign_in_works(settings, django_user_model):
    django_user_model.objects.create_user("Ada", password="sesame-open")
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

    assert sign_in("https://localhost", **{"X-Forwarded-Proto": "https"}).status_code == 302


def test_a_form_without_its_token_has_still_expired():
    reply = Client(enforce_csrf_checks=True).post("/login/", headers={"Origin": "http://testserver"})

    assert "That form has expired" in reply.text


def test_a_proxy_that_hides_the_scheme_is_not_redirected_for_ever(settings, client):
    settings.SECURE_SSL_REDIRECT = True
    settings.MIDDLEWARE = ["titanledger.proxies.NoEndlessRedirects", *settings.MIDDLEWARE]
    proxied = {"X-Forwarded-For": "192.0.2.1"}

    assert "send X-Forwarded-Proto" in client.get("/login/", headers=proxied).text
    assert client.get("/login/", headers=proxied | {"X-Forwarded-Proto": "http"}).status_code == 301
