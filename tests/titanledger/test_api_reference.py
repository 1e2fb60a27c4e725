"""What holds for every route in the OpenAPI document, and the page that is drawn from it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from titanledger.apidocs.document import openapi_document

DOCS = "/api/v1/docs/"
ERROR = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
# These make sense only whole, and are bounded by the size of one campaign.
WHOLE_TABLES = {"standings", "pairings", "territories", "stalls"}


@pytest.fixture(scope="module")
def routes():
    """Each operation, with its method, by its id."""
    return {
        operation["operationId"]: operation | {"method": method}
        for operations in openapi_document()["paths"].values()
        for method, operation in operations.items()
    }


def successes(route):
    """The schema of each reply that is no error."""
    named = openapi_document()["components"]["schemas"]
    for status, reply in route["responses"].items():
        for schema in (form["schema"] for form in reply.get("content", {}).values() if status.startswith("2")):
            yield named[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def test_the_document_names_no_module():
    assert [name for name in openapi_document()["components"]["schemas"] if not name.isalnum()] == []


def test_every_route_has_a_summary_a_topic_and_an_id_of_its_own(routes):
    assert len(routes) == sum(map(len, openapi_document()["paths"].values()))
    assert [name for name, route in routes.items() if not name.startswith(f"{route['method']}_")] == []
    assert [name for name, route in routes.items() if not route.get("summary")] == []
    assert [name for name, route in routes.items() if route["tags"] == ["Other"]] == []


def test_every_error_has_the_one_shape(routes):
    for name, route in routes.items():
        errors = {status: reply for status, reply in route["responses"].items() if status >= "4"}
        assert {"4XX", "503"} <= errors.keys(), name
        assert all(reply["content"] == ERROR for reply in errors.values()), name


def test_every_list_is_paged(routes):
    paged, bare = set(), set()
    for name, route in routes.items():
        for schema in successes(route):
            fields = schema.get("properties", {})
            only_a_list = [field.get("type") for field in fields.values()] == ["array"] and route["method"] == "get"
            if "results" in fields:
                assert fields.keys() >= {"count", "next", "results"}, name
                paged.add(name)
            elif schema.get("type") == "array" or (only_a_list and not fields.keys() & WHOLE_TABLES):
                bare.add(name)

    assert bare == set()
    assert paged == {
        name
        for name, route in routes.items()
        if {"limit", "offset"} <= {p["name"] for p in route.get("parameters", ())}
    }


def test_fields_are_named_alike():
    for name, schema in openapi_document()["components"]["schemas"].items():
        for key, field in schema.get("properties", {}).items():
            assert re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", key), name
            assert field.get("format") != "date-time" or key == "at" or key.endswith("_at"), (name, key)


def test_the_reference_leads_from_a_route_to_its_fields(common_site, phone, routes):
    page = phone()
    page.goto(common_site.url + DOCS)
    expect(page.locator(".opblock")).to_have_count(len(routes), timeout=30_000)

    page.get_by_role("button", name="Your forces").click()  # Its options include a choice.
    page.get_by_role("button", name="Add a Titan").click()
    route = page.locator(".opblock.is-open", has_text="Add a Titan")
    expect(route.locator("pre").first).to_contain_text('"princeps"', timeout=30_000)
    assert_accessible(page)
    route.get_by_role("tab", name="Schema").first.click()

    expect(route.get_by_role("button", name="princeps")).to_be_visible()
    expect(page.get_by_role("main")).to_have_count(1)
    assert_accessible(page)
