import pytest
from django.core.management import call_command

pytestmark = pytest.mark.django_db


def test_the_health_check_reports_database_broker_and_lag(client):
    assert client.get("/healthz").json() == {
        "database": "ok",
        "broker": "none",
        "lag": {"streams": 0, "seconds": 0, "failed": 0},
    }


def test_pages_allow_no_inline_script_or_style(client):
    policy = client.get("/login/")["Content-Security-Policy"]

    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_the_schema_is_valid_and_describes_every_route(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--format=openapi-json", file=tmp_path / "schema.json")

    assert '"openapi": "3.1.0"' in (tmp_path / "schema.json").read_text()


def test_an_unknown_api_route_answers_in_the_usual_shape(client):
    reply = client.post("/api/v1/nothing/")

    assert (reply.status_code, reply.json()["code"]) == (404, "not_found")


def test_an_api_route_without_its_slash_redirects_and_keeps_the_method(client):
    reply = client.post("/api/v1/schema?a=1")

    assert (reply.status_code, reply["Location"]) == (308, "/api/v1/schema/?a=1")


@pytest.mark.parametrize(
    ("method", "address", "headers", "status"),
    [
        ("GET", "/api/v1/games/", {"Host": "clubhouse.invalid"}, 400),
        ("GET", "/api/v1/battles/not-an-id/", {}, 404),
        ("PUT", "/api/v1/games/", {}, 405),
        ("GET", "/api/v1/games/", {"Accept": "text/csv"}, 406),
    ],
)
def test_a_request_that_reaches_no_view_gets_the_apis_error_shape(client, method, address, headers, status):
    reply = client.generic(method, address, headers=headers)

    assert (reply.status_code, set(reply.json())) == (status, {"code", "message"})
