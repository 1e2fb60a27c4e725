from io import BytesIO

import pytest
from django.contrib.auth.models import User
from drf_spectacular.validation import validate_schema
from rest_framework.test import APIClient

from tests.support.api import api_client_for

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.sitekit.toy_api")]

ORDERS = "/api/v1/orders/"


@pytest.fixture
def ada():
    return User.objects.create_user("Ada")


@pytest.fixture
def api(ada):
    return api_client_for(ada)


def send(api, body, content_type="application/json"):
    return api.post(ORDERS, body, content_type=content_type)


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"], ids=["plain", "byte order mark"])
def test_a_struct_goes_in_and_comes_out(api, start):
    reply = send(api, start + b'{"type": "fire", "dice": [6, 1]}')

    assert (reply.status_code, reply.json()) == (201, {"type": "fire", "dice": [6, 1], "target": ""})


@pytest.mark.parametrize(
    ("body", "named"),
    [
        (b"", "`type`"),
        (b"null", "Expected `object`"),
        (b'{"type": "fire", "di', "not readable JSON"),
        (b'{"type": "fire", "dice": [], "target": "\xff"}', "not readable JSON"),
        (b'{"type": "fire", "dice": [], "target": "\\ud800"}', "not readable JSON"),
        (b'{"type": "fire", "dice": [1, "six"]}', "$.dice[1]"),
        (b'{"type": "fire", "dice": [], "colour": 1}', "`colour`"),
        (b'{"type": "fire", "dice": [], "target": "a\\u0000"}', "not text at `target`"),
        (b'{"type": "fire", "dice": [99999999999999999999]}', "in a game at `dice[0]`"),
        pytest.param(b"[" * 100 + b"]" * 100, "nested", id="deep"),
        pytest.param(b"[" * 100_000, "not readable JSON", id="bottomless"),
    ],
)
def test_a_bad_body_gets_a_400_that_names_the_fault(api, body, named):
    reply = send(api, body)

    assert reply.status_code == 400
    assert named in reply.json()["message"]


def test_an_oversized_body_gets_a_413(api, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 100

    reply = send(api, b" " * 101)

    assert (reply.status_code, reply.json()["code"]) == (413, "too_large")


def test_a_body_of_another_type_is_told_which_to_use(api):
    reply = send(api, b"{}", "text/plain")

    assert reply.status_code == 415
    assert "Content-Type: application/json" in reply.json()["message"]


def test_a_refusal_names_its_rule(api):
    reply = api.post(ORDERS, {"type": "halt", "why": "refused"})

    assert reply.status_code == 400
    assert reply.json() == {
        "code": "shut_down",
        "message": "It is shut down.",
        "source": "Shutdown",
        "overridable": True,
    }


@pytest.mark.parametrize(("why", "status", "code"), [("stale", 409, "conflict"), ("absent", 404, "not_found")])
def test_other_errors_have_a_code_and_a_message(api, why, status, code):
    reply = api.post(ORDERS, {"type": "halt", "why": why})

    assert (reply.status_code, reply.json()["code"], set(reply.json())) == (status, code, {"code", "message"})


def test_a_request_without_credentials_gets_a_401():
    reply = APIClient().get(ORDERS)

    assert (reply.status_code, reply["WWW-Authenticate"], reply.json()["code"]) == (401, "Token", "not_authenticated")


def test_a_revoked_token_gets_a_401(api, ada):
    ada.api_tokens.all().delete()

    assert api.get(ORDERS).status_code == 401


def test_a_session_can_read_but_needs_a_csrf_token_to_write(ada):
    browser = APIClient(enforce_csrf_checks=True)
    browser.force_login(ada)

    assert browser.get(ORDERS).status_code == 200
    assert browser.post(ORDERS, {"type": "fire", "dice": []}).status_code == 403


def test_following_next_gives_the_whole_list_once(api):
    address, pages = f"{ORDERS}?limit=2", []
    while address:
        page = api.get(address).json()
        pages.append([order["dice"][0] for order in page["results"]])
        address = page["next"]

    assert pages == [[0, 1], [2, 3], [4]]


@pytest.mark.parametrize("query", ["limit=0", "limit=201", "limit=x", "offset=-1", "offset=²", "offset=" + "9" * 30])
def test_a_bad_page_is_refused(api, query):
    reply = api.get(f"{ORDERS}?{query}")

    assert reply.status_code == 400
    assert "whole number" in reply.json()["message"]


def test_the_schema_describes_unions_and_errors(client):
    schema = client.get("/api/v1/schema/").json()

    validate_schema(schema)
    post = schema["paths"][ORDERS]["post"]
    assert set(post["requestBody"]["content"]["application/json"]["schema"]["discriminator"]["mapping"]) == {
        "fire",
        "halt",
    }
    assert post["responses"]["4XX"]["content"]["application/json"]["schema"] == {"$ref": "#/components/schemas/Error"}
    assert "StandIn" not in str(schema)


@pytest.mark.parametrize(
    ("fields", "status", "code", "named"),
    [
        (lambda: {"why": "x" * 3_000_000}, 413, "too_large", "2,621,440 bytes"),
        (lambda: {"why": ["x"] * 5001}, 400, "invalid", "5,000 fields"),
        (lambda: {"file": [BytesIO(b"x") for _ in range(101)]}, 400, "invalid", "too many files"),
    ],
)
def test_a_form_past_a_limit_gets_the_same_error_shape(api, fields, status, code, named):
    reply = api.post(ORDERS, fields(), format="multipart")

    assert (reply.status_code, reply.json()["code"]) == (status, code)
    assert named in reply.json()["message"]
