"""What holds for every route in the OpenAPI document, and the pages that are drawn from it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from titanledger.apidocs.document import openapi_document
from titanledger.apidocs.routes import routes_in
from titanledger.apidocs.shapes import field_of, shape_of

DOCS = "/api/v1/docs/"
ERROR = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
# These make sense only whole, and are bounded by the size of one campaign.
WHOLE_TABLES = {"standings", "pairings", "territories", "stalls"}


@pytest.fixture(scope="module")
def routes():
    return routes_in(openapi_document())


def test_the_document_names_no_module():
    assert [name for name in openapi_document()["components"]["schemas"] if not name.isalnum()] == []


def test_every_route_has_a_summary_a_topic_and_an_id_of_its_own(routes):
    assert len(routes) == sum(map(len, openapi_document()["paths"].values()))
    assert [name for name, route in routes.items() if not name.startswith(f"{route.method.lower()}_")] == []
    assert [name for name, route in routes.items() if not route.operation.get("summary")] == []
    assert [name for name, route in routes.items() if route.operation["tags"] == ["Other"]] == []


def test_every_error_has_the_one_shape(routes):
    for name, route in routes.items():
        errors = {status: reply for status, reply in route.operation["responses"].items() if status >= "4"}
        assert {"4XX", "503"} <= errors.keys(), name
        assert all(reply["content"] == ERROR for reply in errors.values()), name


def test_every_list_is_paged(routes):
    paged, bare = set(), set()
    for name, route in routes.items():
        for shape in (reply.shape for reply in route.replies() if reply.shape):
            fields = {field.name: field for field in shape.fields}
            only_a_list = len(fields) == 1 and shape.fields[0].type[0].text == "list of " and route.method == "GET"
            if "results" in fields:
                assert fields.keys() == {"count", "next", "results"}, name
                paged.add(name)
            elif shape.type[0].text.startswith("list") or (only_a_list and not fields.keys() & WHOLE_TABLES):
                bare.add(name)

    assert bare == set()
    assert paged == {
        n for n, route in routes.items() if {"?limit=", "?offset="} <= {p.name for p in route.parameters()}
    }


def test_fields_are_named_alike():
    for name, schema in openapi_document()["components"]["schemas"].items():
        for key, field in schema.get("properties", {}).items():
            assert re.fullmatch(r"[a-z][a-z0-9]*(_[a-z0-9]+)*", key), name
            assert field.get("format") != "date-time" or key == "at" or key.endswith("_at"), (name, key)


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ({"type": "integer", "minimum": 1, "maximum": 2000}, "integer (1 to 2,000)"),
        ({"type": "string", "maxLength": 80}, "string (up to 80 characters)"),
        ({"type": "array", "items": {"anyOf": [{"$ref": "#/Unit"}, {"type": "null"}]}}, "list of (Unit or null)"),
        ({"type": "object", "additionalProperties": {"enum": ["red", 1]}}, 'map of "red" or 1'),
        ({"type": "array", "prefixItems": [{"type": "string", "format": "uuid"}, {}]}, "[UUID, anything]"),
    ],
)
def test_a_type_is_put_into_words(schema, words):
    assert "".join(word.text for word in field_of("", schema, required=True).type) == words


def test_every_route_and_shape_can_be_shown(client, routes):
    named = openapi_document()["components"]["schemas"]
    shapes = [shape_of({"$ref": name}, named) for name in named]

    assert {word.text for s in shapes for field in s.fields for word in field.type if word.is_shape} <= named.keys()
    assert set(re.findall(r'href="\?route=(\w+)"', client.get(DOCS).text)) == routes.keys()
    assert {client.get(DOCS, {"route": name}).status_code for name in routes} == {200}
    assert client.get(DOCS, {"shape": "Nothing"}).status_code == 404


def test_the_reference_leads_from_a_route_to_its_fields(common_site, phone):
    page = phone()
    page.goto(common_site.url + DOCS)

    page.get_by_role("link", name=re.compile("Log an entry")).click()
    expect(page.locator("pre")).to_contain_text(f"curl -X POST {common_site.url}/api/v1/battles/$battle_id/entries/")
    assert_accessible(page)
    page.get_by_role("link", name="points Points").click()

    expect(page.get_by_role("term").filter(has_text="amount")).to_be_visible()
    assert_accessible(page)
